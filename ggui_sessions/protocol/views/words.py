"""Splits field names into words, matches them, and turns keys and enum values into labels."""

import json
import re
from functools import lru_cache
from importlib.resources import files
from typing import Any

from ..documents import dump_json

VOCABULARY = json.loads(files(__package__).joinpath("vocabulary.json").read_text("utf-8"))
LONGEST_NAME = 200
BEFORE_A_NUMBER = "for|per|to|in|at|of|over|under|within|after|every"

_MARKDOWN = re.compile(VOCABULARY["markdown"])
# `vitaminCMg` has three words, while `activeVMs` and `clientIPv4` have two.
WORD_BREAK = re.compile(
    r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[a-z][A-Z])(?=[A-Z][a-rt-uw-z]|M[23])"
    r"|[\s_-]+"
)
_ACRONYMS = VOCABULARY["acronyms"]
_IRREGULAR_PLURALS: dict[str, str] = VOCABULARY["irregularPlurals"]


@lru_cache(maxsize=4096)
def _words(key: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in WORD_BREAK.split(key) if word)


def words_of(key: str) -> tuple[str, ...]:
    """`dueDate`, `due_date` and `Due date` all give ("due", "date")."""
    return _words(key[:LONGEST_NAME])


@lru_cache(maxsize=32_768)
def is_one_of(pattern: str, name: str) -> bool:
    """Whether the pattern matches the whole of a name, which is written as lower-case words."""
    return re.fullmatch(pattern, name) is not None


def mentions(pattern: str, text: str) -> bool:
    return re.search(rf"\b(?:{pattern})\b", text, re.IGNORECASE) is not None


@lru_cache(maxsize=4096)
def singular(noun: str) -> str:
    regular = re.sub(r"(ss|x|ch|sh)es$|([^su])s$", r"\1\2", re.sub(r"ies$", "y", noun))
    return _IRREGULAR_PLURALS.get(noun, regular)


def with_acronym(word: str) -> str:
    """An acronym is in capitals, apart from the `s` of its plural."""
    stem = word if is_one_of(_ACRONYMS, word) else word.removesuffix("s")
    return stem.upper() + word[len(stem) :] if is_one_of(_ACRONYMS, stem) else word


def is_identifier(key: str) -> bool:
    """Any other key, such as `AB-`, `5-10` or `Kingston Black`, is already written for people."""
    pattern = r"\w+( \w+|-[^\W\d]{2,})*" if key.islower() else r"\w+"
    return is_one_of(pattern, key[:LONGEST_NAME])


def plain_words(key: str) -> str:
    """`ticketId` is "Ticket ID", and an abbreviation such as `GDP` keeps its capitals."""
    if is_one_of("[A-Z]{2,5}", key[:6]) or not is_identifier(key):
        return key
    text = " ".join(map(with_acronym, words_of(key)))
    return text[:1].upper() + text[1:] or key


def key_of(value: Any) -> str:
    """How a value is written as the key of `labels` or `tones`."""
    return value if isinstance(value, str) else dump_json(value)


def value_label(value: Any) -> str:
    """`in_progress` is "In progress", while codes such as `en-US` or `v2.1` stay as they are."""
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if not isinstance(value, str):
        return "None" if value is None else dump_json(value)
    words = r"[a-z]+([_ ][a-z]+)*|[a-z]{2,}(-[a-z]{3,})+|[A-Z]{3,}(_[A-Z]+)+"
    words += "|[a-z]{3,}([A-Z][a-z]+)+"
    # A capital would change the meaning of a unit such as `µg`.
    is_accented = value.islower() and value[0] not in "µμ"
    words += r"|[^\W\d_]+([_ ][^\W\d_]+)*" if is_accented else ""
    is_words = len(value) < LONGEST_NAME and is_one_of(words, value)
    return plain_words(value) if is_words else value.strip() or "(empty)"


def is_plainly_markdown(text: str) -> bool:
    """True for headings, lists, `**bold**` and links, but not for `__init__.py` or `2*3*4`.

    The pattern has two halves. The first reads the whole text, and fails at any `*`, `_`, `~`,
    backslash or entity outside code that Markdown could remove, unless it marks bold text, a
    struck-out text or a stressed phrase. The second looks for a sign of Markdown. Two sentences
    that each start with a dash, and are the whole text, are a dialogue.
    """
    return _MARKDOWN.match(text) is not None


def is_nothing(text: str) -> bool:
    """Such as "None" or "No issues", under a name such as `issue`."""
    return re.search(VOCABULARY["nothing"], text[:LONGEST_NAME], re.IGNORECASE) is not None


def tone_of(value: Any) -> str | None:
    """The colour of a status, by the first of the vocabulary's `tones` that its words match."""
    text = str(value)
    return _tone_of_words(words_of(text)) if len(text) <= VOCABULARY["longestStatus"] else None


@lru_cache(maxsize=4096)
def _tone_of_words(words: tuple[str, ...]) -> str | None:
    rules = (one for one in VOCABULARY["tones"] if re.search(one["words"], " ".join(words)))
    tone = next((one["tone"] for one in rules), None)
    return None if tone == "neutral" else tone


def step_state_of(value: Any) -> str | None:
    name = " ".join(words_of(str(value)))
    return next((state for state, names in VOCABULARY["steps"].items() if name in names), None)
