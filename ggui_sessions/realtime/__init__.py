"""Waiting for changes: the hub, the listeners that feed it, and long polls."""
