"""The generated parts of docs/reference, each read from the code that it describes."""

import argparse
import ast
import inspect
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from django.core.management import BaseCommand, get_commands, load_command_class

from docs.scripts.client_api import client_api
from ggui_sessions.conf import Settings
from ggui_sessions.http.statuses import status_of
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.views.hints.props import SCALAR_VIEWS
from ggui_sessions.protocol.views.props.lists import LIST_VIEWS
from ggui_sessions.tools import TOOLS

TYPE_NAMES = {
    bool: "true or false",
    dict: "an object",
    float: "a number",
    int: "a whole number",
    list: "a list",
    object: "",
    str: "text",
}


def tools() -> Iterator[str]:
    for tool in TOOLS.values():
        yield f"\n## {tool.name}\n"
        for paragraph in tool.description.splitlines():
            yield f"```json\n{paragraph}\n```\n" if paragraph.startswith("{") else f"{paragraph}\n"
        yield "| Argument | Type | |\n|---|---|---|"
        for name, schema in tool.input_schema["properties"].items():
            label = _marked(name, tool.input_schema)
            yield f"| `{label}` | {_type(schema)} | {schema.get('description', '')} |"
        returned = (_marked(name, tool.output_schema) for name in tool.output_schema["properties"])
        yield f"\nReturns `{'`, `'.join(returned)}`."


def settings() -> Iterator[str]:
    yield "\n| Name | Default | |\n|---|---|---|"
    for name, field in Settings.model_fields.items():
        yield f"| `{name}` | {_default(name, field.default)} | {field.description} |"


def commands() -> Iterator[str]:
    djangos = {action.dest for action in BaseCommand().create_parser("", "")._actions}
    for name, app in sorted(get_commands().items()):
        if not app.startswith("ggui_sessions"):
            continue
        parser = load_command_class(app, name).create_parser("ggui-sessions", name)
        yield f"\n## {name}\n\n{parser.description}"
        if own := [action for action in parser._actions if action.dest not in djangos]:
            yield "\n| Argument | Default | |\n|---|---|---|"
            yield from map(_argument, own)


def errors() -> Iterator[str]:
    yield "\n| Code | HTTP status | Cause |\n|---|---|---|"
    body = next(ast.iter_child_nodes(ast.parse(inspect.getsource(Code))))
    causes = {
        ast.unparse(member.targets[0]): ast.literal_eval(docstring.value)
        for member, docstring in pairwise(ast.iter_child_nodes(body))
        if isinstance(member, ast.Assign) and isinstance(docstring, ast.Expr)
    }
    for code in Code:
        yield f"| `{code}` | {status_of(GguiError(code, ''))} | {causes[code.name]} |"


def view_options() -> Iterator[str]:
    yield "\n## Lists\n\n| View | Roles | Other options | In a terminal |\n|---|---|---|---|"
    for name, view in LIST_VIEWS.items():
        roles = (f"**`{role}`**" if role in view.needs else f"`{role}`" for role in view.roles)
        yield f"| `{name}` | {', '.join(roles)} | {_options(view.settings)} | {view.terminal} |"
    yield "\n## Single values\n\n| View | Options |\n|---|---|"
    for name, options in SCALAR_VIEWS.items():
        yield f"| `{name}` | {_options(options)} |"


def _argument(action: argparse.Action) -> str:
    value = "" if action.nargs == 0 else str(action.metavar or action.dest.upper())
    more = "…" if action.nargs in ("*", "+") else ""
    usage = " ".join([*action.option_strings[-1:], value + more]).strip()
    default = f"`{action.default}`" if action.default else ""
    if action.required and action.nargs != "*":
        default = "required"
    choices = f"one of {_choices(action.choices)}" if action.choices else ""
    return f"| `{usage}` | {default} | {'; '.join(filter(None, [action.help, choices]))} |"


def _options(options: dict[str, Any]) -> str:
    takes = {
        name: TYPE_NAMES[k] if isinstance(k, type) else _choices(k) for name, k in options.items()
    }
    return ", ".join(f"`{name}` ({what})" if what else f"`{name}`" for name, what in takes.items())


def _choices(values: Any) -> str:
    if isinstance(values, range):
        return f"{values[0]} to {values[-1]}"
    return ", ".join(f"`{value}`" for value in values)


def _marked(name: str, schema: dict[str, Any]) -> str:
    return name if name in schema.get("required", ()) else f"{name}?"


def _type(schema: dict[str, Any]) -> str:
    if "enum" in schema:
        return ", ".join(f"`{value}`" for value in schema["enum"])
    if "properties" in schema:
        return f"`{{{', '.join(_marked(name, schema) for name in schema['properties'])}}}`"
    return " or ".join(map(_type, schema.get("anyOf", ()))) or schema.get("type", "any")


def _default(name: str, value: Any) -> str:
    if name.endswith("_BYTES"):
        return f"{value // 2**20} MiB" if value >= 2**20 else f"{value // 2**10} KiB"
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:,}" if isinstance(value, int) else value or "none"


PARTS = {
    "client-api": client_api,
    "commands": commands,
    "errors": errors,
    "settings": settings,
    "tools": tools,
    "view-options": view_options,
}
