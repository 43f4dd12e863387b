"""Writes the label of a value, once its view is known."""

import re

from ...documents import Json
from ..nodes import Node
from ..spelling import Spellings, label_of
from .units import has_namesake, label_with_unit, split_unit, words_kept

_WORDS = re.compile(r"\w+|[a-z]{2,}(-[a-z]{3,})+")
_FIELD_NAME = re.compile(r"[a-z]+([A-Z][a-z]+)*|[A-Z]{2,5}")
_NUMBER_NAME = re.compile(rf"{_FIELD_NAME.pattern}|[a-z][a-z\d]*(_[a-z]+)+")
MEASURE = re.compile(r"[<>≤≥~+-]? ?\d[\d.,/ -]{0,20}")


def label_for(node: Node, view: Json, spellings: Spellings, *, exact: bool) -> str:
    """A unit or a currency that is shown with the number is left out of its label."""
    keys = node.parent.fields if node.parent and node.parent.schema.is_map else ()
    # Models also declare a map for plain `totals`, whose keys are names such as `customsValue`.
    name = _NUMBER_NAME if node.type == "number" else _FIELD_NAME
    is_data = keys and (exact or not all(map(name.fullmatch, keys)))
    if is_data or not _WORDS.fullmatch(node.key):
        return node.key
    is_measure = view["as"] == "text" and node.type != "number" and not node.title
    if is_measure and node.samples and all(MEASURE.fullmatch(str(one)) for one in node.samples):
        return label_with_unit(node, spellings) or label_of(node.key, spellings)
    words = split_unit(node)[0] if view.get("unit") else node.words
    if view.get("cents") or (view.get("currency") or "").lower() == node.last_word:
        words = node.words[:-1]
    # Without its unit, `roundSeconds` would have the label of the `round` beside it.
    if view.get("unit") and not node.title and words != node.words and has_namesake(node, words):
        return label_with_unit(node, spellings) or label_of(node.key, spellings)
    kept = words_kept(node, words) if words != node.words else None
    return node.title or label_of(node.key, spellings, words=kept or None)
