"""Generates starter TSX for a contract: a type for its props, and a hook for each other entry."""

import json
import re
from typing import Any

from ggui_sessions.protocol.contracts import Contract
from ggui_sessions.protocol.contracts.dialect import merged, types_of
from ggui_sessions.protocol.contracts.wording import clip
from ggui_sessions.protocol.documents import Json

MAX_NODES = 300  # With references, a short schema can expand to a huge type.
MAX_DEPTH = 8
SCALARS = {"integer": "number", **{name: name for name in ("string", "number", "boolean", "null")}}


def skeleton(contract: Contract) -> str:
    taken: set[str] = set()

    def suffix_for(name: str) -> str:
        """A capitalised, unused form of `name`. After a prefix it is never a reserved word."""
        word = "".join(part[0].upper() + part[1:] for part in re.findall(r"[A-Za-z0-9]+", name))
        while not word or word in taken:
            word += "_"
        taken.add(word)
        return word

    props: list[str] = []
    for name, entry in contract.props.items():
        props += _comment(entry)
        props.append(f"{_key(name, required=entry.get('required'))}: {_type(entry)};")
    hooks: list[str] = []
    for name, entry in contract.actions.items():
        hook = f"useAction<{_type(entry) if 'schema' in entry else 'void'}>({_literal(name)})"
        hooks += [*_comment(entry), f"const send{suffix_for(name)} = {hook};"]
    for name, entry in contract.slots.items():
        word, hook = suffix_for(name), f"useGguiContext<{_type(entry)}>({_literal(name)})"
        hooks += [*_comment(entry), f"const [current{word}, set{word}] = {hook};"]
    for name, entry in contract.document.get("streamSpec", {}).items():
        hook = f"useStream<{_type(entry)}>({_literal(name)})"
        hooks += [*_comment(entry), f"const stream{suffix_for(name)} = {hook};"]

    needed = {
        "useAction": contract.actions,
        "useGguiContext": contract.slots,
        "useStream": contract.channels,
    }
    used = ", ".join(hook for hook, entries in needed.items() if entries)
    lines = [
        'import { Button, Card, Heading, Stack, Text } from "@ggui-ai/design";',
        *([f'import {{ {used} }} from "@ggui-ai/wire";'] if used else []),
        'import { useState } from "react";',
        "",
        "interface Props {",
        *(f"  {line}" for line in props),
        "}",
        "",
        "export default function Component(props: Props) {",
        *(f"  {line}" for line in hooks),
        "  return (",
        "    <Card>",
        '      <Stack gap="md">{/* Show the props, and a control for each action. */}</Stack>',
        "    </Card>",
        "  );",
        "}",
    ]
    return "\n".join(lines) + "\n"


def _comment(entry: Json) -> list[str]:
    notes = [entry[key] for key in ("label", "description") if entry.get(key)]
    if "default" in entry:
        notes.append(f"Default: {_literal(entry['default'])}")
    text = clip(" ".join(" · ".join(notes).split()), 300)
    return [f"// {text}"] if text else []


def _literal(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _key(name: str, *, required: object) -> str:
    key = name if name.isascii() and name.isidentifier() else _literal(name)
    return key if required else f"{key}?"


def _type(entry: Json) -> str:
    root, budget = entry["schema"], iter(range(MAX_NODES))

    def to_typescript(node: Any, ancestors: tuple[int, ...]) -> str:
        if id(node) in ancestors or len(ancestors) == MAX_DEPTH or next(budget, None) is None:
            return "unknown"
        schema, ancestors = merged(root, node), (*ancestors, id(node))
        if "const" in schema or "enum" in schema:
            options = [_literal(value) for value in schema.get("enum") or [schema.get("const")]]
        elif not schema["properties"] and (branches := schema.get("anyOf") or schema.get("oneOf")):
            options = [to_typescript(branch, ancestors) for branch in branches]
        else:
            kinds = types_of(schema) or (["object"] if schema["properties"] else [])
            options = [SCALARS.get(kind) or container(kind, schema, ancestors) for kind in kinds]
        return " | ".join(dict.fromkeys(options)) or "unknown"

    def container(kind: str, schema: Json, ancestors: tuple[int, ...]) -> str:
        if kind == "array":
            return f"Array<{to_typescript(schema.get('items'), ancestors)}>"
        fields = [
            f"{_key(name, required=name in schema['required'])}: {to_typescript(field, ancestors)}"
            for name, field in schema["properties"].items()
        ]
        if not fields:
            return f"Record<string, {to_typescript(schema.get('additionalProperties'), ancestors)}>"
        return f"{{ {'; '.join(fields)} }}"

    return to_typescript(root, ())
