"""Makes a site that works offline from pages that are written to be read in the repository."""

import json
import os
import re
import subprocess
from pathlib import Path

from deno import find_deno_bin
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

DOCS = Path(__file__).parents[1]
ROOT = DOCS.parent
LINK = re.compile(r"(?<!!)\[([^\]]+)\]\((?!https?:)([^)#]+)(#[^)]*)?\)")
# Material would fetch these from a CDN.
SCRIPTS = {
    "assets/mermaid.js": ("@mermaid-js/tiny@12.4.0", "dist/mermaid.tiny.js"),
    "assets/iframe-worker.js": ("iframe-worker@1.0.4", "shim/index.js"),
}


def on_config(config: MkDocsConfig) -> None:
    """The menu has each folder's pages, in the order in which the front page links to them."""
    front = (DOCS / "index.md").read_text()

    def pages(folder: str) -> list[str]:
        paths = sorted(f"{folder}/{page.name}" for page in (DOCS / folder).glob("*.md"))
        return sorted(paths, key=lambda path: len(front.partition(f"({path})")[0]))

    config.nav = [
        {"Start": "index.md"},
        "tutorial.md",
        "concepts.md",
        {"Guides": pages("guides")},
        {"Reference": pages("reference")},
        {"The project": ["performance.md", "architecture.md"]},
    ]


def on_files(files: Files, config: MkDocsConfig) -> None:
    for uri, (package, path) in SCRIPTS.items():
        files.append(File.generated(config, uri, abs_src_path=str(_npm_folder(package) / path)))
    linked = {
        _target(page, link[2])
        for page in files.documentation_pages()
        for link in LINK.finditer(page.content_string)
    }
    for source in filter(_is_source, linked):
        text = (
            f"# {source.relative_to(ROOT)}\n\n````{source.suffix[1:]}\n{source.read_text()}\n````"
        )
        unlisted = InclusionLevel.NOT_IN_NAV
        files.append(File.generated(config, _source_page(source), content=text, inclusion=unlisted))


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    """A link to a source file leads to a page that shows it. One to a folder only names it."""

    def for_the_site(link: re.Match[str]) -> str:
        target = _target(page.file, link[2])
        if _is_source(target):
            shown = os.path.relpath(_source_page(target), Path(page.file.src_uri).parent)
            return f"[{link[1]}]({shown})"
        if target.is_dir():
            return f"{link[1]} (in the repository)"
        return link[0]

    if page.file.generated_by:
        return markdown
    script = os.path.relpath("assets/mermaid.js", Path(page.file.src_uri).parent)
    diagrams = f'\n\n<script src="{script}"></script>' if "```mermaid" in markdown else ""
    return LINK.sub(for_the_site, markdown) + diagrams


def _target(page: File, link: str) -> Path:
    return Path(os.path.normpath((DOCS / page.src_uri).parent / link))


def _is_source(path: Path) -> bool:
    is_in_site = path.is_relative_to(DOCS) and path.suffix in (".md", ".png", ".gif")
    return path.is_file() and not is_in_site


def _source_page(path: Path) -> str:
    return f"source/{path.relative_to(ROOT).as_posix().lstrip('.')}.md"


def _npm_folder(package: str) -> Path:
    command = [find_deno_bin(), "info", "--json", "--no-config", f"npm:{package}"]
    return Path(json.loads(subprocess.check_output(command))["npmPackages"][package]["localPath"])
