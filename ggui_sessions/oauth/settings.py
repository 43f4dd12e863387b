"""Settings for django-oauth-toolkit, for a project to import. Some of its defaults are unsafe."""

from typing import Any

SCOPE = "mcp"

OAUTH2_PROVIDER: dict[str, Any] = {
    "SCOPES": {SCOPE: "Show you cards, and read your answers"},
    "AUTHORIZATION_CODE_EXPIRE_SECONDS": 300,
    "ACCESS_TOKEN_EXPIRE_SECONDS": 3600,
    "REFRESH_TOKEN_EXPIRE_SECONDS": 90 * 24 * 3600,  # Each refresh starts this period again.
    "REFRESH_TOKEN_REUSE_PROTECTION": True,
    # Desktop clients listen on any free loopback port, or on a scheme of their own.
    "ALLOWED_REDIRECT_URI_SCHEMES": ["https", "http", "cursor", "vscode", "vscode-insiders"],
    "ALLOW_LOCALHOST_LOOPBACK": True,
    "COMPLIANT_BCP_RFC9700_TOKEN_STORAGE": True,  # Store only the hashes of tokens.
    "COMPLIANT_BCP_RFC9700_IMPLICIT_GRANT": True,
    "COMPLIANT_BCP_RFC9700_PASSWORD_GRANT": True,
    "COMPLIANT_BCP_RFC9700_PKCE_METHOD": True,
    "COMPLIANT_BCP_RFC9700_ACCESS_TOKEN_TRANSPORT": True,
    "COMPLIANT_BCP_RFC9700_AUTHZ_RESPONSE_ISS": True,
}
