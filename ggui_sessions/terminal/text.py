"""Makes untrusted text safe to show, so that no terminal control sequence or markup in it runs."""

import re

from markdown_it import MarkdownIt
from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import Markdown, TableElement
from rich.segment import Segment
from rich.table import Table
from rich.text import Text
from textual.color import Color
from textual.filter import LineFilter

# These are C0 (except tab and newline), DEL, C1, line separators and text direction overrides.
CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")

# Rich's own parser would drop `<anything>` as HTML, and a question must be read in full.
_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_PARSER.disable("reference")


class _WrappingTable(TableElement):
    """Wraps long words. Rich's table would cut them, and could hide what is being approved."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for part in super().__rich_console__(console, options):
            for column in part.columns if isinstance(part, Table) else ():
                column.overflow = "fold"
            yield part


class _Markdown(Markdown):
    elements = Markdown.elements | {"table_open": _WrappingTable}


def visible(text: str) -> str:
    """Replace each control character with a visible symbol, such as ␛ for ESC."""
    return CONTROL_CHARACTERS.sub(_symbol_for, text.replace("\r\n", "\n"))


def plain(text: str, style: str = "") -> Text:
    """Return a `Text`, because widgets would interpret markup in a `str`."""
    return Text(visible(text), style)


def server_sentence(text: str) -> Text:
    """Drop the marks that the server puts around a right-to-left name for a browser's sake."""
    return plain(re.sub("[\u2068\u2069]", "", text))


def one_line(text: str, style: str = "") -> Text:
    return plain(" ".join(visible(text).split()), style)


def markdown(text: str) -> Markdown:
    """Draw Markdown with each link's address spelled out, so that none can be disguised."""
    document = _Markdown("", hyperlinks=False, code_theme="ansi_dark")
    document.parsed = _PARSER.parse(visible(text))
    for token in document.parsed:
        for child in token.children or ():
            if child.type == "softbreak":
                child.type = "hardbreak"
    return document


class ControlCharacterFilter(LineFilter):
    """Filters the final output, for what never passes `visible`: pastes and decoded entities."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            Segment(CONTROL_CHARACTERS.sub("\ufffd", part.text), part.style)
            if CONTROL_CHARACTERS.search(part.text)
            else part
            for part in segments
        ]


def _symbol_for(match: re.Match[str]) -> str:
    code = ord(match[0])
    return chr(0x2400 + code) if code < 0x20 else f"<U+{code:04X}>"
