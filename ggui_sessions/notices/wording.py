"""The words that mail and chat messages share."""

import unicodedata

from django.utils.text import Truncator

from ggui_sessions.services.notices.messages import PeopleMessage

from .errors import NotTakenError

_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def headline(message: PeopleMessage) -> str:
    if len(message.questions) > 1:
        return f"{len(message.questions)} questions wait for your answer"
    [question] = message.questions
    lead = "Escalated to you" if question.is_escalated else "Your answer is needed"
    return f"{lead}: {Truncator(one_line(question.title)).chars(120)}"


def one_line(text: str) -> str:
    """An agent's text, with nothing that could start a new line or header, or reorder ours."""
    kept = (
        " " if unicodedata.category(letter) == "Cc" else letter
        for letter in text
        if unicodedata.bidirectional(letter) not in _REORDERING
    )
    return " ".join("".join(kept).split())


def check_links(message: PeopleMessage) -> None:
    if message.questions[0].url.startswith("/"):
        raise NotTakenError("Its link needs the server's address. Set PUBLIC_URL.")
