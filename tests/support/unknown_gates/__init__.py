"""Starts a server that has one more kind of gate, `draft`, of which no client has heard."""

from pathlib import Path

UNKNOWN_KIND_ENV = {"PYTHONPATH": str(Path(__file__).parent)}
