"""`HintReader` checks the parts of an agent's `view` argument, and collects the mistakes.

Each mistake has its path and the valid choices, and all are raised as one error.
"""

from collections.abc import Collection
from typing import Any

from ...contracts import Contract
from ...contracts.wording import clip, nearest, quote
from ...documents import Json
from ...errors import Code, GguiError, Violation
from ..card import card_data
from ..nodes import Node

MAX_FAULTS = 10
MAX_CHOICES = 40
_TYPE_NAMES = {
    str: "a text",
    float: "a number",
    bool: "true or false",
    dict: "an object",
    list: "a list",
}


class HintReader:
    def __init__(self, contract: Contract, props: Json) -> None:
        self.contract = contract
        self.card = card_data("", contract, props, {})
        self.faults: list[Violation] = []

    def entry(self, path: str, given: Any, views: Collection[str]) -> Json:
        """A bare name is short for `{"as": name}`."""
        hint = dict(given) if isinstance(given, dict) else {"as": given}
        if isinstance(name := hint.get("as"), str):
            hint["as"] = name.strip().lower()
        place = f"{path}.as" if isinstance(given, dict) else path
        is_sound = name is None or self.is_among(place, hint["as"], views)
        return hint if is_sound else {"as": "hidden"}

    def options(self, path: str, hint: Json, allowed: dict[str, Any]) -> Json:
        """The options that are known and sound. `allowed` gives each one's type, or its choices."""
        chosen = [key for key in hint if isinstance(allowed.get(key), tuple)]
        folded = {key: hint[key].strip().lower() for key in chosen if isinstance(hint[key], str)}
        return {
            key: value
            for key, value in (hint | folded).items()
            if value is not None
            and self.is_among(place := f"{path}.{clip(key)}", key, allowed)
            and self._fits(place, value, allowed[key])
        }

    def labels(self, path: str, labels: Any) -> Json:
        if isinstance(labels, dict) and all(isinstance(one, str) for one in labels.values()):
            return labels
        self.fault(path, "must be an object of texts")
        return {}

    def has_field(self, path: str, holder: Node, name: Any, note: str = "") -> bool:
        """An open object that has no values yet may get any field later."""
        is_open = not holder.fields and holder.parent is not None
        if isinstance(name, str) and (is_open or holder.at(name)):
            return True
        return self.is_among(path, name, holder.fields, note)

    def is_among(self, path: str, name: Any, choices: Collection[Any], note: str = "") -> bool:
        if type(name) in (str, int) and name in choices:
            return True
        names = [str(choice) for choice in choices]
        meant = nearest(str(name), names)
        guess = f" Did you mean {clip(meant)}?" if meant else ""
        known = ", ".join(map(clip, names[:MAX_CHOICES]))
        advice = f"Choose from: {known}" if names else "The card has none to choose from."
        self.fault(path, f"{quote(name)} is not known here.{guess}{note} {advice}")
        return False

    def fault(self, path: str, message: str) -> None:
        self.faults.append(Violation(path, message))

    def refuse_faults(self) -> None:
        if faults := self.faults[:MAX_FAULTS]:
            advice = "Nothing was changed. Correct it, or leave it out."
            message = "\n".join(["The view is wrong:", *map(str, faults), advice])
            raise GguiError(Code.INVALID_ARGUMENTS, message, violations=faults)

    def _fits(self, path: str, value: Any, wanted: Any) -> bool:
        if not isinstance(wanted, type):
            return self.is_among(path, value, wanted)
        if isinstance(value, int | float if wanted is float else wanted):
            return True
        self.fault(path, f"must be {_TYPE_NAMES[wanted]}")
        return False
