"""Questions that hold up an agent until a person answers."""
