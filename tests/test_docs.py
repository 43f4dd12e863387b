"""The manual tells the truth."""

import asyncio
import re
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from playwright.async_api import expect

from docs import generate

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
each_page = pytest.mark.parametrize(
    "path", generate.pages(), ids=lambda p: str(p.relative_to(ROOT))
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
def test_the_reference_and_the_examples_are_current(path):
    assert path.read_text() == generate.current_text(path), "Run `make docs`."


@each_page
def test_every_link_leads_somewhere(path):
    def is_broken(link):
        name, _, anchor = link.partition("#")
        target = path.parent / (name or path.name)
        return not target.exists() or (anchor and anchor not in anchors_of(target))

    assert list(filter(is_broken, links_of(path))) == []


def test_a_page_gets_the_marked_part_of_an_example(tmp_path, monkeypatch):
    monkeypatch.setattr(generate, "DOCS", tmp_path)
    (tmp_path / "examples").mkdir()
    (tmp_path / "examples/a.py").write_text("if x:\n    # start: b\n    y('\\1')\n    # end: b\n")
    (page := tmp_path / "page.md").write_text("<!-- example: a.py#b -->\n```py\nold\n```\nEnd\n")

    assert generate.current_text(page) == "<!-- example: a.py#b -->\n```py\ny('\\1')\n```\nEnd\n"
    assert generate.example("a.py") == "if x:\n    y('\\1')"
    with pytest.raises(LookupError, match="start: c"):
        generate.example("a.py#c")


def test_the_front_page_leads_to_every_page():
    linked = {DOCS / link for link in links_of(DOCS / "index.md")}

    assert set(DOCS.rglob("*.md")) - linked == {DOCS / "index.md"}


@pytest.mark.slow
async def test_the_site_draws_and_searches_with_no_network(tmp_path, page):
    config = DOCS / "scripts" / "mkdocs.yml"
    build = [sys.executable, "-m", "mkdocs", "build", "-f", config, "--site-dir", tmp_path]
    await asyncio.to_thread(subprocess.run, build, check=True)
    fetched = []
    await page.route(re.compile("^http"), lambda route: fetched.append(route) or route.abort())

    await page.goto((tmp_path / "concepts.html").as_uri())
    await expect(page.locator("div.mermaid")).to_be_visible()
    await page.get_by_role("textbox", name="Search").press_sequentially("quorum")

    await expect(page.locator(".md-search-result a[href*=work-with-a-team]").first).to_be_visible()
    assert fetched == []
