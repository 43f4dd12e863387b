"""Corrects, in place, the mistakes in an agent's contract that can have only one meaning.

An example is `"str"` for `{"type": "string"}`. Each repair is reported as a warning.
"""

import re
from collections.abc import Iterator
from typing import Any

from ..documents import Json, json_size
from .dialect import (
    DEFINITIONS,
    TYPES,
    UNIONS,
    is_keyword,
    pointer_steps,
    references,
    types_of,
    with_children,
)
from .findings import INVALID, INVALID_TYPE, UNRECOGNIZED_KEYS, Finding, Path, warning
from .specs import DATA_SPECS, ENTRY_KEYS, ENTRY_PATHS, data_entries, entries
from .wording import quote

TYPE_ALIASES = {
    **{name: name for name in TYPES},
    **dict.fromkeys(("str", "text"), "string"),
    **dict.fromkeys(("int", "long"), "integer"),
    **dict.fromkeys(("float", "double", "decimal"), "number"),
    "bool": "boolean",
    "list": "array",
    **dict.fromkeys(("dict", "map"), "object"),
    "none": "null",
}
_SIGNS_OF_A_SCHEMA = {"type", "enum", "const", "properties", "items", "$ref", "allOf", *UNIONS}
_OBJECT_SCHEMA_KEYS = {
    *("type", "properties", "required", "additionalProperties"),
    *("title", "description", "$schema", *DEFINITIONS),
}
# Shared definitions are copied into each prop that uses them, up to this many bytes in all.
_MAX_COPIED_BYTES = 256 * 1024


def repair_in_place(document: Json) -> list[Finding]:
    done = list(_props_spec(document))
    for spec in DATA_SPECS:
        done += _extra_level(document, spec)
        found = entries(document, spec)
        for name in found:
            done += _entry(found, name, spec)
    for path, entry in data_entries(document):
        entry["schema"] = _with_real_types(entry["schema"], (*path, "schema"), done)
    return done


def _repaired(code: str, path: Path, what: str) -> Finding:
    return warning(code, path, f"Repaired: {what}. Write it that way next time.")


def _alias(name: Any) -> str | None:
    return TYPE_ALIASES.get(name.lower()) if isinstance(name, str) else None


def _props_spec(document: Json) -> Iterator[Finding]:
    spec = document.get("propsSpec")
    if not isinstance(spec, dict):
        return
    if spec.get("type") == "object" or isinstance(spec.get("required"), list):
        if (unwrapped := _from_object_schema(spec)) is not None:
            document["propsSpec"] = unwrapped
            what = 'turned this JSON Schema into one {"schema", "required"} entry for each prop'
            yield _repaired(UNRECOGNIZED_KEYS, ("propsSpec",), what)
    elif "properties" not in spec:
        prose = {key: spec[key] for key in ["description"] if isinstance(spec.get(key), str)}
        props = {name: entry for name, entry in spec.items() if name not in prose}
        if all(isinstance(entry, dict) or _alias(entry) for entry in props.values()):
            document["propsSpec"] = {**prose, "properties": props}
            yield _repaired(
                INVALID_TYPE, ENTRY_PATHS["propsSpec"], 'put the props inside "properties"'
            )


def _from_object_schema(spec: Json) -> Json | None:
    """The propsSpec that says the same as an object's JSON Schema, if there is one."""
    props, required = spec.get("properties", {}), spec.get("required", [])
    prose = [spec[key] for key in ("title", "description") if key in spec]
    if not (
        spec.keys() <= _OBJECT_SCHEMA_KEYS
        and spec.get("type", "object") == "object"
        and spec.get("additionalProperties", False) is False
        and isinstance(props, dict)
        and all(isinstance(prop, dict) for prop in props.values())
        and isinstance(required, list)
        and all(isinstance(name, str) and name in props for name in required)
        and all(isinstance(text, str) for text in prose)
    ):
        return None
    made, copied_bytes = {}, 0
    for name, prop in props.items():
        entry = dict(prop) if "schema" in prop else _wrapped(prop, "propsSpec")
        definitions = _definitions_used(entry["schema"], spec)
        if definitions is None:
            return None
        if definitions:
            entry["schema"] = entry["schema"] | definitions
            if (copied_bytes := copied_bytes + json_size(definitions)) > _MAX_COPIED_BYTES:
                return None
        made[name] = entry
    for name in required:
        made[name]["required"] = True
    return {**({"description": ": ".join(prose)} if prose else {}), "properties": made}


