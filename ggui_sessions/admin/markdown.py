"""Draws a gate's untrusted Markdown. HTML stays text, and no picture or link is followed."""

from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_PARSER.disable(["image", "reference"])


def _open_link(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    link = tokens[index]
    env["address"] = "" if link.markup == "autolink" else link.attrGet("href")
    return ""


def _close_link(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    """Spell out the address, so that a link's words cannot disguise it."""
    return format_html(" (<code>{}</code>)", env["address"]) if env["address"] else ""


_PARSER.add_render_rule("link_open", _open_link)
_PARSER.add_render_rule("link_close", _close_link)


def markdown(text: str) -> SafeString:
    return mark_safe(_PARSER.render(text))
