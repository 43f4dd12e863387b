"""What an operator may do: each admin action has a permission, asks first, and is logged."""

import asyncio
import re

import pytest

from tests.admin import local
from tests.support.agent import Agent, RefusedError
from tests.support.contracts import BOARD
from tests.support.tab import refusal


async def consumed(agent, tabs, root, **options):
    card = await agent.render(BOARD, **options)
    await (await tabs.open(card)).act("poke")
    [event] = await agent.consume(card)
    [pk] = await root.find("action", q=card.id)
    return card, event, pk


async def test_nothing_happens_without_the_permission_or_a_yes(agent, tabs, staff, root, chat):
    card, _, action = await consumed(agent, tabs, root, _meta=chat.meta)
    [host] = await root.find("hostsession", q=chat.id)
    key = (await root.find("apikey"))[-1]
    actions = [
        ("gguisession", "revoke_links", card.id),
        ("gguisession", "delete_selected", card.id),
        ("hostsession", "delete_selected", host),
        ("action", "requeue", action),
        ("apikey", "revoke", key),
    ]
    before = await agent.journal(card)

    await staff["viewer"].do("gguisession", "expire", card.id)
    for model, name, pk in actions:
        await staff["viewer"].do(model, name, pk)
        await staff["expirer"].do(model, name, pk)
        assert "sure" in (await root.post(f"{model}/", action=name, _selected_action=pk)).html

    assert await agent.journal(card) == before
    assert "<button" not in (await staff["viewer"].session(card)).html.split('id="content"')[1]


async def test_an_expiry_holds_until_it_is_undone(agent, tabs, staff):
    card, expirer = await agent.render(BOARD, ttlSeconds=3600), staff["expirer"]
    tab, lifetime = await tabs.open(card), (await agent.session(card))["expiresAt"]
    parked = asyncio.create_task(agent.poll(card, timeout=25))

    assert "Expired: 1 session" in (await expirer.do("gguisession", "expire", card.id)).text

    assert (await parked)["status"] == "expired"
    assert refusal(await tab.try_act("poke")) == "SESSION_EXPIRED"
    assert "nothing to do" in (await expirer.do("gguisession", "expire", card.id)).text

    await expirer.do("gguisession", "undo_expiry", card.id)

    await tab.act("poke")
    assert (await agent.session(card))["expiresAt"] == lifetime
    assert re.search(
        "expirer Expired.*expirer Undid the expiry", await expirer.log("gguisession", card.id)
    )
    assert "expirer expired the session" in (await expirer.session(card)).text
    assert "expirer" not in str(await agent.journal(card))


async def test_an_action_that_is_put_back_wakes_the_agent_with_the_same_id(agent, tabs, root):
    card, event, pk = await consumed(agent, tabs, root)
    parked = asyncio.create_task(agent.consume(card, timeout=25))

    await root.do("action", "requeue", pk)

    [again] = await parked
    assert again == event | {"redelivered": True}
    assert "root Put back on the pipe" in await root.log("action", pk)
    assert "Delivered 2 times" in (await root.session(card)).text


async def test_putting_back_twice_delivers_once(agent, tabs, root):
    card, _, pk = await consumed(agent, tabs, root)

    await root.do("action", "requeue", pk)

    assert "nothing to do" in (await root.do("action", "requeue", pk)).text
    assert await root.find(q=card.id, fault="not-repainted") == []
    assert len(await agent.consume(card)) == 1


async def test_revoking_links_closes_sockets_and_a_new_link_works(agent, tabs, root):
    card = await agent.render(BOARD)
    tab = await tabs.open(card)

    await root.do("gguisession", "revoke_links", card.id)

    assert await tab.close_code() == 1008
    async with agent.server.http.get(card.url.removeprefix(agent.server.url)) as response:
        assert response.status == 403
    await (await tabs.open(await agent.link(card))).act("poke")
    assert "root Revoked the links" in await root.log("gguisession", card.id)


