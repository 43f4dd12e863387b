"""Parses a received action into its declared types, and words the refusal if they reject it.

`ReceivedAction` is the base of `Action`, `BlockingAction` and `LocalAction`, which send answers.
"""

import logging
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Literal

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.results import ActionEvent

from .contracts import Contract, plain_message
from .errors import ContractError
from .transport import Transport

logger = logging.getLogger("ggui_sessions.client")

UNREADABLE = "The agent could not read this."
# A refusal must stay within the server's size limit, even if a validator quotes the input.
MAX_ERRORS, MAX_TEXT_LENGTH = 20, 500

FieldMessages = Mapping[str, str | Sequence[str]]


class ReceivedAction:
    """One thing that a person did. `id` stays the same when it is delivered again.

    `ref` is the agent's own name for the card, and `subject` names the person, if they are known.
    """

    def __init__(
        self, event: ActionEvent, contract: Contract, transport: Transport | None = None
    ) -> None:
        self.event, self._contract, self._transport = event, contract, transport
        self.id, self.name, self.ref = event.id, event.intent, event.ref
        self.subject = event.actor.subject
        self.redelivered = bool(event.redelivered)

    def __repr__(self) -> str:
        return f"<Action {self.name} {self.id}>"

    @cached_property
    def data(self) -> Any:
        """The payload, as its type if the contract gave one."""
        return self._contract._read_data(self.name, self.event.action_data, self._transport)

    @cached_property
    def context(self) -> Any:
        """The card's context when the person acted, as its model if the contract gave one."""
        return self._contract._read_context(self.event.ui_context)

    def _answer(
        self,
        outcome: Literal["done", "refused"],
        message: str | None,
        fields: FieldMessages | None = None,
    ) -> Json:
        by_path = {
            path: list(text) if isinstance(text, list | tuple) else text
            for path, text in (fields or {}).items()
        }
        return {"id": self.id, "outcome": outcome, "message": message, "fields": by_path or None}

    def _refusal_if_unreadable(self) -> Json | None:
        """Return the arguments for `refuse`, if a type rejects what the JSON Schema accepted."""
        if self.name not in self._contract.document.get("actionSpec", {}):
            return None  # It is a gate's answer, or comes from a card with another contract.
        for part, sent in ("data", self.event.action_data), ("context", self.event.ui_context):
            try:
                getattr(self, part)
            except Exception as error:  # A validator may raise anything.
                faults = error.__cause__ if isinstance(error, ContractError) else None
                if not isinstance(faults, ValidationError):
                    logger.exception("Refused %r, because a validator failed.", self)
                    return {"message": UNREADABLE}
                logger.warning("Refused %r. %s", self, error)
                return _refusal(faults, sent, at_fields=part == "data")
        return None


def _refusal(error: ValidationError, sent: Any, *, at_fields: bool) -> Json:
    fields: dict[str, str] = {}
    for fault in error.errors()[:MAX_ERRORS]:
        text = plain_message(fault)[:MAX_TEXT_LENGTH].rstrip(".")
        fields.setdefault(_path(fault, sent)[:MAX_TEXT_LENGTH], f"{text[:1].upper()}{text[1:]}.")
    # Every branch of a union reports an error. Keep the deepest, which is the intended branch's.
    fields = {
        path: text
        for path, text in fields.items()
        if not any(other.startswith((f"{path}.", f"{path}[")) for other in fields)
    }
    general = [fields.pop("")] if "" in fields else []
    if at_fields:
        return {"message": next(iter(general), None), "fields": fields}
    # The context is not in the action's form, so its errors cannot be shown at a field.
    return {"message": " ".join(general + [f"{path}: {text}" for path, text in fields.items()])}


def _path(fault: ErrorDetails, value: Any) -> str:
    """Return the error's path in the data, without the union branch names that Pydantic adds."""
    path, steps = "", fault["loc"]
    for position, step in enumerate(steps, start=1):
        is_absent_key = fault["type"] == "missing" and position == len(steps)
        if isinstance(value, list) and isinstance(step, int) and step < len(value):
            path, value = f"{path}[{step}]", value[step]
        elif isinstance(value, dict) and (step in value or is_absent_key):
            path, value = f"{path}.{step}", value.get(step)
    return path.removeprefix(".")
