"""A link to more than one card, made with a user's token, opens nothing of another user's."""

import uuid

import pytest
from yarl import URL

from tests.support.card_page import DESK

pytestmark = pytest.mark.databases("sqlite")


async def test_a_conversation_is_scoped_and_an_inbox_is_refused(server, people, connector):
    chat, cards = {"hostName": "tests", "hostSessionId": uuid.uuid4().hex}, []
    for name in "ada", "grace":
        agent = await connector.connect(people[name])
        agent.headers |= {"GGUI-Host-Name": "tests", "GGUI-Host-Session-Id": chat["hostSessionId"]}
        cards.append(await agent.render(DESK))

    link = URL((await agent.call("ggui_create_link", hostSession=chat))["cardUrl"])

    listed = await (await server.http.get("/conversation/cards", params=link.query)).json()
    assert [URL(card["url"]).name for card in listed["cards"]] == [cards[1].id]
    refused = await agent.refused("ggui_create_link", inbox=True, subject="ada")
    assert refused.code == "forbidden"


async def test_naming_anothers_chat_puts_no_card_on_their_page(server, agent, people, connector):
    chat = {"hostName": "tests", "hostSessionId": uuid.uuid4().hex}
    in_chat = {"_meta": {"ai.ggui/host-session": chat}}
    ada, grace = [await connector.connect(people[name]) for name in ("ada", "grace")]
    adas, graces, keys = [(await one.render(DESK, **in_chat)).id for one in (ada, grace, agent)]

    for subject, shown in (None, [adas, keys]), ("grace@oauth", [graces, keys]), ("guest", [keys]):
        link = await agent.call("ggui_create_link", hostSession=chat, subject=subject)
        reply = await server.http.get("/conversation/cards", params=URL(link["cardUrl"]).query)
        assert [URL(card["url"]).name for card in (await reply.json())["cards"]] == shown
