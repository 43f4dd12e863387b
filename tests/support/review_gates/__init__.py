"""Starts a server that has one more kind of gate, `review`, of which no client has heard."""

from pathlib import Path

REVIEW_ENV = {"PYTHONPATH": str(Path(__file__).parent)}
