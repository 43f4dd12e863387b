"""A refresh replaces both tokens. A prompt repeat is harmless, and a late one counts as theft."""

import asyncio
from datetime import timedelta

import aiohttp
import pytest
from django.db.models import F
from oauth2_provider.models import RefreshToken

from tests.oauth.connector import Connector, Person, create_superuser
from tests.support.stored import update_rows


async def refresh_many_times_at_once(connector):
    replies = await asyncio.gather(*(connector.refresh(connector.tokens) for _ in range(8)))

    assert [status for status, _ in replies] == [200] * 8
    fresh = replies[0][1]
    assert all(tokens == fresh for _, tokens in replies)
    assert (await connector.works(), await connector.works(fresh)) == (False, True)
    return fresh


async def check_that_a_late_repeat_revokes(connector, fresh):
    own = {"application__client_id": connector.client["client_id"]}
    earlier = F("revoked") - timedelta(seconds=16)
    await connector.server.run(update_rows, RefreshToken, own, revoked=earlier)

    assert (await connector.refresh(connector.tokens))[1]["error"] == "invalid_grant"
    assert not await connector.works(fresh)
    assert (await connector.refresh(fresh))[1]["error"] == "invalid_grant"


async def test_refreshes_at_once_all_go_on_and_a_late_repeat_revokes(ada, connector):
    await connector.connect(ada)

    fresh = await refresh_many_times_at_once(connector)

    await check_that_a_late_repeat_revokes(connector, fresh)


@pytest.mark.databases("postgresql")
async def test_the_same_holds_with_two_workers(start_server):
    server = await start_server(arguments=["--workers", "2"])
    connector = await Connector(server).register()
    await connector.connect(Person(server, *await server.run(create_superuser, "root")))

    for _ in range(10):
        connector.tokens = await refresh_many_times_at_once(connector)

    # Pausing one worker makes the other take the next connection, so both answer one refresh.
    replies = []
    for worker in server.workers():
        worker.suspend()
        try:
            async with aiohttp.ClientSession(server.url) as http:
                form = {"grant_type": "refresh_token", "client_id": connector.client["client_id"]}
                form["refresh_token"] = connector.tokens["refresh_token"]
                replies.append(await (await http.post("/oauth/token", data=form)).json())
        finally:
            worker.resume()
    first, second = replies
    assert (first, await connector.works(first)) == (second, True)
    await check_that_a_late_repeat_revokes(connector, first)


async def test_a_repeat_after_the_next_refresh_revokes(ada, connector):
    await connector.connect(ada)
    _, second = await connector.refresh(connector.tokens)
    _, third = await connector.refresh(second)

    assert (await connector.refresh(connector.tokens))[1]["error"] == "invalid_grant"
    assert not await connector.works(third)


async def test_a_prompt_repeat_works_for_no_other_client(server, ada, connector):
    other = await Connector(server).register()
    await connector.connect(ada)
    await other.connect(ada)
    await connector.refresh(connector.tokens)

    assert (await other.refresh(connector.tokens))[1]["error"] == "invalid_grant"


@pytest.mark.parametrize("given_back", ["access_token", "refresh_token"])
async def test_a_prompt_repeat_does_not_undo_a_revocation(server, ada, connector, given_back):
    await connector.connect(ada)
    _, fresh = await connector.refresh(connector.tokens)
    form = {"client_id": connector.client["client_id"], "token": fresh[given_back]}
    await server.http.post("/oauth/revoke", data=form)

    assert (await connector.refresh(connector.tokens))[1]["error"] == "invalid_grant"
    assert (await connector.refresh(fresh))[1]["error"] == "invalid_grant"
