"""Posts an event to a program, as the Standard Webhooks specification describes."""

from functools import cache
from http import HTTPStatus

import httpx2
from django.utils import timezone
from standardwebhooks import Webhook

from ggui_sessions.protocol.documents import dump_json
from ggui_sessions.services.notices.messages import ProgramMessage

from .errors import NotTakenError

_tls = cache(httpx2.create_ssl_context)  # Loading the certificates takes longer than most posts.


async def send_signed(message: ProgramMessage) -> None:
    body, now, message_id = (
        dump_json(message.payload),
        timezone.now(),
        message.notices[0].message_id,
    )
    headers = {
        "content-type": "application/json",
        "user-agent": "ggui-sessions",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(message.webhook.secret).sign(message_id, now, body),
    }
    # The reply is streamed and left unread, as its body could be of any size.
    async with (
        httpx2.AsyncClient(verify=_tls(), timeout=None, follow_redirects=False) as client,
        client.stream("POST", message.webhook.url, content=body, headers=headers) as reply,
    ):
        if not reply.is_success:
            advice = " Redirects are not followed." if reply.is_redirect else ""
            is_gone = reply.status_code == HTTPStatus.GONE
            raise NotTakenError(f"It answered {reply.status_code}.{advice}", is_gone=is_gone)
