"""Recognises fractions that people read as percentages, such as a `winRate` of 0.62."""

from ..nodes import SAMPLE_SIZE, Node
from ..words import mentions

CHANCES = "confidence|probability|chance|likelihood"
_SHARES = (
    "(.* )?(?<!per )(share|fraction|proportion|occupancy|utili[sz]ation"
    "|(win|success|pass|completion|attendance|retention|hit|fill|open|response|acceptance|vat)"
    " rate)"
)
# These are often under 1%, so 0.8 may be a percentage already.
_RARE_EVENTS = "(.* )?(conversion|click|click through|churn|bounce|refund) rate"
_FRACTIONS = r"fraction|proportion|0 ?(-|\u2013|to|and|\.\.) ?1(?![\d.])"


def is_fraction(node: Node) -> bool:
    """Whether it lies between 0 and 1, with no bound beside it that would be written otherwise."""
    if not node.samples or not all(0 <= one <= 1 for one in node.samples):
        return False
    beside = node.parent.fields.values() if node.parent else ()
    bounds = (one for one in beside if one.type == "number" and one is not node)
    return not any(
        one.ends_on("threshold|limit|cutoff|target|benchmark|baseline")
        and all(0 <= number <= 1 for number in one.samples)
        for one in bounds
    )


def is_share(node: Node) -> bool:
    if not is_fraction(node) or all(one in (0, 1) for one in node.samples):
        return False
    # A long column that is sorted upwards may pass 1 after the rows that are read.
    if len(node.samples) >= SAMPLE_SIZE and node.samples == sorted(node.samples):
        return False
    if "%" in node.description or mentions("percent(age)?", node.description):
        return False
    if node.named(_RARE_EVENTS):
        is_fine = max(node.samples) < 0.2 and any(round(one, 2) != one for one in node.samples)
        if is_fine:
            return True
    is_declared = node.schema.get("maximum") == 1 or mentions(_FRACTIONS, node.description)
    return node.named(_SHARES) or (node.ends_on("rate") and is_declared)
