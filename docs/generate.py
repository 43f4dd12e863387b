"""Rewrites the manual's generated parts: the reference, and the copies of example files.

A page's reference is everything after its line `<!-- generated -->`. A fenced block below the line
`<!-- example: PATH -->` holds that file of docs/examples. With `PATH#NAME` it holds only the lines
between the comments `start: NAME` and `end: NAME`.
"""

import os
import re
import textwrap
from pathlib import Path

import django

DOCS = Path(__file__).parent
GENERATED = "<!-- generated -->\n"
EXAMPLE = re.compile(r"^(<!-- example: (\S+) -->\n+(`{3,})[^\n]*\n).*?^\3$", re.M | re.S)
MARKER = r"^ *(?:#|//) "


def example(address: str) -> str:
    path, _, name = address.partition("#")
    text = (DOCS / "examples" / path).read_text()
    if name:
        part = re.search(f"{MARKER}start: {name}\n(.*?){MARKER}end: {name}$", text, re.M | re.S)
        if not part:
            raise LookupError(f"{path} needs the comments `start: {name}` and `end: {name}`.")
        text = part[1]
    return textwrap.dedent(re.sub(rf"{MARKER}(start|end): \S+\n", "", text, flags=re.M)).strip("\n")


def current_text(page: Path) -> str:
    from docs.scripts.reference import PARTS

    text = EXAMPLE.sub(lambda old: f"{old[1]}{example(old[2])}\n{old[3]}", page.read_text())
    if GENERATED not in text:
        return text
    return text.partition(GENERATED)[0] + GENERATED + "\n".join(PARTS[page.stem]()).rstrip() + "\n"


def pages() -> list[Path]:
    return sorted([*DOCS.parent.glob("*.md"), *DOCS.rglob("*.md")])


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ggui_project.settings")
    django.setup()
    for page in pages():
        if (text := current_text(page)) != page.read_text():
            page.write_text(text)
