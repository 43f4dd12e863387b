"""Runs the example agents against GGUI_URL, with GGUI_KEY, until standard input closes.

The first line of output is the first example's URL. Each later one is a card, as JSON.
"""

import asyncio
import hashlib
import itertools
import json
import logging
import math
import os
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Protocol

from pydantic import BaseModel

from ggui_sessions.client import (
    Action,
    Card,
    CardExpiredError,
    CardNotFoundError,
    Client,
    Contract,
    GguiError,
)

from . import (
    analysis,
    booking,
    chat,
    comments,
    dashboard,
    deliveries,
    deploy,
    expense,
    feedback,
    kanban,
    rooms,
    search,
    seats,
    settings,
    support,
    survey,
    triage,
)

logger = logging.getLogger("ggui_sessions.demo")

# This is longer than any handler takes, yet redelivers quickly after a restart.
LEASE_SECONDS = 20


class Example(Protocol):
    __name__: str
    TITLE: str
    SUMMARY: str
    CONTRACT: Contract

    def initial_props(self) -> BaseModel | Mapping[str, Any]: ...

    async def handle_action(self, action: Action) -> None: ...


EXAMPLES: list[Example] = [
    kanban,
    support,
    chat,
    dashboard,
    analysis,
    rooms,
    deliveries,
    triage,
    expense,
    deploy,
    booking,
    survey,
    feedback,
    search,
    settings,
    comments,
    seats,
]


def slug_of(example: Example) -> str:
    return example.__name__.rpartition(".")[2]


async def open_card(ggui: Client, example: Example) -> Card:
    """Return the last run's card, or a new one if that has expired or the contract has changed."""
    slug = slug_of(example)
    version = hashlib.sha256(json.dumps(example.CONTRACT.document).encode()).hexdigest()[:12]
    generations = itertools.count()
    while True:
        card = await ggui.render(
            example.TITLE,
            example.CONTRACT,
            example.initial_props(),
            ref=f"example/{slug}/{version}/{next(generations)}",
            host_session=("demo", slug),
        )
        if (await card.state()).status == "active":
            return card


async def serve(ggui: Client, example: Example) -> None:
    while True:
        card = await open_card(ggui, example)
        listing = {"slug": slug_of(example), "title": example.TITLE, "summary": example.SUMMARY}
        print(json.dumps({"position": EXAMPLES.index(example), **listing, "url": card.url}))
        with suppress(CardExpiredError, CardNotFoundError):
            async for action in card.actions(lease_seconds=LEASE_SECONDS):
                try:
                    await example.handle_action(action)
                except GguiError as error:
                    logger.warning("The %s example refused an action. %s", slug_of(example), error)
                    await action.refuse("That did not work.")


async def main() -> None:
    async with Client(retry_seconds=math.inf) as ggui:
        print((await open_card(ggui, EXAMPLES[0])).url)
        await asyncio.gather(*(serve(ggui, example) for example in EXAMPLES))


def exit_when_input_closes() -> None:
    while os.read(sys.stdin.fileno(), 1024):
        pass
    os._exit(0)  # There is nothing to save: an action that was under way is delivered again.


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    threading.Thread(target=exit_when_input_closes, daemon=True).start()
    try:
        asyncio.run(main())
    except (GguiError, ValueError) as error:
        sys.exit(f"The example agents stopped. {error}")
    except KeyboardInterrupt:
        pass
