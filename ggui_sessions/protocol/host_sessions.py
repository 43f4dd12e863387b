"""Builds the `_meta` entry by which a tool call names its chat (its host session)."""

from .documents import Json

HOST_SESSION_KEY = "ai.ggui/host-session"


def host_session_meta(host_name: str, host_session_id: str) -> Json:
    return {HOST_SESSION_KEY: {"hostName": host_name, "hostSessionId": host_session_id}}
