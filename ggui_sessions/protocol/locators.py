"""Builds and parses locators: the `ui://` addresses by which a chat host fetches a card.

A locator holds a session's id, and may hold its contract's hash and a `#` pin to one epoch.
"""

import re
from dataclasses import dataclass

from .errors import Code, GguiError

SHELL = "ui://ggui/render"

_LOCATOR = re.compile(
    rf"{SHELL}/(?P<session>[0-9a-f]{{8}}(-[0-9a-f]{{4}}){{3}}-[0-9a-f]{{12}})"
    r"(/(?P<hash>[0-9a-f]{16}))?((#|%23)(?P<pin>0|[1-9][0-9]{0,17}))?"
)


@dataclass(frozen=True)
class Locator:
    session_id: str
    contract_hash: str | None
    pin: int | None


def locator(session_id: object, contract_hash: str, *, epoch: int | None = None) -> str:
    pin = "" if epoch is None else f"#{epoch}"
    return f"{SHELL}/{session_id}/{contract_hash}{pin}"


def parse_locator(uri: str) -> Locator:
    if not (parts := _LOCATOR.fullmatch(uri.strip().lower())):
        raise not_found()
    return Locator(parts["session"], parts["hash"], int(parts["pin"]) if parts["pin"] else None)


def names_the_shell(uri: str) -> bool:
    """Whether this is the address of the shell, the HTML page in which a chat host draws cards.

    Hosts cache the address from an earlier release, so any `rt-` fingerprint is accepted.
    """
    return bool(re.fullmatch(rf"{SHELL}(/rt-\w+)?", uri.strip()))


def not_found() -> GguiError:
    """The wording never varies, so a caller cannot tell a forbidden card from a missing one."""
    return GguiError(Code.NOT_FOUND, "Resource not found.")