def _definitions_used(schema: Any, spec: Json) -> Json | None:
    """The part of the spec's `$defs` that a prop needs; None if it refers to anything else."""
    used: Json = {}
    waiting = list(references(schema))
    while waiting:
        reference = waiting.pop()
        steps = pointer_steps(reference) if isinstance(reference, str) else ()
        if len(steps) < 2 or steps[0] not in DEFINITIONS:
            return None
        home, name = steps[:2]
        if home in schema and home not in spec:
            continue
        if home in schema or not isinstance(spec.get(home), dict) or name not in spec[home]:
            return None
        if name not in used.setdefault(home, {}):
            used[home][name] = spec[home][name]
            waiting += references(spec[home][name])
    return used


def _extra_level(document: Json, spec: str) -> Iterator[Finding]:
    found = entries(document, spec)
    inner = found.get("properties")
    if spec == "propsSpec" or len(found) != 1 or not isinstance(inner, dict) or not inner:
        return
    is_entry = inner.keys() & {*ENTRY_KEYS[spec], *_SIGNS_OF_A_SCHEMA}
    if not is_entry and all(isinstance(entry, dict) for entry in inner.values()):
        document[spec] = inner
        what = 'moved the entries up, as only propsSpec has a "properties" level'
        yield _repaired(UNRECOGNIZED_KEYS, (spec, "properties"), what)


def _entry(found: Json, name: str, spec: str) -> Iterator[Finding]:
    path, entry = (*ENTRY_PATHS[spec], name), found[name]
    if spec != "actionSpec" and _alias(entry):
        entry = {"type": entry}
    if not isinstance(entry, dict):
        return
    if _is_bare_schema(entry, spec):
        entry = found[name] = _wrapped(entry, spec)
        yield _repaired(INVALID_TYPE, (*path, "schema"), 'put the JSON Schema inside "schema"')
    elif _alias(entry.get("schema")):
        entry["schema"] = {"type": entry["schema"]}
        yield _repaired(INVALID_TYPE, (*path, "schema"), f"wrote {quote(entry['schema'])}")
    if spec == "actionSpec" and "label" not in entry:
        label = _plain_words(name)
        found[name] = {"label": label, **entry}
        yield _repaired(INVALID_TYPE, (*path, "label"), f'added "label": {quote(label)}')


def _is_bare_schema(entry: Json, spec: str) -> bool:
    return (
        "schema" not in entry
        and not _SIGNS_OF_A_SCHEMA.isdisjoint(entry)
        and all(key in ENTRY_KEYS[spec] or is_keyword(key) for key in entry)
        and all(map(_alias, types_of(entry)))
    )


def _wrapped(bare: Json, spec: str) -> Json:
    own = {key: value for key, value in bare.items() if key in ENTRY_KEYS[spec]}
    if isinstance(own.get("required"), list):
        del own["required"]
    return {"schema": {key: value for key, value in bare.items() if key not in own}, **own}


def _plain_words(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[_.:-]", " ", name)
    keeps_acronyms = not name.isupper()
    words = [word if keeps_acronyms and word.isupper() else word.lower() for word in spaced.split()]
    text = " ".join(words)
    return text[:1].upper() + text[1:] or name


def _with_real_types(node: Any, path: Path, done: list[Finding]) -> Any:
    if _alias(node):
        node = {"type": node}
        done.append(_repaired(INVALID_TYPE, path, f"wrote {quote(node)}"))
    if not isinstance(node, dict):
        return node
    node = with_children(node, lambda step, child: _with_real_types(child, (*path, *step), done))
    named = node.get("type")
    real = [_alias(n) or n for n in named] if isinstance(named, list) else _alias(named) or named
    if real != named:
        node["type"] = real
        done.append(_repaired(INVALID, (*path, "type"), f"wrote {quote(real)} for {quote(named)}"))
    return node
