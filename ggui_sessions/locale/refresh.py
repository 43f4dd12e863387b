"""`make messages`: bring each catalogue up to date with the source. Name a locale to add one."""

import re
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import read_po, write_po

LOCALE = Path(__file__).resolve().parent
ROOT = LOCALE.parents[1]
SOURCES = ("ggui_sessions/**/*.py", "ggui_sessions/renderer/**/*.ts*", "templates/**/ggui-*")
SINGULAR = dict.fromkeys(("t", "rich", "mark", "worded", "gettext"))
KEYWORDS: dict[str, Any] = SINGULAR | dict.fromkeys(("tn", "counted", "ngettext"), (1, 2))
_TEXT = r'"((?:[^"\\]|\\.)*)"'
_TAG = re.compile(rf"{{% (?:t {_TEXT}|tn {_TEXT} {_TEXT})")


def messages_in_source() -> Catalog:
    catalogue = Catalog()
    for path in sorted(path for pattern in SOURCES for path in ROOT.glob(pattern)):
        for message in _messages_in(path):
            # Without line numbers, a catalogue changes only when its messages do.
            catalogue.add(message, locations=[(path.relative_to(ROOT).as_posix(), 0)])
    return catalogue


def _messages_in(path: Path) -> Iterator[Any]:
    text = path.read_text("utf-8")
    if path.suffix in (".html", ".txt"):
        for found in _TAG.findall(text):
            single, one, other = (part.replace('\\"', '"') for part in found)
            yield single or (one, other)
    elif path.suffix == ".py":
        if re.search(r"\b(mark|worded|counted|n?gettext)\(", text):
            yield from (found[1] for found in extract("python", BytesIO(text.encode()), KEYWORDS))
    elif not path.stem.endswith("_test"):
        # Babel's reader of JavaScript loses its place in TSX, so it is given one call at a time.
        string = r"""\s*(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
        calls = re.findall(rf"(?<![\w.])(?:(?:t|rich|mark)\({string}|tn\({string},{string})", text)
        script = BytesIO("".join(f"{call});\n" for call in calls).encode())
        yield from (found[1] for found in extract("javascript", script, KEYWORDS))


def refresh(new_locales: list[str]) -> None:
    template = messages_in_source()
    new = [LOCALE / f"{name.replace('_', '-')}.po" for name in new_locales]
    for path in sorted({*LOCALE.glob("*.po"), *new}):
        if path.exists():
            catalogue = read_po(BytesIO(path.read_bytes()))
        else:
            catalogue = Catalog(path.stem.replace("-", "_"), project="ggui-sessions", fuzzy=False)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
        missing = sum(not all(_forms(message.string)) for message in catalogue if message.id)
        print(f"{path.relative_to(ROOT)}: {missing} of {len(catalogue)} messages are untranslated")


def _forms(string: Any) -> list[str]:
    return list(string) if isinstance(string, tuple | list) else [string]


if __name__ == "__main__":
    refresh(sys.argv[1:])
