"""Decides how each action is shown: where its control goes, and which fields it asks for."""
