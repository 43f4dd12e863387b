"""A card from its render to its expiry: props, views, context, streams and the journal."""
