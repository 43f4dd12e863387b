"""The loop that sends due notices, and times out or escalates the gates that nobody is watching.

Each receiver has a task of its own, so one that is slow or dead holds up no other.
"""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager

import anyio.to_thread

from ggui_sessions.conf import conf
from ggui_sessions.db.runners import Runner
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.services.gates import gates
from ggui_sessions.services.notices import attempts
from ggui_sessions.services.notices.messages import Message, ProgramMessage

from .chat import send_to_chat
from .errors import NotTakenError
from .mail import send_mail
from .signed import send_signed

logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.5
SESSIONS_PER_JOB = 10

_database = Runner()


async def send_notices(*, base_url: str, once: bool = False) -> None:
    """Run until cancelled, or with `once` until each notice that is due now has been tried."""
    busy: dict[int | None, asyncio.Task[None]] = {}
    async with asyncio.TaskGroup() as tasks:
        while True:
            with _logging_failure():
                while await _database.run(gates.close_unwatched, limit=SESSIONS_PER_JOB):
                    pass
            with _logging_failure():
                busy = {receiver: task for receiver, task in busy.items() if not task.done()}
                for receiver in set(await _database.run(attempts.due_receivers)) - set(busy):
                    busy[receiver] = tasks.create_task(_serve(receiver, base_url))
            if once:
                return
            await asyncio.sleep(LOOK_SECONDS)


async def _serve(webhook_id: int | None, base_url: str) -> None:
    with _logging_failure():
        while (
            due := await _database.run(attempts.claim, webhook_id, base_url=base_url)
        ) is not None:
            taken = await asyncio.gather(*map(_attempt, due))
            if due and not any(taken):
                return  # Its other notices wait for the next look, so that failing costs little.


async def _attempt(message: Message) -> bool:
    error, is_gone = "", False
    try:
        with anyio.fail_after(conf.NOTICE_TIMEOUT_SECONDS):
            if isinstance(message, ProgramMessage):
                await send_signed(message)
            else:
                send = send_to_chat if message.webhook else send_mail
                await anyio.to_thread.run_sync(send, message, abandon_on_cancel=True)
    except TimeoutError:
        error = f"There was no answer in {conf.NOTICE_TIMEOUT_SECONDS:g} s."
    except NotTakenError as refusal:
        error, is_gone = str(refusal), refusal.is_gone
    except Exception as failure:  # A mail back end or an Apprise plugin may raise anything.
        error = f"{type(failure).__name__}: {failure}"[:500]
    if error and not message.notices[0].attempts:
        logger.warning("%s will be sent again later: %s", message.notices[0], error)
    await _database.run(attempts.record_attempt, message.notices, error=error, is_gone=is_gone)
    return not error


@contextmanager
def _logging_failure() -> Iterator[None]:
    try:
        yield
    except GguiError:
        pass  # The database is out, which the executor has logged.
    except Exception:
        logger.exception("Sending notices failed, and will be tried again")
