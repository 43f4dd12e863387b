"""`sweepsessions`: delete the history of sessions that expired long ago, or the whole sessions."""

import time
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from ggui_sessions.conf import conf
from ggui_sessions.protocol.arguments import MAX_TTL_SECONDS
from ggui_sessions.services.cards.lifetime import PAUSE_SECONDS, sweep_batch


class Command(BaseCommand):
    help = "Evict sessions that expired more than a grace period ago. Their cards can come back."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--grace", type=int, default=conf.SWEEP_GRACE_SECONDS, metavar="SECONDS"
        )
        parser.add_argument("--forget", action="store_true", help="delete them for good instead")

    def handle(self, *, grace: int, forget: bool, **_: Any) -> None:
        if not 0 <= grace <= MAX_TTL_SECONDS:
            raise CommandError(f"--grace: give 0 to {MAX_TTL_SECONDS} seconds.")
        forget = forget or not conf.KEEP_IDENTITY_RECORDS
        swept = 0
        while batch := sweep_batch(grace_seconds=grace, forget=forget):
            swept += batch
            time.sleep(PAUSE_SECONDS)
        self.stdout.write(f"Sessions {'deleted' if forget else 'evicted'}: {swept}")
