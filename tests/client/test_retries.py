"""What the client sends again when it gets no answer, and what it does not."""

import asyncio
import uuid

import pytest

from ggui_sessions.client import AuthenticationError, Client, UnavailableError
from tests.client.participants import follow
from tests.support.contracts import BOARD
from tests.support.waiting import TIMEOUT_SECONDS, until

pytestmark = pytest.mark.databases("sqlite")

LOST = "lose the reply"


async def test_a_retried_render_or_repaint_takes_effect_once(proxy, agent):
    chat = uuid.uuid4().hex
    proxy.faults = [503, LOST, 502]
    card = await proxy.ggui.render("Count", BOARD, {"count": 1}, host_session=("tests", chat))
    proxy.faults = [LOST]
    await card.update(count=2)

    listed = await agent.call("ggui_list_sessions", hostSessionId=chat)
    assert [row["sessionId"] for row in listed["sessions"]] == [card.id]
    assert (await card.state()).epoch == 1


async def test_a_retried_change_of_rows_takes_effect_once(proxy):
    contract = {"propsSpec": {"properties": {"rows": {"schema": {"type": "array"}}}}}
    card = await proxy.ggui.render("List", contract, {"rows": [{"id": "ab"}]})
    proxy.faults = [LOST]

    await card.amend_rows("rows", upsert=[{"id": "cd"}], remove="ab")

    assert (await card.state()).props == {"rows": [{"id": "cd"}]}


async def test_an_item_that_may_have_been_emitted_is_not_sent_again(proxy, tabs):
    card = await proxy.ggui.render("Log", BOARD)
    proxy.faults = [429, LOST]

    with pytest.raises(UnavailableError, match="may have run"):
        await card.emit("log", "once")

    tab = await follow(tabs, card.url, fromSeq=0)
    assert [item["payload"] for item in await tab.received("data")] == ["once"]


async def test_an_action_whose_delivery_was_lost_comes_again(proxy, tabs):
    card = await proxy.ggui.render("Count", BOARD)
    await (await follow(tabs, card.url)).act("poke")
    proxy.faults = [503, LOST]

    action = await anext(card.actions(lease_seconds=1))

    assert (action.name, action.redelivered) == ("poke", True)


async def test_a_loop_outlasts_an_outage_that_a_single_call_gives_up_on(start_server, tabs, caplog):
    server = await start_server()
    async with Client(server.url, await server.key(), retry_seconds=0) as ggui:
        card = await ggui.render("Count", BOARD)
        waiting = asyncio.ensure_future(anext(card.actions()))
        await server.kill()

        with pytest.raises(UnavailableError, match=server.url):
            await card.amend(count=1)
        await until(lambda: "ggui_consume got no answer" in caplog.text)
        await server.start()
        await (await follow(tabs, card.url)).act("poke")

        assert (await asyncio.wait_for(waiting, TIMEOUT_SECONDS)).name == "poke"


async def test_a_wait_asks_to_be_long_and_reads_an_error_that_follows_its_200(proxy):
    gate = await proxy.ggui.open_gate("permission", "May I?", timeout_seconds=0.05)

    proxy.faults = [{"code": "unauthenticated", "message": "The key was revoked."}]
    with pytest.raises(AuthenticationError):
        await gate.answer()
    proxy.faults = [{"code": "unavailable", "message": "The database is down."}]
    assert (await gate.answer()).via == "policy"

    preference, arguments = proxy.requests[-1]
    assert (preference, arguments["timeout"] >= 3600) == ("long-wait", True)