async def test_a_session_is_deleted_with_its_history(agent, tabs, root, chat):
    card, _, _ = await consumed(agent, tabs, root, _meta=chat.meta)
    await agent.update(card, title="Two")
    sibling, tab = await agent.render(BOARD, _meta=chat.meta), await tabs.open(card)
    asked = await root.get(f"gguisession/{card.id}/delete/")
    assert "Epochs: 1 Journal entries: 5 Actions: 1" in asked.text

    await root.post(f"gguisession/{card.id}/delete/", post="yes")

    assert await tab.close_code() == 1008
    assert (await agent.refused("ggui_get_session", sessionId=card.id)).status == 404
    assert await root.find(q=chat.id) == [sibling.id]
    assert card.id in (await root.get("../")).html, "the recent actions"


async def test_a_chat_is_deleted_with_all_its_cards(agent, root, chat):
    cards = [await agent.render(BOARD, _meta=chat.meta) for _ in range(2)]
    other = await agent.render(BOARD)
    [pk] = await root.find("hostsession", q=chat.id)

    await root.do("hostsession", "delete_selected", pk)

    assert await root.find("hostsession", q=chat.id) == []
    for card in cards:
        assert (await agent.refused("ggui_get_session", sessionId=card.id)).status == 404
    assert (await agent.session(other))["status"] == "active"


async def test_an_admin_action_takes_every_row_of_a_search(agent, root, chat):
    cards = [await agent.render(BOARD, _meta=chat.meta) for _ in range(3)]
    other = await agent.render(BOARD)
    form = {"action": "expire", "_selected_action": cards[0].id, "select_across": "1"}

    assert "3 sessions" in (await root.post(f"gguisession/?q={chat.id}", **form)).text
    await root.post(f"gguisession/?q={chat.id}", **form, post="yes")

    statuses = [(await agent.session(card))["status"] for card in [*cards, other]]
    assert statuses == ["expired", "expired", "expired", "active"]


async def test_a_key_is_shown_once_and_ends_at_once(server, tabs, root, chat):
    await root.post("app/add/", name=chat.id)
    app = re.search(rf'app/(\d+)/change/">{chat.id}', (await root.get("app/")).html)[1]
    secret = re.search(r"ggui_[0-9a-f]{48}", (await root.post("apikey/add/", app=app)).text)[0]
    [key] = await root.find("apikey", app=app)
    assert "Last use never" in (await root.get(f"apikey/{key}/change/")).text
    agent = Agent(server, secret)
    card = await agent.render(BOARD)
    tab = await tabs.connect(card, params={}, headers=agent.headers)
    assert (await tab.ask("subscribe"))["type"] == "ack"
    parked = asyncio.create_task(agent.poll(card, timeout=25))
    page = await root.get(f"apikey/{key}/change/")
    assert secret not in page.html + await root.log("apikey", key)
    assert "never" not in page.text

    await root.do("apikey", "revoke", key)

    assert await tab.close_code() == 1008
    with pytest.raises(RefusedError, match="revoked"):
        await parked
    assert "root Revoked" in await root.log("apikey", key)


def test_sending_the_form_for_a_new_key_again_makes_no_second_key(operator):
    operator.post("app/add/", name="shop")
    [app] = operator.find("app")

    def new_form():
        form_id = re.search(r'name="form_id" value="(.+?)"', operator.get("apikey/add/").html)[1]
        return {"app": app, "form_id": form_id}

    form = new_form()
    secret = re.search(r"ggui_[0-9a-f]{48}", operator.post("apikey/add/", **form).text)[0]
    again = operator.post("apikey/add/", **form)

    assert (f"already made the key {secret[:11]}" in again.html, secret in again.html) == (
        True,
        False,
    )
    assert len(operator.find("apikey")) == 1
    operator.post("apikey/add/", **new_form())
    assert len(operator.find("apikey")) == 2


def test_a_chat_goes_with_its_last_card(operator):
    for card, chats_left in [(local.render(), 1), (local.render(), 0)]:
        operator.post(f"gguisession/{card}/delete/", post="yes")
        assert len(operator.find("hostsession")) == chats_left
