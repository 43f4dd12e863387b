"""Draws a gate's untrusted Markdown. HTML stays text, and no picture or link is followed."""

from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

# Line breaks are kept, as on the card's page, so that two commands never read as one.
_PARSER = MarkdownIt("commonmark", {"html": False, "breaks": True})
_PARSER.enable(["table", "strikethrough"]).disable("reference")


def _open_link(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    link = tokens[index]
    env["address"] = "" if link.markup == "autolink" else link.attrGet("href")
    return ""


def _close_link(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    """Spell out the address, so that a link's words cannot disguise it."""
    return format_html(" (<code>{}</code>)", env["address"]) if env["address"] else ""


def _image(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    image = tokens[index]
    return format_html("Picture: {} (<code>{}</code>)", image.content, image.attrGet("src"))


_PARSER.add_render_rule("image", _image)
_PARSER.add_render_rule("link_open", _open_link)
_PARSER.add_render_rule("link_close", _close_link)


def markdown(text: str) -> SafeString:
    return SafeString(_PARSER.render(text))
