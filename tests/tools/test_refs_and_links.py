"""A render that may be retried, and links that name their holder."""

import asyncio
import uuid

from tests.support.contracts import BOARD, FEEDBACK
from tests.support.tab import refusal


async def test_renders_with_one_ref_make_one_card(agent, stranger):
    ref = str(uuid.uuid4())

    cards = await asyncio.gather(*(agent.render(BOARD, {"count": n}, ref=ref) for n in range(8)))

    assert len({card.id for card in cards}) == 1
    assert sorted(card.result["action"] for card in cards) == ["create"] + ["reuse"] * 7
    assert (await stranger.render(BOARD, ref=ref)).id != cards[0].id


async def test_a_retry_finds_its_card_though_the_handshake_is_spent(agent):
    arguments = {
        "handshakeId": (await agent.handshake(BOARD))["handshakeId"],
        "ref": uuid.uuid4().hex,
    }
    first = await agent.call("ggui_render", **arguments)
    assert (await agent.call("ggui_render", **arguments))["sessionId"] == first["sessionId"]


async def test_a_ref_with_another_contract_is_a_conflict(agent):
    card = await agent.render(BOARD, ref=(ref := uuid.uuid4().hex))
    offer = await agent.handshake(FEEDBACK)

    for form in ({"intent": "x", "contract": FEEDBACK}, {"handshakeId": offer["handshakeId"]}):
        conflict = await agent.refused("ggui_render", ref=ref, **form)
        assert (conflict.code, conflict.status) == ("ref_conflict", 409)
        assert card.id in conflict.message
    await agent.call("ggui_render", handshakeId=offer["handshakeId"])


async def test_an_action_names_the_subject_of_its_link(agent, tabs):
    card = await agent.render(BOARD)
    tab = await tabs.open(await agent.link(card, subject="zoë@example.com"))

    await tab.act("poke")

    actor = {"via": "link", "subject": "zoë@example.com"}
    assert (await agent.journal(card))[-1]["data"]["actor"] == actor
    assert (await agent.consume(card))[0]["actor"] == actor


async def test_a_view_link_cannot_act(agent, tabs):
    tab = await tabs.open(await agent.link(await agent.render(BOARD), scope=" View"))
    assert refusal(await tab.try_act("poke")) == "FORBIDDEN"


async def test_an_expired_link_ends_its_socket_and_explains_itself(agent, server, tabs):
    linked = await agent.link(await agent.render(BOARD), ttlSeconds=2)
    tab = await tabs.open(linked)

    assert (await tab.next("error"))["code"] == "BOOTSTRAP_EXPIRED"
    async with server.http.get(linked.url.removeprefix(server.url)) as page:
        assert (page.status, "This link has expired" in await page.text()) == (410, True)
