"""Estimates whether validating a value, or reviewing a contract, is certain to be quick."""

import math
import re
from typing import Any

from ..documents import Json, dump_json
from .dialect import FORMAT_LIMITS, IN_PLACE, NUMBER_LIMITS, children, resolve

# A step is one simple keyword on one value. This many take about 20 ms.
_MAX_STEPS = 1_000_000
_CHARACTERS_PER_STEP = 32
# A value is not measured for a schema this light: checking it costs less than parsing it did.
_LIGHT = 4
_MAX_WEIGHT = 2000
_MAX_SCHEMA_CHARACTERS = 32 * 1024
_MAX_CONTRACT_CHARACTERS = 8 * 1024
# A review compiles each schema, and checks each example and default against it.
_COSTLY_TO_REVIEW = re.compile(
    r'"(?:pattern|\$ref|regex|unevaluated|(?:example|default)":[\[{][^\]}])'
)
# The validator compares numbers exactly, which is very slow for huge and tiny ones.
_EXTREME_NUMBER = re.compile(r"(?:e[+-]\d\d+|[:,\[-]\d{19,})(?:[,\]}]|$)")

_KEYWORD_WEIGHTS = {
    **dict.fromkeys(("pattern", "patternProperties"), math.inf),
    **dict.fromkeys(FORMAT_LIMITS, 200),
    "format": 25,
    "multipleOf": 100,
    "uniqueItems": 1000,
}
# Each of these applies to a different part of the value, so only the heaviest counts.
_EXCLUSIVE = {"properties", "additionalProperties", "items", "prefixItems", "additionalItems"}
_ADDED = IN_PLACE | {"contains", "propertyNames", "unevaluatedItems", "unevaluatedProperties"}


def weight_of(schema: Json) -> float:
    """The most steps for each part of a value. It is infinite if it is large or cannot be known."""
    text = dump_json(schema)
    if len(text) > _MAX_SCHEMA_CHARACTERS or _EXTREME_NUMBER.search(text):
        return math.inf
    targets: dict[str, float] = {}

    def weigh(node: Any) -> float:
        if not isinstance(node, dict):
            return 1
        weight = _own_weight(node) + sum(weigh(child) for _, child in children(node, _ADDED))
        if reference := node.get("$ref"):
            if reference not in targets:
                targets[reference] = math.inf  # A recursive schema finds this.
                targets[reference] = weigh(resolve(schema, reference))
            weight += targets[reference]
        weight += max((weigh(child) - 1 for _, child in children(node, _EXCLUSIVE)), default=0)
        return weight * (4 if "unevaluatedProperties" in node or "unevaluatedItems" in node else 1)

    try:
        weight = weigh(schema)
    except RecursionError:
        return math.inf
    return weight if weight <= _MAX_WEIGHT else math.inf


def is_quick(weight: float, value: Any) -> bool:
    if weight <= _LIGHT or weight == math.inf:
        return weight <= _LIGHT
    text = dump_json(value)
    parts = 1 + sum(map(text.count, ",[{")) + len(text) / _CHARACTERS_PER_STEP
    return weight * parts <= _MAX_STEPS and not _EXTREME_NUMBER.search(text)


def is_quick_to_review(contract_text: str) -> bool:
    is_short = len(contract_text) <= _MAX_CONTRACT_CHARACTERS
    return is_short and not _COSTLY_TO_REVIEW.search(contract_text)


def _own_weight(node: Json) -> float:
    if node.get("format") == "regex":
        return math.inf
    weight: float = 1 + sum(_KEYWORD_WEIGHTS.get(keyword, 0) for keyword in node)
    limits = [node[keyword] for keyword in NUMBER_LIMITS if keyword in node]
    weight += sum(_LIGHT if isinstance(limit, int) else 75 for limit in limits)
    # The validator hashes strings. It compares other options one by one, and numbers slowly.
    options = [*node.get("enum", ()), *([node["const"]] if "const" in node else ())]
    if not all(isinstance(option, str) for option in options):
        weight += sum(50 if isinstance(one, float) else 5 * len(dump_json(one)) for one in options)
    lists = [node.get(word, ()) for word in ("properties", "required")]
    needs = [node[word] for word in ("dependencies", "dependentRequired") if word in node]
    return weight + sum(map(len, lists)) / 32 + sum(len(dump_json(names)) / 4 for names in needs)
