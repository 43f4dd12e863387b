"""The options with which the Python client opens a gate, and their form on the wire."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.host_sessions import host_session_meta

Audience = Literal["anyone", "operator"] | Sequence[str] | Mapping[str, Any]


class SharedTerms(TypedDict, total=False):
    """The options of `ggui_open_gate`, apart from the one that names the gate."""

    body: str
    loop_id: str
    timeout_seconds: float
    answered_by: Audience
    quorum: int
    escalate: Sequence[Mapping[str, Any]]
    queue: str
    locale: str
    host_session: tuple[str, str]


class Terms(SharedTerms, total=False):
    """`ref` and `tool_execution_id` are two names for one option."""

    ref: str
    tool_execution_id: str


def refuse_unknown(given: Mapping[str, Any], known: type) -> None:
    """The server would ignore a misspelt option, and so let anyone answer."""
    if unknown := given.keys() - known.__annotations__:
        raise TypeError(f"{min(unknown)} is not one of {', '.join(known.__annotations__)}.")


def wire_terms(terms: Terms) -> Json:
    refuse_unknown(terms, Terms)
    wire: Json = {name: value for name, value in terms.items() if value is not None}
    if "ref" in wire and wire.setdefault("tool_execution_id", wire["ref"]) != wire.pop("ref"):
        raise TypeError("`ref` is another name for `tool_execution_id`. Give only one.")
    if host_session := wire.pop("host_session", None):
        wire["_meta"] = host_session_meta(*host_session)
    return wire
