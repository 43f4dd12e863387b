"""Lets one caller, of all that have read a gate's answer, be the one that acts on it."""

from ggui_sessions.models import Gate


def claim_answer(gate: Gate, token: str | None) -> bool | None:
    """The first token wins, and wins again when its caller retries after a lost reply."""
    if not (token and gate.resolved_at):
        return None
    return bool(Gate.objects.filter(pk=gate.pk, claim__in=["", token]).update(claim=token))
