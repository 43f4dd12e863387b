"""`sendnotices`: do what `serve` does in the background, where another server runs the project."""

import asyncio
from contextlib import suppress
from typing import Any

from django.core.management import BaseCommand, CommandParser

from ggui_sessions.conf import conf
from ggui_sessions.notices.sender import send_notices


class Command(BaseCommand):
    help = "Send mail, chat messages and webhooks, and escalate or time out gates, until stopped."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--once", action="store_true", help="try what is due now, then exit")

    def handle(self, *, once: bool, **_: Any) -> None:
        with suppress(KeyboardInterrupt):
            asyncio.run(send_notices(base_url=conf.base_url(None), once=once))
