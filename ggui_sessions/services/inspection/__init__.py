"""Read-only queries for the admin and for exports. Nothing here writes or takes a lock."""
