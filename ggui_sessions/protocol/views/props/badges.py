"""Chooses which values are drawn as badges, and which of them keep the colour of their word."""

import re
from collections.abc import Iterable

from ...documents import Json
from ..nodes import Node
from ..spelling import label_of
from ..words import is_one_of, key_of, tone_of, value_label, words_of

LONGEST_BADGE = 24
STATUSES = "(.* )?(status|state|priority|severity|level|stage|risk|health|urgency)|tag|category"
CONSTANT = re.compile(r"[a-z]+(_[a-z]+)+|[A-Z]+(_[A-Z]+)+")
_KINDS = "type|kind|mode|method|reason|cause|category|result|outcome|resolution|disposition"
_VERDICTS = "result|outcome|verdict|decision|attendance|availability|impact|flag"
# A `condition` may be a diagnosis, so these are verdicts only if their words repeat.
_LIKELY_VERDICTS = "assessment|match|condition|compliance|judge?ment|evaluation|rating|rag"
# One of these makes a verdict of any column, which `late`, `red` or `alarm` would not.
_BAD_VERDICTS = (
    r"(\w+ )?(fail(s|ed)?|exceed(s|ed)|breached|overdue|expired|rejected|damaged|faulty|critical"
    r"|unsafe|mismatch|non compliant)"
    "|(exceeds|out of|over|above) (limit|spec|range|tolerance|stock)"
)
_MOST_VERDICTS = 6
# These are bad news as a flag, though they are no statuses.
_PROBLEMS = "over|cancell?ed|flagged|abnormal|missing|rush|conflicts|clashes|overweight"
_TESTS = "(is )?(pass|ok|healthy|legal|safe|balanced|meets( .*)?)|(.* )?(passed|valid|compliant)"
_TESTS += "|(with)?in (limits?|spec|range|tolerance)"
# A No to one of these is no cause for concern.
_MERE_STATES = "done|complete|completed|finished|active|live|online|available|free|vacant|won"


def badge_view(node: Node) -> Json:
    """`options` gives the order in which a table sorts, and `labels` the names of bare codes."""
    options = node.schema.options[:200]
    values = [value for value, _ in options]
    labels = {key_of(value): name for value, name in options if name != value_label(value)}
    if not options and node.type == "string" and are_constants(node):
        spelt = {one: label_of(one.lower()) for one in node.samples if is_one_of("[A-Z_]{4,}", one)}
        labels = {one: name for one, name in spelt.items() if name != value_label(one)}
    view: Json = {"as": "badge", "options": values, "labels": labels}
    if node.type == "boolean":
        view["tones"] = _tones_of_flag(node)
    # The `late` of `early|late|night` is no warning.
    elif not (node.named(STATUSES) or _is_named_as_verdict(node) or _are_statuses(values)):
        view["tones"] = {value: "neutral" for value in values if tone_of(value)}
    elif not node.has_word("priority|severity|risk|urgency|impact"):
        view["tones"] = _tones_among(node, [*map(key_of, values or node.samples)])
    return {key: value for key, value in view.items() if value}


def is_badge(node: Node) -> bool:
    """Whether texts that have no enum are statuses, by their field's name or by their words."""
    texts: list[str] = node.samples
    is_verdict = _is_named_as_verdict(node) and any(map(tone_of, texts))
    is_plainly_one = not node.never_repeats and _are_statuses(texts)
    is_status = node.named(STATUSES) or is_verdict or is_plainly_one
    return is_status and max(map(len, texts)) <= LONGEST_BADGE


def are_constants(node: Node) -> bool:
    """A `type` such as `yellow_card` is one of a program's constants, which a badge spells out."""
    are_short = all(len(one) <= LONGEST_BADGE and " " not in one for one in node.samples)
    return node.ends_on(_KINDS) and are_short and any(map(CONSTANT.fullmatch, node.samples))


def _is_named_as_verdict(node: Node) -> bool:
    is_closed = bool(node.schema.options) or not node.never_repeats
    return node.ends_on(_VERDICTS) or (is_closed and node.ends_on(_LIKELY_VERDICTS))


def _tones_of_flag(flag: Node) -> Json:
    """A Yes is read as its field's name would be: `paid` is good news, and `fragile` is neither."""
    if flag.named(_TESTS):
        return {"false": "error"}
    tone = "error" if flag.has_word(_PROBLEMS) else tone_of(flag.name.removeprefix("is "))
    if tone == "success":
        return {} if flag.ends_on(_MERE_STATES) else {"false": "warning"}
    return {"true": tone or "info"}


def _are_statuses(values: Iterable[object]) -> bool:
    texts = set(map(key_of, values))
    has_verdict = any(is_one_of(_BAD_VERDICTS, " ".join(words_of(one))) for one in texts)
    are_toned = 2 * sum(bool(tone_of(one)) for one in texts) > len(texts)
    return are_toned or (has_verdict and len(texts) <= _MOST_VERDICTS)


def _tones_among(node: Node, texts: list[str]) -> Json:
    """The tones of words whose meaning depends on the other statuses."""
    words = {one.lower() for one in texts}
    # Beside "OK", "Low" means too low. Beside "Medium" it is only the start of a scale.
    is_short = "success" in map(tone_of, texts) or node.ends_on("flag|status")
    is_short = is_short or bool(words & {"normal", "critical", "empty"} and "high" not in words)
    is_short = is_short or ("normal" in words and node.ends_on("result|level"))
    is_praise = node.has_word("rating|grade|judge?ment|performance|assessment|evaluation") or bool(
        words & {"good", "excellent", "satisfactory", "inadequate", "poor"}
    )
    tones = {
        "low": is_short and not words & {"medium", "moderate"} and "warning",
        "up": node.named(STATUSES) and "success",
        "yes": "no" in words and node.ends_on("reply|response|rsvp") and "success",
        "hot": "ok" in words and "warning",
        "outstanding": "success" if is_praise else "warning",
    }
    return {one: tone for one in texts if (tone := tones.get(one.lower()))}
