"""Database machinery: the executor, outages, and shared query patterns. It holds no rule."""
