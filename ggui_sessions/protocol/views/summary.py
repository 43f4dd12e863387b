"""Shortens a card's view for the agent's tool result. It can be sent back as a `view` argument."""

from ..documents import Json

# What only a client that draws the card needs.
_DETAILS = ("item", "form", "columns", "me", "options", "labels", "repaints", "picture", "inForm")


def summarize_view(view: Json, props: Json) -> Json:
    def without_details(entry: Json, *more: str) -> Json:
        kept = {key: value for key, value in entry.items() if key not in (*_DETAILS, *more)}
        return kept | ({"also": list(map(without_details, kept["also"]))} if "also" in kept else {})

    titles = [props.get(key) for key, one in view.get("props", {}).items() if one["as"] == "title"]
    title = next(filter(None, [*titles, view.get("title")]), None)
    summary: Json = {"title": str(title)[:200]} if title else {}
    summary |= {"large": True} if view.get("large") else {}
    for section in ("props", "actions", "context", "streams"):
        more = () if section == "actions" else ("fields",)
        if entries := view.get(section):
            summary[section] = {name: without_details(one, *more) for name, one in entries.items()}
    return summary
