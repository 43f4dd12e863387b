"""Recognises id fields by their names, says what each is the id of, and whether to hide it."""

import re

from ..nodes import Node
from ..words import is_one_of, singular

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
# `INV-204`, or words such as `Van 07`.
_REFERENCE = re.compile(r"#?[A-Z]{1,6}[-#/ ][A-Z\d/-]*\d[A-Z\d/-]*|[A-Z][a-z]+ [A-Z\d][\w-]*")
_CAPITAL_CODE = re.compile(r"(?=.*\d)(?=.*[A-Z/-])[A-Z\d][A-Z\d./_-]{1,15}")


def noun_of(field: Node) -> str:
    """What an id is the id of: `selectedTicketIds` gives `ticket`, and a bare `id` nothing."""
    words = [singular(word) for word in field.words if not is_one_of(SELECTED, word)]
    return "".join(words[-2:-1] if is_id(field) else words[-1:])


def is_id(field: Node) -> bool:
    """A `checked` or a `selected` that is true or false is a flag, and names no row."""
    is_named_so = field.ends_on(f"({ID_WORDS})s?") or field.named(SELECTED)
    return is_named_so and field.type != "boolean" and not field.named(_PUBLIC_IDS)


def is_internal(node: Node) -> bool:
    """An id stays out of sight, unless it is a reference that people quote, such as `INV-204`."""
    if not node.named(_INTERNAL_NAMES) or node.named(_PUBLIC_IDS) or node.type == "object":
        return False
    if node.named("(sort )?(order|index|position)"):
        # An `index` with a fraction is a measurement, and not a row's place.
        is_measured = node.named("index") and any(isinstance(one, float) for one in node.samples)
        return node.type == "number" and node.words[0] != "position" and not is_measured
    is_quoted = all(isinstance(one, str) and _REFERENCE.fullmatch(one) for one in node.samples)
    return not (node.samples and is_quoted)


def is_marking(node: Node) -> bool:
    """A short code in capitals, such as `A04` or `B`, is what the thing itself is marked with."""
    row, codes = node.parent, node.samples
    if not (row and node.is_in_list and codes and node.type == "string" and node.never_repeats):
        return False
    is_own = node.named("id") or (is_id(node) and next(iter(row.fields)) == node.key)
    # Beside a name, `P1` and `P2` only count the rows.
    is_telling = max(map(len, codes)) > 2 or not row.field_named("(.* )?(name|title|label)")
    are_letters = all(len(code) == 1 and code.isupper() for code in codes)
    return is_own and (are_letters or (is_telling and all(map(_CAPITAL_CODE.fullmatch, codes))))
