"""Applies a change to a card's props (its data): a replacement, a merge patch or row edits.

Agents send changes in this form, and the session's journal stores them in it.
"""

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
    """Warn of effects that the agent may not have intended, such as a merge shortening a list."""
    if change["kind"] == "rows" and (unknown := unknown_rows(props, change)):
        return [f"No row has the {change['key']} {unknown}, so it was not removed."]
    return list(_shortened(props, change["patch"])) if change["kind"] == "merge" else []


def about_nulls(change: PropsChange) -> str:
    """A sentence to add to an error when a null in the patch may have deleted a required key."""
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
