"""What an empty reply tells an agent that has been waiting for minutes."""

from datetime import datetime, timedelta

from django.utils import timezone

IDLE_AFTER = timedelta(minutes=3)


def is_long_ago(moment: datetime) -> bool:
    return timezone.now() - moment >= IDLE_AFTER


def idle_hint(what: str, *, since: datetime, tool: str) -> str | None:
    if not is_long_ago(since):
        return None
    return (
        f"{what} for {_in_words(timezone.now() - since)}. You may stop waiting: "
        f"tell the person so, and call {tool} again when they are back. What they do meanwhile "
        "is kept for you."
    )


def _in_words(span: timedelta) -> str:
    if span.days >= 2:
        return f"{span.days} days"
    minutes = span // timedelta(minutes=1)
    return f"{minutes // 60} hours" if minutes >= 120 else f"{minutes} minutes"
