"""Recognises id fields by their names, says what each is the id of, and whether to hide it."""

import re
from collections.abc import Iterable

from ..nodes import Node
from ..words import is_one_of, mentions, singular

ID_WORDS = "id|uuid|guid|pk"
# Names of things that identify a row as an id does, and that people read as well.
CODES = "symbol|ticker|isbn|identifier|(.* )?(code|number|no|num|ref|reference)|.* (key|tag)"
# A name tells things apart only within one of these.
SCOPES = "namespace|cluster|schema|database|repo|repository|bucket|registry|tenant|workspace"
NOT_A_KEY = "phone|mobile|telephone|fax|postal|post|zip|line|page|verification|security|api"
SELECTED = "selected|selection|chosen|checked|picked"
_INTERNAL_NAMES = (
    f"(.* )?({ID_WORDS})s?|slug|etag|cursor|next cursor|typename|(sort )?(order|index|position)"
)
# These ids are facts about a person or a company, and not pointers to a record.
_PUBLIC_IDS = "(tax|vat|national|passport|government|employee|student|member|apple|caller) id"
# A number, a token that starts in lower case (`t1`, `cus_N8f`), a hash or a long opaque text.
_MADE_FOR_A_PROGRAM = re.compile(r"-?\d+|[a-z_]\S*|[\da-f]{7,}|[^\W_]{15,}|\S{25,}")
_SHORT_NUMBER = re.compile(r"\d{1,6}", re.ASCII)
_SHORT_CODE = re.compile(r"[\w-]{0,12}\d[a-z]?", re.ASCII)


def noun_of(field: Node) -> str:
    """What an id is the id of: `selectedTicketIds` gives `ticket`, and a bare `id` nothing."""
    words = [singular(word) for word in field.words if not is_one_of(SELECTED, word)]
    return "".join(words[-2:-1] if is_id(field) else words[-1:])


def is_id(field: Node) -> bool:
    """A `checked` or a `selected` that is true or false is a flag, and names no row."""
    is_named_so = field.ends_on(f"({ID_WORDS})s?") or field.named(SELECTED)
    return is_named_so and field.type != "boolean" and not field.named(_PUBLIC_IDS)


def holds_names(node: Node) -> bool:
    """The `campers` of a cabin may be listed by name, and no `camperId` takes a name."""
    return node.item.type == "string" and any(" " in text for text in node.item.samples)


def is_internal(node: Node) -> bool:
    """An id stays out of sight if it looks made for a program. People say `INV-204` or `Van 7`."""
    if not node.named(_INTERNAL_NAMES) or node.named(_PUBLIC_IDS) or node.type == "object":
        return False
    if node.named("(sort )?(order|index|position)"):
        # An `index` with a fraction is a measurement, and not a row's place.
        is_measured = node.named("index") and any(isinstance(one, float) for one in node.samples)
        return node.type == "number" and node.words[0] != "position" and not is_measured
    if not node.samples or not node.ends_on(f"({ID_WORDS})s?"):
        return True
    # Among references such as `INV-204`, one that has only digits is a reference too.
    ids = [one for one in node.samples if not (isinstance(one, str) and one.isdecimal())]
    return not ids or any(
        not isinstance(one, str) or _MADE_FOR_A_PROGRAM.fullmatch(one) for one in ids
    )


def is_mentioned(ids: Node, nouns: Iterable[str], sentences: str) -> bool:
    """Whether the card speaks of a row by its id. A small or round number needs its noun."""
    called = "|".join(["no\\.", *(f"{noun}s?" for noun in nouns if noun.isalpha())])
    codes = [one for one in map(str, ids.samples) if _SHORT_CODE.fullmatch(one)]
    # Searching a long text for each of many patterns is slow, and most codes are nowhere in it.
    said = sentences.lower()
    codes = [one for one in codes if one.lower() in said]
    telling = [one for one in codes if not one.isdecimal() or (int(one) > 100 and int(one) % 10)]
    before = [rf"(?:{called}) #?(?:{'|'.join(codes)})"] if codes else []
    bare = [rf"(?<![.,:/$£€-]){one}" for one in telling]
    return bool(codes) and mentions(rf"(?:{'|'.join(before + bare)})(?![.,:/-]\d|%)", sentences)


def is_painted_on(ids: Node) -> bool:
    """Trams 203, 217 and 209 have those numbers on them, while a program counts up in ones."""
    if len(ids.samples) < 2 or not all(_SHORT_NUMBER.fullmatch(str(one)) for one in ids.samples):
        return False
    numbers = sorted(map(int, ids.samples))
    is_counted = numbers[-1] - numbers[0] < 2 * len(numbers)
    return ids.never_repeats and not (is_counted and (numbers[0] % 100 < 2 or numbers[0] < 10))


def is_repeat(node: Node) -> bool:
    """A row's `id` that is its name over again says nothing more."""
    name = node.parent.field_named("name|title") if node.parent and node.named("id") else None
    return bool(name and node.samples and name.samples == node.samples)
