"""Spells out the characters that a reader cannot see, or that reorder a line, as in `⟨U+202E⟩`."""

import re
import unicodedata

MARK = re.compile(r"⟨U\+(10[0-9A-F]{4}|[0-9A-F]{4,5})⟩")

# Anything but printable ASCII, tabs and line feeds needs a closer look.
_UNUSUAL = re.compile(r"[^\t\n -~]")
_HIDDEN_CATEGORIES = {"Cc", "Cf", "Co", "Cs", "Zl", "Zp", "Zs"}
# Unicode's other default-ignorable characters, such as fillers, and the blank Braille cell.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\ufff0-\ufff8\U000e0000-\U000e0fff]"
)
_RIGHT_TO_LEFT = {"R", "AL", "AN", "RLE", "RLO", "RLI"}  # Unicode's bidirectional classes
_JOINERS, _EMOJI_STYLE = "\u200c\u200d", "\ufe0f"


def spelled(text: str) -> str:
    """`unspelled` gives the text back exactly, as a mark that was already in it is spelled too."""
    return _UNUSUAL.sub(lambda found: _mark(found[0]) if _is_hidden(found) else found[0], text)


def spelled_line(text: str) -> str:
    """For a name, in which a line break or a tab is as unexpected as any other control."""
    return re.sub("[\t\n]", lambda found: _mark(found[0]), spelled(text))


def unspelled(text: str) -> str:
    return MARK.sub(lambda found: chr(int(found[1], 16)), text)


def isolated(name: str) -> str:
    """Mark a right-to-left name so that it cannot reorder the sentence around it."""
    reorders = any(unicodedata.bidirectional(letter) in _RIGHT_TO_LEFT for letter in name)
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if reorders else name


def _mark(character: str) -> str:
    return f"⟨U+{ord(character):04X}⟩"


def _is_hidden(found: re.Match[str]) -> bool:
    character, text, at = found[0], found.string, found.start()
    before, after = text[max(at - 1, 0) : at], text[at + 1 : at + 2]
    if character == _EMOJI_STYLE:
        return not _is_picture(before)
    if character in _JOINERS:
        joins_pictures = (_is_picture(before) or before == _EMOJI_STYLE) and _is_picture(after)
        return not (joins_pictures or (_takes_joiners(before) and _takes_joiners(after)))
    is_blank = unicodedata.category(character) in _HIDDEN_CATEGORIES or _BLANK.match(character)
    return bool(is_blank or MARK.match(text, at))


def _is_picture(character: str) -> bool:
    return character > "\u2000" and unicodedata.category(character) in ("So", "Sk")


def _takes_joiners(character: str) -> bool:
    """Persian and the scripts of India are spelled with joiners."""
    return "\u0620" <= character <= "\u0dff"
