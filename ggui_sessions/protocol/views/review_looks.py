"""Chooses how a reviewer sees one argument: as text or code, with notes on what is easy to miss."""

import re
import unicodedata

from ..documents import Json
from ..wording import counted, mark, worded
from .hidden_characters import MARK
from .review_fields import ABSENT, Field
from .words import is_one_of, words_of

MANY_LINES = 20
LOOK_ALIKE_SCRIPTS = {"LATIN": mark("Latin"), "CYRILLIC": mark("Cyrillic"), "GREEK": mark("Greek")}

_LANGUAGES = {
    "sql": "sql",
    "bash": "command|cmd|shell|bash|cmdline",
    "diff": "diff|patch",
    "xml": "html|xml",
    "python": "python",
    "javascript": "javascript|js",
}
_CODE_NAMES = "code|script|source|expression|regex|pattern"
_CONTENT_NAMES = "(file )?(contents?|text)|(old|new) (str|string|text|content|code)"
_SQL = re.compile(
    r"\s*(select\s[^;]{0,2000}?\bfrom|insert\s+into|update\s+\S+\s+set|delete\s+from|truncate\s+table"
    r"|(create|alter|drop)\s+(table|index|view|database|schema|user)|with\s+\w+\s+as\s*\()",
    re.IGNORECASE,
)
_DIFF = re.compile(r"^(@@ -\d|diff --git |\*\*\* Begin Patch)", re.MULTILINE)


def look_of(field: Field, tool: str, arguments: Json) -> Json:
    """`as` is "text", "code", or "value" for a number, a flag or null."""
    if field.value is ABSENT:
        return {"as": "value", "text": "", "notes": [mark("Not given")]}
    if field.value is None:
        return {"as": "value", "text": "null", "notes": []}
    look = {"as": "text", "text": field.text, "notes": _notes(field)}
    if field.notation in ("number", "json"):
        return look | (
            {"as": "code", "language": "json"} if "\n" in field.text else {"as": "value"}
        )
    if (language := _language(field, tool, arguments)) is None or not field.text:
        return look
    return look | {"as": "code"} | ({"language": language} if language else {})


def _language(field: Field, tool: str, arguments: Json) -> str | None:
    """None for text that is not code, and "" for code in an unknown language."""
    words = words_of(str(field.steps[-1]))
    name, last = " ".join(words), words[-1] if words else ""
    if _DIFF.search(field.text):
        return "diff"
    for language, names in _LANGUAGES.items():
        if any(
            is_one_of(names, word) for word in words[-1:] + words[:1] * (last in ("query", "body"))
        ):
            return language
    of_tool = next((one for one in words_of(tool) if one in _LANGUAGES), "")
    if _SQL.match(field.text) or (last in ("query", "statement") and of_tool == "sql"):
        return "sql"
    named = arguments.get("language")
    if is_one_of(_CODE_NAMES, name) and not re.fullmatch(r"[\w-]*", field.text):
        return named.lower() if isinstance(named, str) and named.isalnum() else of_tool
    files = (str(value) for key, value in arguments.items() if re.search("path|file_?n", key))
    if is_one_of(_CONTENT_NAMES, name) and (file := next(files, None)):
        extension = re.search(r"\.([a-z]{1,10})$", file)
        return extension[1] if extension else ""
    return None


def _notes(field: Field) -> list[str]:
    text, notes = field.text, []
    if field.notation == "lines":
        count = len(field.value)
        notes.append(worded("A list of {count}", count=count) if count else mark("An empty list"))
    elif (lines := text.rstrip("\n").count("\n") + 1) > MANY_LINES:
        notes.append(counted("{count} line", "{count} lines", lines))
    if field.notation == "text":
        notes += _text_notes(text) + [mark("Lines end in CRLF")] * field.has_crlf
    if hidden := len(MARK.findall(text)):
        notes.append(
            counted(
                "{count} hidden character, shown by code",
                "{count} hidden characters, shown by code",
                hidden,
            )
        )
    return notes + mixed_scripts(text)


def _text_notes(text: str) -> list[str]:
    if not text:
        return [mark("Empty text")]
    if text in ("null", "true", "false"):
        return [mark("Text, not a JSON value")]
    ends = {
        mark("Starts with {spaces}"): text[: len(text) - len(text.lstrip())],
        mark("Ends with {spaces}"): text[len(text.rstrip()) :],
    }
    return [wording.format(spaces=_spaces_in(run)) for wording, run in ends.items() if run]


def mixed_scripts(text: str) -> list[str]:
    """A note on the first word that mixes alphabets, as a forged address does."""
    for word in () if text.isascii() else re.findall(r"[^\W\d_]{3,}", text):
        scripts = {unicodedata.name(letter, " ").split(" ")[0] for letter in set(word)}
        if len(mixed := sorted(scripts & LOOK_ALIKE_SCRIPTS.keys())) > 1:
            alphabets = _all_of([LOOK_ALIKE_SCRIPTS[script] for script in mixed])
            return [
                worded("“{text}” mixes {alphabets} letters", text=word[:40], alphabets=alphabets)
            ]
    return []


def _spaces_in(run: str) -> str:
    counts = {
        " ": counted("{count} space", "{count} spaces", run.count(" ")),
        "\t": counted("{count} tab", "{count} tabs", run.count("\t")),
        "\n": counted("{count} line break", "{count} line breaks", run.count("\n")),
    }
    return _all_of([words for space, words in counts.items() if space in run])


def _all_of(parts: list[str]) -> str:
    if len(parts) < 2:
        return "".join(parts)
    return worded("{first} and {rest}", first=parts[0], rest=_all_of(parts[1:]))
