"""What entry points share below Django: exchanges, hand-offs, origin checks and status codes."""
