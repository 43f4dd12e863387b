"""Checking an agent's key from async code. A request gets its `Caller` in no other way."""

import asyncio

from ggui_sessions.db.executor import shared_executor
from ggui_sessions.services.access import keys

# A request may share a lookup only if the lookup begins after the request arrived. Otherwise it
# could miss a revocation. So a lookup leaves this table as it begins.
_not_begun: dict[str, asyncio.Future[keys.Caller]] = {}


async def authenticate(authorization: str) -> keys.Caller:
    def look_up() -> keys.Caller:
        _not_begun.pop(authorization, None)
        return keys.authenticate(authorization=authorization)

    if not (lookup := _not_begun.get(authorization)) or lookup.done():
        lookup = _not_begun[authorization] = shared_executor().submit(look_up)
        lookup.add_done_callback(lambda _: _not_begun.pop(authorization, None))
    return await asyncio.shield(lookup)
