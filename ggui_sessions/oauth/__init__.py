"""An optional Django app that lets MCP clients sign in with OAuth, on django-oauth-toolkit."""
