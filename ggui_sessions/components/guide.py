"""What a model reads before it writes a component: the rules, the kit and the views."""

from functools import cache
from pathlib import Path


@cache
def guide() -> str:
    pages = (Path(__file__).with_name(name) for name in ("rules.md", "kit.md", "views.md"))
    text = "\n".join(page.read_text(encoding="utf-8") for page in pages)
    return text.partition("\n## Loading\n")[0]  # The rest of the last page is for operators.
