"""The server behind the `serve` command: its listening socket, its processes, and Daphne."""
