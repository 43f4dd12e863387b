"""The limit on calls per key. It is counted in the database, so all workers share it."""

import math
import time

from django.db import transaction

from ggui_sessions.conf import conf
from ggui_sessions.models import CallCount
from ggui_sessions.protocol.errors import Code, GguiError

from .keys import Caller

SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}


def admit(caller: Caller) -> None:
    """Code in the server's own process has no limit."""
    if not (rate := conf.MAX_CALLS_PER_KEY) or not caller.key_id:
        return
    allowed, period = rate.split("/")
    with transaction.atomic():
        count, _ = CallCount.objects.select_for_update().get_or_create(key_id=caller.key_id)
        if count.resets_at <= (now := time.time()):
            count.calls, count.resets_at = 0, now + SECONDS[period[0]]
        if count.calls >= int(allowed):
            wait = math.ceil(count.resets_at - now)
            message = f"This key has reached its limit of {rate}. Try again in {wait:,} seconds."
            raise GguiError(Code.RATE_LIMITED, message, details={"retryAfterSeconds": wait})
        count.calls += 1
        count.save()
