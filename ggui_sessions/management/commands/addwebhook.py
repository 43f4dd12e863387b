"""`addwebhook`: add a webhook, and print its signing secret, and nothing else."""

from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from ggui_sessions.management.app_option import app_named
from ggui_sessions.management.migrating import migrate_if_empty
from ggui_sessions.models import Webhook
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.services.notices.webhooks import add_webhook, check_webhook

EVENTS = ("gate.opened", "gate.resolved", "action.queued")


class Command(BaseCommand):
    help = "Send an app's events to a URL. The signing secret is shown only this once."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("url", type=str.strip, metavar="URL")
        parser.add_argument("--app", required=True, type=str.strip, metavar="NAME")
        parser.add_argument(
            "--event", action="append", choices=EVENTS, help="only this one; may be repeated"
        )
        parser.add_argument("--chat", action="store_true", help="URL is an Apprise address")
        parser.add_argument("--group", default="", help="with --chat: only this group's gates")

    def handle(
        self, *, url: str, app: str, event: list[str] | None, chat: bool, group: str, **_: Any
    ) -> None:
        if chat and event:
            raise CommandError("--event: a chat hears of gates that open or escalate, and no more.")
        migrate_if_empty(self.stderr)
        target = {"kind": "chat" if chat else "signed", "url": url, "group": group}
        try:
            check_webhook(**target)
        except GguiError as error:
            raise CommandError(error.message) from None
        wanted = {f"on_{name.replace('.', '_')}": name in (event or EVENTS) for name in EVENTS}
        if secret := add_webhook(Webhook(app=app_named(app), **target, **wanted)).secret:
            self.stdout.write(secret)
