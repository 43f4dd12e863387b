"""`ToolSchema`: reads what an edit form needs from a tool's JSON Schema, which is unchecked."""

from itertools import islice
from typing import Any

from ..contracts.dialect import resolve
from ..documents import Json

MAX_PARTS = 50  # References may form a loop, or double at each step.
MAX_LISTED = 200


class ToolSchema:
    """A schema with its references and branches laid side by side. Nonsense in it says nothing."""

    def __init__(self, root: Any, written: list[Any] | None = None) -> None:
        self._root = root
        self._parts: list[Json] = []
        waiting = [root] if written is None else written[:MAX_PARTS]
        while waiting and len(self._parts) < MAX_PARTS:
            if isinstance(part := waiting.pop(0), dict):
                self._parts.append(part)
                waiting.append(self._target(part.get("$ref")))
                for keyword in ("allOf", "anyOf", "oneOf"):
                    listed = part.get(keyword)
                    waiting += listed[:MAX_PARTS] if isinstance(listed, list) else []

    def all(self, keyword: str, kind: type = object) -> list[Any]:
        found = (part[keyword] for part in self._parts if keyword in part)
        return [value for value in found if isinstance(value, kind)]

    def text(self, keyword: str) -> str:
        return next(iter(self.all(keyword, str)), "")

    @property
    def types(self) -> set[str]:
        named = self.all("type", str) + self._listed("type")
        named += ["null"] if any(self.all("nullable", bool)) else []
        return {"number" if name == "integer" else name for name in named if isinstance(name, str)}

    @property
    def options(self) -> list[Any]:
        """The values that it allows, unless one of its branches takes others too."""
        is_open = len(self._parts) > 1 and any(
            part.get("type") not in (None, "null")
            and not part.keys() & {"enum", "const", "$ref", "allOf", "anyOf", "oneOf"}
            for part in self._parts
        )
        return [] if is_open else self._listed("enum") + self.all("const")

    @property
    def keys(self) -> list[str]:
        """The properties that it declares, if they are those of one shape."""
        shapes = self.all("properties", dict)
        is_union = len(shapes) > 1 and bool(self.all("anyOf") or self.all("oneOf"))
        return (
            []
            if is_union
            else list(dict.fromkeys(key for shape in shapes for key in islice(shape, MAX_LISTED)))
        )

    def requires(self, key: str) -> bool:
        return key in self._listed("required")

    def at(self, step: str | int) -> "ToolSchema":
        if isinstance(step, int):
            placed = [row[step] for row in self.all("prefixItems", list) if step < len(row)]
            return ToolSchema(self._root, placed or self.all("items"))
        named = [shape[step] for shape in self.all("properties", dict) if step in shape]
        return ToolSchema(self._root, named or self.all("additionalProperties"))

    def _listed(self, keyword: str) -> list[Any]:
        return [value for values in self.all(keyword, list) for value in values[:MAX_LISTED]]

    def _target(self, reference: Any) -> Any:
        if not isinstance(reference, str) or reference.partition("/")[0] != "#":
            return None
        try:
            return resolve(self._root, reference)
        except (LookupError, TypeError, ValueError):
            return None
