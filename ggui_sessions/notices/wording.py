"""The words that mail and chat messages share."""

import unicodedata

from django.utils.text import Truncator

from ggui_sessions.services.notices.messages import PeopleMessage

from .errors import NotTakenError

_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def headline(message: PeopleMessage) -> str:
    language, count = message.language, len(message.questions)
    if count > 1:
        return language.ngettext(
            "{count} question waits for your answer",
            "{count} questions wait for your answer",
            count,
        ).format(count=count)
    [question] = message.questions
    text = (
        language.gettext("Escalated to you: {title}")
        if question.is_escalated
        else language.gettext("Your answer is needed: {title}")
    )
    return text.format(title=Truncator(one_line(question.title)).chars(120))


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
