"""A seat picker, which needs a custom component because no built-in view can draw it.

`serve --demo` runs `loadblueprints` on the folder. This agent then sends only the contract, and the
server finds the component by the contract's hash.
"""

import json
from pathlib import Path
from typing import Any

from ggui_sessions.client import Action, Contract

TITLE = "Seat picker"
SUMMARY = "A custom component, in 60 lines of TSX. Open it twice, and race yourself for a seat."
BLUEPRINTS = Path(__file__).with_name("blueprints")
CONTRACT = Contract()
CONTRACT.document = json.loads((BLUEPRINTS / "seats" / "ggui.ui.json").read_bytes())["contract"]


def initial_props() -> dict[str, Any]:
    taken = ["B3", "B4", "C5", "C6", "C7", "E1"]
    return {"title": "Friday, 20:00", "rows": list("ABCDE"), "seatsPerRow": 8, "taken": taken}


async def handle_action(action: Action) -> None:
    taken, wanted = (await action.card.state()).props["taken"], action.data["seats"]
    if gone := sorted(set(wanted) & set(taken)):
        await action.refuse(f"Someone has just taken {', '.join(gone)}.")
    else:
        await action.done(f"{', '.join(wanted)} booked.", amend={"taken": [*taken, *wanted]})
