"""Formats times, people, JSON and gate states for the admin. Input is never read as HTML."""

import json
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import mark_safe
from django.utils.text import Truncator

from ggui_sessions.models import Gate
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.gates import outcome_label
from ggui_sessions.protocol.times import iso
from ggui_sessions.protocol.views.hidden_characters import MARK
from ggui_sessions.protocol.views.reviews import decisions_outcome
from ggui_sessions.protocol.views.teams import audience_names
from ggui_sessions.services.inspection.faults import session_faults
from ggui_sessions.services.inspection.inbox import is_open

SHOWN_CHARACTERS = 2000
UNITS = (("d", 86_400), ("h", 3600), ("min", 60))
CREDENTIALS = {"link": "with a link", "login": "signed in", "key": "with the app's key"}
NAMELESS = {"link": "a holder of the link", "key": "the app's key", "policy": "the timeout"}


def duration(span: timedelta | None) -> str:
    if span is None:
        return "\N{EN DASH}"
    seconds = abs(span.total_seconds())
    for unit, length in UNITS:
        if seconds >= 2 * length:
            return f"{seconds / length:.0f}\xa0{unit}"
    return f"{seconds:.1f}\xa0s" if seconds >= 1 else f"{seconds * 1000:.0f}\xa0ms"


def age(moment: datetime) -> str:
    return duration(timezone.now() - moment)


def when(moment: datetime | None) -> str:
    if moment is None:
        return "\N{EN DASH}"
    local = timezone.localtime(moment)
    shown = f"{local:%Y-%m-%d %H:%M:%S}"
    html = '<time datetime="{0}" title="{0}">{1}\xa0<small>{2}</small></time>'
    return format_html(html, iso(moment), shown, local.tzname())


def who(actor: Json | None) -> str:
    via, subject = str((actor or {}).get("via", "")), (actor or {}).get("subject")
    return f"{subject} ({CREDENTIALS.get(via, via)})" if subject else NAMELESS.get(via, via)


def resolution(gate: Json) -> str:
    label = outcome_label(gate["kind"], gate["action"])
    if gate["action"] == "decide" and "values" in gate:
        label = decisions_outcome(gate["values"]["decisions"])["label"]
    elif gate["action"] == "decide" and gate["actor"]["via"] == "policy":
        label = "Rejected"
    return f"{label} by {who(gate['actor'])}"


def outcome(gate: Gate) -> str:
    if gate.resolved_at:
        return resolution({"kind": gate.kind, "action": gate.action, "actor": gate.actor})
    if not is_open(gate):
        return "Timed out"
    agreed = [f"{len(gate.approvals)} of {gate.quorum} agreed"] * (gate.quorum > 1)
    return ", ".join(["Open", *agreed, *["escalated"] * any("at" in one for one in gate.escalate)])


def audience(gate: Gate) -> str:
    rule = gate.answered_by
    if isinstance(rule, dict):
        return audience_names(rule)
    return ", ".join(rule) if isinstance(rule, list) else str(rule)


def document(value: Any) -> str:
    """JSON for reading: on one line if it is short, and cut off if it is long."""
    text = json.dumps(value, ensure_ascii=False)
    if len(text) > 90:
        text = json.dumps(value, ensure_ascii=False, indent=2)
    return clip(text, SHOWN_CHARACTERS)


def clip(text: str, length: int = 80) -> str:
    return Truncator(text[: length * 2]).chars(length)


def marked(text: str) -> str:
    """Make the hidden characters that a review's view spells out stand out."""
    return mark_safe(MARK.sub(r"<mark>\g<0></mark>", escape(text)))


def badge(text: str, tone: str = "plain") -> str:
    return format_html('<span class="ggui-badge ggui-{}">{}</span>', tone, text)


def fault_badges(row: Any) -> str:
    """`row` is a session or a host session, with an attribute for each fault."""
    labels = [fault.label for name, fault in session_faults().items() if getattr(row, name)]
    return format_html_join(" ", "{}", ([badge(label, "bad")] for label in labels))
