"""What the tests share: a real server, PostgreSQL, and stand-ins for agents and browsers."""
