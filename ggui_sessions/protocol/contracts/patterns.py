"""Compiles a schema's `pattern`, which may be written for JavaScript (Zod) or for Rust (Pydantic).

The validator's own engine does not backtrack, so it is tried first. But it needs megabytes for
`\\p{L}{1,100}`, and lacks some of JavaScript's syntax. Those patterns run on `regress`.
`renderer/wire/patterns.ts` reads patterns in the same way.
"""

import re
from collections.abc import Callable
from functools import cache, lru_cache

import jsonschema_rs

Matcher = Callable[[str], bool]

LOOK_AROUND = re.compile(r"\(\?<?[=!]")
LARGE_PROGRAM = jsonschema_rs.FancyRegexOptions(backtrack_limit=100_000)
_SMALL_PROGRAM = jsonschema_rs.FancyRegexOptions(backtrack_limit=100_000, size_limit=128 * 1024)
# Rust gives these another meaning, or is certain to need a large program for them.
_JAVASCRIPT_FIRST = re.compile(r"\[\^?\]|\\[bB]|\\[pP].*\{\d*,?\d\d")

_TOKEN = re.compile(r"\[(?:\\.|[^\]\\])*\]|\\.|\(\?P<", re.DOTALL)
_ESCAPE = re.compile(r"(\\[wWdDsS]-|\\.)", re.DOTALL)
_WORD = r"\p{L}\p{M}\p{N}\p{Pc}"
_NOT_WORD = r"\p{Pd}\p{Ps}\p{Pe}\p{Pi}\p{Pf}\p{Po}\p{S}\p{Z}\p{C}"
_SPELLINGS = {r"\A": "^", r"\z": "$", r"\Z": "$", "(?P<": "(?<", "[^]": r"[\s\S]"}
_ANY_ALPHABET = {
    r"\w": f"[{_WORD}]",
    r"\W": f"[{_NOT_WORD}]",
    r"\b": f"(?:(?<=[{_WORD}])(?![{_WORD}])|(?<![{_WORD}])(?=[{_WORD}]))",
}

_ESCAPE_OR_CLASS = re.compile(r"\\.|\[(?:\\.|\[:\w+:\]|[^\]\\])*+\]", re.DOTALL)
_NAMED_CLASSES = {
    "[:alnum:]": "0-9A-Za-z",
    "[:alpha:]": "A-Za-z",
    "[:ascii:]": r"\x00-\x7f",
    "[:blank:]": r"\t ",
    "[:cntrl:]": r"\x00-\x1f\x7f",
    "[:digit:]": "0-9",
    "[:graph:]": r"\x21-\x7e",
    "[:lower:]": "a-z",
    "[:print:]": r"\x20-\x7e",
    "[:punct:]": r"\x21-\x2f\x3a-\x40\x5b-\x60\x7b-\x7e",
    "[:space:]": r"\t-\r ",
    "[:upper:]": "A-Z",
    "[:word:]": "_0-9A-Za-z",
    "[:xdigit:]": "0-9A-Fa-f",
}


@lru_cache(maxsize=1024)
def matcher(pattern: str) -> Matcher | None:
    """None if the pattern does not compile.

    A schema does not say who wrote it. So text may fit `\\w` as JavaScript reads it, which is as
    ASCII, or as Pydantic does, in any alphabet.
    """
    pattern = _without_named_classes(pattern)
    plain, widened = _compile(pattern), _respell(pattern, any_alphabet=True)
    if not plain or widened == _respell(pattern):
        return plain
    wide = cache(lambda: _compile(widened) or plain)
    return lambda text: plain(text) or (not text.isascii() and wide()(text))


def key_patterns(pattern: str) -> list[str]:
    """The readings of a `patternProperties` key that the validator's own engine can run."""
    pattern = _without_named_classes(pattern)
    spellings = (text for text in (pattern, _respell(pattern)) if _in_rust(text, LARGE_PROGRAM))
    if (plain := next(spellings, None)) is None:
        return []
    widened = _respell(pattern, any_alphabet=True)
    can_widen = widened != _respell(pattern) and _in_rust(widened, LARGE_PROGRAM)
    return [plain, widened] if can_widen and not LOOK_AROUND.search(widened) else [plain]


def _without_named_classes(pattern: str) -> str:
    """Pydantic takes `[[:alpha:]]`, which both engines here would read as a list of characters."""

    def token(match: re.Match[str]) -> str:
        members = re.sub(r"\[:\w+:\]", lambda m: _NAMED_CLASSES.get(m[0], m[0]), match[0][1:])
        return match[0][0] + members

    return _ESCAPE_OR_CLASS.sub(token, pattern)


def _compile(pattern: str) -> Matcher | None:
    small = None if _JAVASCRIPT_FIRST.search(pattern) else _in_rust(pattern, _SMALL_PROGRAM)
    return small or _in_javascript(pattern) or _in_rust(pattern, LARGE_PROGRAM)


def _in_rust(pattern: str, options: jsonschema_rs.FancyRegexOptions) -> Matcher | None:
    try:
        schema = {"pattern": pattern}
        return jsonschema_rs.Draft202012Validator(schema, pattern_options=options).is_valid
    except ValueError:
        return None


def _in_javascript(pattern: str) -> Matcher | None:
    try:
        import regress
    except ImportError:  # The client's own distribution leaves it out, to stay small.
        return None
    if flags := re.match(r"\(\?([ims]+)\)", pattern):
        pattern = pattern[flags.end() :]
    try:
        compiled = regress.Regex(_respell(pattern), "u" + (flags[1] if flags else ""))
    except regress.RegressError:
        return None
    return lambda text: compiled.find(text) is not None


def _respell(pattern: str, *, any_alphabet: bool = False) -> str:
    """The pattern in syntax that both Rust and JavaScript's strict `u` mode take."""
    outside = _SPELLINGS | (_ANY_ALPHABET if any_alphabet else {})
    inside = {r"\w": _WORD, r"\W": _NOT_WORD} if any_alphabet else {}

    def escape(text: str) -> str:
        is_needless = text[1].isascii() and not text[1].isalpha() and text[1] not in "123456789"
        return rf"\x{0 if text[1] == '0' else ord(text[1]):02x}" if is_needless else text

    def member(match: re.Match[str]) -> str:
        text, hyphen = match[0][:2], match[0][2:]
        return (inside.get(text) or escape(text)) + (r"\x2d" if hyphen else "")

    def token(match: re.Match[str]) -> str:
        text = match[0]
        return outside.get(text) or (_ESCAPE.sub(member, text) if text[0] == "[" else escape(text))

    return _TOKEN.sub(token, pattern)


class PatternKeyword:
    """Takes the place of the validator's own `pattern`."""

    def __init__(self, parent_schema: object, value: str, schema_path: list[str | int]) -> None:
        if not (matches := matcher(value)):
            raise ValueError(f"{value} is not a regular expression")
        self._matches = matches

    def validate(self, instance: object) -> None:
        if isinstance(instance, str) and not self._matches(instance):
            raise ValueError("no match")
