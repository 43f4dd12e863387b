"""Stored contracts and their component code."""
