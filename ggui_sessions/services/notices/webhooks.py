"""Adding, pausing and resuming webhooks. Only operators reach these: no tool does."""

import base64
import secrets
from importlib.util import find_spec

import httpx2

from ggui_sessions.models import Webhook
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.services.gates import people


def check_webhook(*, kind: str, url: str, group: str) -> None:
    if problem := _chat_problem(url, group) if kind == "chat" else _signed_problem(url, group):
        raise GguiError(Code.INVALID_ARGUMENTS, problem)


def add_webhook(webhook: Webhook) -> Webhook:
    """Store a new one, with a secret if its messages are signed."""
    check_webhook(kind=webhook.kind, url=webhook.url, group=webhook.group)
    if webhook.kind == Webhook.Kind.SIGNED:
        webhook.secret = f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"
    webhook.save()
    return webhook


def set_paused(webhook: Webhook, *, by: str, paused: bool) -> bool:
    """Its notices wait while it is paused."""
    return bool(
        Webhook.objects.filter(pk=webhook.pk, is_paused=not paused).update(is_paused=paused)
    )


def _signed_problem(url: str, group: str) -> str | None:
    try:
        parsed = httpx2.URL(url)
    except (httpx2.InvalidURL, ValueError):
        parsed = httpx2.URL()
    is_whole = parsed.scheme in ("http", "https") and parsed.host and (parsed.port or 0) < 65536
    if not is_whole or len(url) > 2000 or " " in url:
        return "Give a whole address, such as https://agent.example.com/ggui."
    return "Only a chat can be limited to a group." if group else None


def _chat_problem(url: str, group: str) -> str | None:
    if not find_spec("apprise"):
        return "A chat needs the extra `apprise`: pip install 'ggui-sessions[apprise]'."
    from apprise import Apprise

    if len(url) > 2000 or not Apprise.instantiate(url):
        return "Apprise cannot read this address. One looks like ntfy://ntfy.example.com/approvals."
    return f'There is no group "{group}".' if group and people.unknown_groups([group]) else None
