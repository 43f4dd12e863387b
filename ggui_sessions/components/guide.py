"""The text that teaches a language model to write a card component, from three Markdown files."""

from functools import cache
from pathlib import Path


@cache
def guide() -> str:
    pages = (Path(__file__).with_name(name) for name in ("rules.md", "kit.md", "views.md"))
    text = "\n".join(page.read_text(encoding="utf-8") for page in pages)
    return text.partition("\n## Loading\n")[0]  # The rest of the last page is for operators.
