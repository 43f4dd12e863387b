"""Puts the interrupts of a LangChain agent or a LangGraph graph before a person."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, Unpack, overload

from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_function
from langgraph.types import Command, Interrupt
from pydantic_core import to_jsonable_python

from ggui_sessions.protocol.documents import Json

from ..answers import Decision
from ..errors import RejectedError
from ..gates import Gate
from ..reviewing import Options, Reviewing, ref_of

_DEFAULT_DESCRIPTION = "Tool execution requires approval"
_DECISION_MODELS = ("ApproveDecision", "EditDecision", "RejectDecision", "RespondDecision")
_MAX_TITLE = 200


@overload
async def review_interrupts(
    interrupts: Iterable[Interrupt[Any]],
    *,
    tools: Sequence[BaseTool] = (),
    wait: Literal[True] = True,
    **options: Unpack[Options],
) -> Command[Any]: ...
@overload
async def review_interrupts(
    interrupts: Iterable[Interrupt[Any]],
    *,
    tools: Sequence[BaseTool] = (),
    wait: bool,
    **options: Unpack[Options],
) -> Command[Any] | None: ...
async def review_interrupts(
    interrupts: Iterable[Interrupt[Any]],
    *,
    tools: Sequence[BaseTool] = (),
    wait: bool = True,
    **options: Unpack[Options],
) -> Command[Any] | None:
    """Return the `Command` that resumes the run. With `wait=False`, None if answers are missing.

    All the tool calls share one review, and any other interrupt gets a gate of its own.
    Batched interrupts carry no schemas, so give `tools` if edits should be checked against them.
    """
    # Parallel interrupts come in any order, and another process must ask the same question.
    paused = sorted(interrupts, key=lambda interrupt: interrupt.id)
    if not paused:
        raise ValueError("The run has no interrupts, so there is nothing to review.")
    schemas = {tool.name: convert_to_openai_function(tool)["parameters"] for tool in tools}
    calls_of = {one.id: _calls(one, schemas) for one in paused}
    calls = [call for found in calls_of.values() for call in found]
    async with Reviewing(options) as reviewing:
        gates = {one.id: await _ask(reviewing, one) for one in paused if not calls_of[one.id]}
        reviews = [await reviewing.review(calls, ref_of(calls))._open()] if calls else []
        if not await reviewing.all_answered([*reviews, *gates.values()], wait=wait):
            return None
        resume = {id: await _value(gate) for id, gate in gates.items()}
        decided = {d.id: d for review in reviews for d in await review.decisions(claim=True)}
    for one in paused:
        if answers := [_decision(call, decided[call["id"]]) for call in calls_of[one.id]]:
            resume[one.id] = {"decisions": answers} if _is_batch(one.value) else answers[0]
    return Command(resume=resume)


def _is_batch(value: Any) -> bool:
    return isinstance(value, Mapping) and {"action_requests", "review_configs"} <= value.keys()


def _calls(interrupt: Interrupt[Any], schemas: Json) -> list[Json]:
    value = interrupt.value
    if _is_batch(value):
        pairs = zip(value["action_requests"], value["review_configs"], strict=True)
        found = [
            (request, config["allowed_decisions"], schemas.get(request["name"]))
            for request, config in pairs
        ]
    elif isinstance(value, Mapping) and value.get("type") == "tool_approval":
        found = [(value, *_read_response_schema(interrupt.response_schema))]
    else:
        return []
    return [
        {
            "id": f"{interrupt.id}-{index}",
            "name": request["name"],
            "arguments": request["args"],
            "schema": schema,
            "description": _description(request),
            "allowed": allowed,
        }
        for index, (request, allowed, schema) in enumerate(found)
    ]


def _description(request: Mapping[str, Any]) -> str:
    """The middleware's default text only repeats the call, which the card shows better."""
    text: str = request.get("description", "").partition(f"\n\nTool: {request['name']}\nArgs: ")[0]
    return "" if text == _DEFAULT_DESCRIPTION else text


def _read_response_schema(schema: Any) -> tuple[list[str], Json | None]:
    """The decisions that a per-call interrupt takes, and the schema of its tool's arguments."""
    definitions = dict(schema.get("$defs", {}))
    mapping = schema.get("discriminator", {}).get("mapping")
    allowed = list(mapping or [schema["properties"]["type"]["const"]])
    if not (edited := definitions.pop("EditedAction", None)):
        return allowed, None
    arguments = edited["properties"]["args"]
    if "$ref" in arguments:
        arguments = definitions[arguments["$ref"].rpartition("/")[2]]
    used = {name: one for name, one in definitions.items() if name not in _DECISION_MODELS}
    return allowed, {"$defs": used} | arguments


def _decision(call: Json, decision: Decision) -> Json:
    if decision.type == "edit":
        return {"type": "edit", "edited_action": {"name": call["name"], "args": decision.arguments}}
    if decision.type == "approve":
        return {"type": "approve"}
    if decision.type not in call["allowed"]:  # A timeout rejects any call.
        if "respond" not in call["allowed"]:
            raise RejectedError(decision.explanation)
        return {"type": "respond", "message": decision.explanation}
    return {"type": decision.type} | ({"message": decision.message} if decision.message else {})


async def _ask(reviewing: Reviewing, interrupt: Interrupt[Any]) -> Gate[Any]:
    """With no schema it asks for a permission: `if interrupt(...)` would take "no" as a yes."""
    title, details = _wording(to_jsonable_python(interrupt.value, serialize_unknown=True))
    schema = interrupt.response_schema
    schema = None if schema == {"type": "boolean"} else schema
    terms = reviewing.terms(ref_of(interrupt.id, title, details, schema))
    terms["body"] = f"{terms.get('body', '')}\n\n{details}".strip()
    terms.setdefault("timeout_seconds", 0)
    kind: Literal["permission", "ask_user"] = "permission" if schema is None else "ask_user"
    return await reviewing.client.open_gate(kind, title, schema, **terms)


def _wording(value: Any) -> tuple[str, str]:
    """A title, and the rest of the interrupt's value as Markdown code."""
    title, rest = "May the agent go on?", value
    if _fits_title(value):
        return value, ""
    if isinstance(value, dict):
        keys = [key for key in ("question", "message", "title") if _fits_title(value.get(key))]
        if keys:
            title, rest = value[keys[0]], {k: v for k, v in value.items() if k != keys[0]}
    if rest in (None, {}):
        return title, ""
    text = (
        rest
        if isinstance(rest, str)
        else json.dumps(rest, indent=2, ensure_ascii=False, sort_keys=True)
    )
    return title, "Details:\n\n" + "\n".join(f"    {line}" for line in text.splitlines())


def _fits_title(value: Any) -> bool:
    return isinstance(value, str) and bool(value.strip()) and len(value) <= _MAX_TITLE


async def _value(gate: Gate[Any]) -> Any:
    answer = await gate.answer()
    if gate._schema is None:
        return bool(answer)
    if not answer:
        raise RejectedError(f"The run cannot go on: its question closed as {answer.action}.")
    return answer.value
