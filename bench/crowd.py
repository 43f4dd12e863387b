"""Thousands of cards that each have a socket and a waiting agent, while nothing happens."""

import gc
import resource

from .growth import copy_sessions
from .loop import Suite, waiting
from .servers import Subject, serving
from .wire import SLICE, Json

IDLE_SECONDS = 50  # This has a ping on every socket, and two keep-alives on every wait.


def _tokens(count: int) -> dict[str, str]:
    from ggui_sessions.models import GguiSession
    from ggui_sessions.services.access import links

    copy_sessions(count)
    grants = map(links.grant_for, GguiSession.objects.only("link_generation"))
    return {grant.session_id: links.issue_token(grant).text for grant in grants}


async def copied_cards(subject: Subject, count: int) -> list[Json]:
    """What a render would return for each of `count` cards."""
    boot = (await subject.agent.render())["_meta"][SLICE]
    tokens = await subject.server.run(_tokens, count)
    return [
        {"_meta": {SLICE: boot | {"sessionId": session, "wsToken": token}}}
        for session, token in tokens.items()
    ]


async def crowd(repeats: int) -> Suite:
    """Ten thousand cards waiting, or as many as the limit on open files allows"""
    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    gc.set_threshold(100_000)  # Or this client spends longer collecting than opening the waits.
    for _ in range(repeats):
        async with serving() as subject:
            cards = await copied_cards(subject, min(10_000, files // 2 - 100))
            yield "ggui-sessions", await waiting(subject, cards, seconds=IDLE_SECONDS)
