"""The `ggui-attach` command."""

import argparse
import asyncio
import locale
import sys
from contextlib import suppress

from ggui_sessions.client.adapter import (
    CardFiles,
    HttpReplayOpener,
    SessionAdapter,
    WebSocketController,
)
from ggui_sessions.protocol.errors import GguiError

from .app import AttachApp
from .text import visible


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="ggui-attach", description="Show a card in this terminal, and answer its questions."
    )
    parser.add_argument("card_url", metavar="CARD_URL", help="the card's link, in quotes")
    card_url = parser.parse_args().card_url
    with suppress(locale.Error):
        locale.setlocale(locale.LC_NUMERIC, "")
    try:
        return asyncio.run(_attach(card_url))
    except GguiError as error:
        return _fail(error.message)
    except KeyboardInterrupt:
        return 130


async def _attach(card_url: str) -> int:
    store = HttpReplayOpener(card_url)
    controller = await WebSocketController.connect(card_url)
    async with await SessionAdapter.restore(controller, store) as agent:
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            return _fail("This needs a terminal. In a script, use SessionAdapter.")
        app = AttachApp(agent, CardFiles(card_url))
        await app.run_async()
        return app.return_code or 0


def _fail(message: str) -> int:
    print(f"ggui-attach: {visible(message)}", file=sys.stderr)
    return 1
