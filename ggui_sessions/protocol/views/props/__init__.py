"""Decides how each prop is shown: single values, records, and lists of rows."""
