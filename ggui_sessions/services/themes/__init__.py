"""Themes: which one a card has, and the look that is derived from it."""
