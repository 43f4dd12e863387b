"""The views of actions: where each goes, what sets it off, and what it asks for."""
