"""A pytest plugin for agents' own tests: a real throw-away server, and a person at its cards.

Pytest loads `plugin` in every project that has this package, so this file imports nothing.
"""
