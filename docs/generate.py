"""`make docs`: writes the manual's reference parts from the table of tools and the settings."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import django

REFERENCE = Path(__file__).parent / "reference"
GENERATED = re.compile(r"(?<=<!-- generated -->\n).*", re.DOTALL)


def tools() -> Iterator[str]:
    from ggui_sessions.tools import TOOLS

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
    from ggui_sessions.conf import Settings

    yield "\n| Name | Default | |\n|---|---|---|"
    for name, field in Settings.model_fields.items():
        yield f"| `{name}` | {_default(name, field.default)} | {field.description} |"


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


def pages() -> dict[Path, str]:
    parts = {
        REFERENCE / "tools.md": "\n".join(tools()),
        REFERENCE / "settings.md": "\n".join(settings()),
    }
    return {path: GENERATED.sub("", path.read_text()) + f"{text}\n" for path, text in parts.items()}


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ggui_project.settings")
    django.setup()
    for path, text in pages().items():
        path.write_text(text)
