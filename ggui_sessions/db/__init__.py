"""The machinery between the rules and the database: threads, commits, outages and statements."""
