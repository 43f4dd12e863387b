"""Applies a change to a card's props (its data): a replacement, a merge patch or row edits.

Agents send changes in this form, and the session's journal stores them in it.
"""

from collections.abc import Iterable, Iterator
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


def apply_changes(props: Json, changes: Iterable[PropsChange]) -> Json:
    """The same as `apply_change` for each in turn, but a long list is indexed only once."""
    put_off: dict[str, list[Rows]] = {}
    for change in changes:
        for prop, earlier in list(put_off.items()):
            if _must_follow(change, earlier[0]):
                props = apply_rows(props, *put_off.pop(prop))
        if change["kind"] == "rows" and props.get(change["prop"]):
            put_off.setdefault(change["prop"], []).append(change)
        else:
            props = apply_change(props, change)
    for row_changes in put_off.values():
        props = apply_rows(props, *row_changes)
    return props


def _must_follow(change: PropsChange, earlier: Rows) -> bool:
    if change["kind"] == "rows":
        return change["prop"] == earlier["prop"] and change["key"] != earlier["key"]
    return change["kind"] == "replace" or earlier["prop"] in change["patch"]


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
