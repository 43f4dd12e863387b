"""The manual tells the truth."""

import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from docs import generate

ROOT = Path(__file__).parents[1]
each_page = pytest.mark.parametrize(
    "page", generate.pages(), ids=lambda p: str(p.relative_to(ROOT))
)


def parsed(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text())


def links_of(page):
    parts = [part for token in parsed(page) for part in token.children or ()]
    links = filter(None, (part.attrGet("href") or part.attrGet("src") for part in parts))
    return [link for link in links if not link.startswith(("http:", "https:"))]


def anchors_of(page):
    """As GitHub names them."""
    tokens = parsed(page)
    titles = [
        tokens[at + 1].content for at, each in enumerate(tokens) if each.type == "heading_open"
    ]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@each_page
def test_the_reference_and_the_examples_are_current(page):
    assert page.read_text() == generate.current_text(page), "Run `make docs`."


@each_page
def test_every_link_leads_somewhere(page):
    def is_broken(link):
        path, _, anchor = link.partition("#")
        target = page.parent / (path or page.name)
        return not target.exists() or (anchor and anchor not in anchors_of(target))

    assert list(filter(is_broken, links_of(page))) == []


def test_a_page_gets_the_marked_part_of_an_example(tmp_path, monkeypatch):
    monkeypatch.setattr(generate, "DOCS", tmp_path)
    (tmp_path / "examples").mkdir()
    (tmp_path / "examples/a.py").write_text("if x:\n    # start: b\n    y('\\1')\n    # end: b\n")
    (page := tmp_path / "page.md").write_text("<!-- example: a.py#b -->\n```py\nold\n```\nEnd\n")

    assert generate.current_text(page) == "<!-- example: a.py#b -->\n```py\ny('\\1')\n```\nEnd\n"
    assert generate.example("a.py") == "if x:\n    y('\\1')"
    with pytest.raises(LookupError, match="start: c"):
        generate.example("a.py#c")
