"""Changes to a card's props, in the form that agents send and the journal stores."""

from collections.abc import Iterator
from typing import Literal, TypedDict

from .documents import Json, merge_patch
from .rows import Rows, apply_rows, unknown_rows


class Replace(TypedDict):
    kind: Literal["replace"]
    props: Json


class Merge(TypedDict):
    kind: Literal["merge"]
    patch: Json


PropsChange = Replace | Merge | Rows
NO_CHANGE: Merge = {"kind": "merge", "patch": {}}


def apply_change(props: Json, change: PropsChange) -> Json:
    if change["kind"] == "replace":
        return change["props"]
    if change["kind"] == "rows":
        return apply_rows(props, change)
    merged: Json = merge_patch(props, change["patch"])
    return merged


def warnings_about(props: Json, change: PropsChange) -> list[str]:
    """What a valid change does to these props that its sender may not have meant."""
    if change["kind"] == "rows" and (unknown := unknown_rows(props, change)):
        return [f"No row has the {change['key']} {unknown}, so it was not removed."]
    return list(_shortened(props, change["patch"])) if change["kind"] == "merge" else []


def about_nulls(change: PropsChange) -> str:
    """For a refusal, which may otherwise ask for a key that the sender believes it has sent."""
    merged = change["upsert"] if change["kind"] == "rows" else [change.get("patch")]
    hint = " In `patch` and `upsert`, null deletes its key. To store a null, send all the `props`."
    return hint if any(map(_deletes, merged)) else ""


def _deletes(patch: object) -> bool:
    return isinstance(patch, dict) and any(v is None or _deletes(v) for v in patch.values())


def _shortened(target: Json, patch: Json, path: str = "") -> Iterator[str]:
    for key, new in patch.items():
        old = target.get(key)
        if isinstance(old, dict) and isinstance(new, dict):
            yield from _shortened(old, new, f"{path}{key}.")
        elif isinstance(old, list) and isinstance(new, list) and len(new) < len(old):
            yield (
                f"`{path}{key}` went from {len(old)} items to {len(new)}: a merge replaces an "
                'array whole. To change single rows, use kind "rows".'
            )
