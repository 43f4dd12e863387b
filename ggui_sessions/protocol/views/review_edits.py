"""Turns what a reviewer typed into a call's arguments. Whatever was not typed stays as it came.

An edit's `typed` holds a text for each field that was changed, by the field's name; null sets the
argument to null, and false leaves it out. Or `typed` is one text: all the arguments, as JSON.
"""

import hashlib
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from ..documents import Json, check_json, dump_json
from ..errors import GguiError, Violation, refuse_violations
from ..rounding import RoundingDetector
from ..wording import mark, worded
from .hidden_characters import unspelled
from .review_fields import ABSENT, Field, fields_of

MAX_DEPTH = 60
_NUMBER = re.compile(r"\+?(-?)(\d*)(\.\d+)?\.?([eE][+-]?\d+)?", re.ASCII)


def with_typed_edits(calls: list[Json], values: Json, standing: Sequence[Json] = ()) -> Json:
    """Put whole `arguments` in place of `typed` and `shown`. The caller checks the decisions.

    `standing` holds the decisions of earlier reviewers, whose edits are what is shown now.
    """
    if not isinstance(decisions := values.get("decisions"), list):
        return values
    edits = {one["id"]: {"arguments": one["arguments"]} for one in standing if "arguments" in one}
    calls = [call | edits.get(call["id"], {}) for call in calls]
    read, violations = [], list[Violation]()
    for at, decision in enumerate(decisions):
        sent = decision if isinstance(decision, dict) else {}
        if call := next((call for call in calls if call["id"] == sent.get("id")), None):
            arguments, problems = _meant(call, sent)
            decision = {key: part for key, part in sent.items() if key not in ("typed", "shown")}
            decision |= {} if arguments is None else {"arguments": arguments}
            place = f"decisions[{at}].arguments"
            violations += [
                Violation(f"{place}.{path}" if path else place, message)
                for path, message in problems.items()
            ]
        read.append(decision)
    refuse_violations(violations, advice="The review is still open.")
    return values | {"decisions": read}


def digest_of(arguments: Json) -> str:
    """A decision repeats this as `shown`, so that it cannot cover an edit that came later."""
    return hashlib.sha256(dump_json(arguments).encode()).hexdigest()[:32]


def _meant(call: Json, sent: Json) -> tuple[Any, dict[str, str]]:
    if sent.get("type") not in ("approve", "edit"):
        return None, {}
    if "shown" in sent and sent["shown"] != digest_of(call["arguments"]):
        return None, {"": mark("were edited by someone else just now. Look at them again")}
    if "arguments" in sent:
        return None, {}
    if sent["type"] == "edit" and "typed" in sent:
        return _edited(call, sent["typed"])
    return call["arguments"] if "shown" in sent else None, {}


def _edited(call: Json, typed: Any) -> tuple[Any, dict[str, str]]:
    """The arguments, and a message for each path at which they could not be read."""
    if isinstance(typed, str):
        try:
            whole = _json(typed)
        except ValueError as error:
            return None, {"": str(error)}
        return whole, {} if isinstance(whole, dict) else {"": mark("must be a JSON object")}
    fields = {field.name: field for field in fields_of(call["arguments"], call.get("schema"))}
    if not isinstance(typed, dict) or typed.keys() - fields.keys():
        return None, {"": "must be typed as JSON text, or as texts by the names of its fields"}
    arguments, problems = deepcopy(call["arguments"]), {}
    for name, entry in typed.items():
        *parents, last = (field := fields[name]).steps
        holder: Any = arguments
        for step in parents:
            holder = holder[step]
        try:
            value = _value(field, entry)
        except ValueError as error:
            problems[field.path] = str(error)
            continue
        if value is not ABSENT:
            holder[last] = value
        elif isinstance(holder, dict):
            holder.pop(last, None)
    return arguments, problems


def _value(field: Field, entry: Any) -> Any:
    if entry is None or entry is False:
        return None if entry is None else ABSENT
    if not isinstance(entry, str):
        raise ValueError("must be typed as text")
    text = entry.replace("\r\n", "\n")  # An HTML form posts every line break as CRLF.
    if text == field.text:
        return field.value
    if text in field.options:
        return field.options[text]
    if field.notation == "text":
        return _checked(unspelled(text.replace("\n", "\r\n") if field.has_crlf else text))
    if field.notation == "lines":
        return _checked([unspelled(line.strip()) for line in text.split("\n") if line.strip()])
    if not text.strip():
        raise ValueError(mark("needs a value"))
    return _number(text) if field.notation == "number" else _json(text)


def _number(text: str) -> Any:
    # A comma is never guessed at: 1,500 is a thousand times more in London than in Berlin.
    plain = unicodedata.normalize("NFKC", text).strip().replace("\N{MINUS SIGN}", "-")
    if not (parts := _NUMBER.fullmatch(plain)) or not re.match(r"[+-]*\.?\d", plain):
        raise ValueError(mark("must be a number with no commas, spaces or units, such as 1234.5"))
    sign, whole, fraction, exponent = parts.groups("")
    return _json(f"{sign}{whole.lstrip('0') or 0}{fraction}{exponent}")


def _json(text: str) -> Any:
    rounding = RoundingDetector()
    try:
        value = json.loads(unspelled(text), parse_float=rounding.read, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise ValueError(
            worded("must be JSON, with text in double quotes: see {text}", text=place)
        ) from None
    except RecursionError:
        raise ValueError("is nested too deeply") from None
    if rounding.warning:
        raise ValueError(mark("has more digits than a decimal number can keep, which is about 15"))
    return _checked(value)


def _object(pairs: list[tuple[str, Any]]) -> Json:
    if twice := [key for key, count in Counter(key for key, _ in pairs).items() if count > 1]:
        raise ValueError(worded("has the key {name} twice", name=json.dumps(twice[0])))
    return dict(pairs)


def _checked(value: Any) -> Any:
    try:
        check_json(value, name="", max_depth=MAX_DEPTH)
    except GguiError as error:
        raise ValueError(error.message.strip(" .")) from None
    return value
