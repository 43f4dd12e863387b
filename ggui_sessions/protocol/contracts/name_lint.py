"""Checks the names in a contract: none is retired, reserved or used twice, and tools are declared.

These are the `retired` and `references` phases of a contract's review.
"""

from collections.abc import Iterator
from itertools import islice

from ..documents import Json
from .findings import MAX_FINDINGS, Finding, error, warning
from .specs import ENTRY_PATHS, PLACEMENT_RULE, entries
from .wording import comma_list, quote, undeclared

# A card sends every context slot each time that one changes, so their number is limited.
MAX_SLOTS = 50

_RETIRED = {
    "libraries": "Remove it: a card imports no outside code.",
    "dispatch": "Declare gestures in actionSpec, with nextStep for the tool to call.",
    "wiredTools": "Declare tools in agentCapabilities.tools.",
    "clientTools": "Remove it: a card calls no tools.",
    "broadcast": "Declare live channels in streamSpec.",
    "capabilities": "Declare tools in agentCapabilities.tools.",
}
_ON_EVERY_OBJECT = ("__proto__", "constructor", "prototype")
_TOOLS = ENTRY_PATHS["agentCapabilities"]


def retired_findings(document: Json) -> Iterator[Finding]:
    for key, fix in _RETIRED.items():
        if key in document:
            yield error("CTR_RETIRED_FIELD", (key,), f"{key} is no longer a contract key. {fix}")


def name_findings(document: Json) -> Iterator[Finding]:
    yield from _duplicate_names(document)
    yield from _slots(document)
    if gadgets := document.get("clientCapabilities", {}).get("gadgets"):
        message = (
            f"This server runs no gadgets, so {comma_list(gadgets)} is not loaded. The built-in "
            "card draws the data, with its own map, chart and calendar views."
        )
        yield warning("CTR_GADGET_UNSUPPORTED", ("clientCapabilities", "gadgets"), message)
    yield from _sources(document)
    yield from islice(_tool_warnings(document), MAX_FINDINGS + 1)


def _duplicate_names(document: Json) -> Iterator[Finding]:
    first: dict[str, str] = {}
    for spec in ("actionSpec", "streamSpec", "contextSpec"):
        for name in entries(document, spec):
            if name.startswith("_ggui:"):
                message = "The prefix _ggui: belongs to the server. Choose another name."
                yield error("CTR_RESERVED_NAME", (spec, name), message)
            if first.setdefault(name, spec) != spec:
                message = f"{spec} has this name too. Rename one, or keep one. {PLACEMENT_RULE}"
                yield error("CTR_DUP_NAME", (first[name], name), message)


def _slots(document: Json) -> Iterator[Finding]:
    slots = entries(document, "contextSpec")
    if len(slots) > MAX_SLOTS:
        message = f"{len(slots)} slots are over the limit of {MAX_SLOTS}. Group some in an object."
        yield error("CTR_TOO_MANY_SLOTS", ("contextSpec",), message)
    for name in slots:
        path = ("contextSpec", name)
        if name in _ON_EVERY_OBJECT:
            message = f"JavaScript reserves {name} on every object. Choose another name."
            yield error("CTR_RESERVED_NAME", path, message)
        elif not name.replace("$", "_").isidentifier() and not name.startswith("_ggui:"):
            message = "A slot's name must be an identifier. Use letters, digits and _: draftText."
            yield error("CTR_SLOT_NAME", path, message)
        if name in entries(document, "propsSpec"):
            message = "A prop has this name too. Rename one: the agent sets props, the card slots."
            yield error("CTR_DUP_NAME", path, message)


def _sources(document: Json) -> Iterator[Finding]:
    tools = entries(document, "agentCapabilities")
    for name, tool in _feeding_tools(document).items():
        path = ("streamSpec", name, "source", "tool")
        if tool in tools:
            message = "This server calls no tools. Call it yourself and deliver with ggui_emit."
            yield warning("LINT_STREAM_SOURCE", path, message)
        else:
            yield error("CTR_REF_STREAM_SOURCE", path, _unknown_tool(tool, tools, "source"))


def _tool_warnings(document: Json) -> Iterator[Finding]:
    tools = entries(document, "agentCapabilities")
    used = set(_feeding_tools(document).values())
    for name, action in entries(document, "actionSpec").items():
        used.add(tool := action.get("nextStep"))
        if tool and tool not in tools:
            path = ("actionSpec", name, "nextStep")
            yield warning("CTR_REF_NEXT_STEP", path, _unknown_tool(tool, tools, "nextStep"))
    for name in tools:
        if name not in used:
            message = "Nothing refers to this tool. Name it in an action's nextStep, or remove it."
            yield warning("LINT_ORPHAN_AGENT_TOOL", (*_TOOLS, name), message)


def _feeding_tools(document: Json) -> dict[str, str]:
    channels = entries(document, "streamSpec").items()
    return {name: channel["source"]["tool"] for name, channel in channels if "source" in channel}


def _unknown_tool(name: str, tools: Json, key: str) -> str:
    fix = f"Add it to agentCapabilities.tools, or remove {key}."
    return f"{fix} The tool {quote(name)} {undeclared(name, tools)}."
