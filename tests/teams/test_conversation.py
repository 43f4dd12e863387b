"""One link for all the cards of a chat."""

import uuid
from datetime import timedelta

import pytest
from django.db.models import F
from playwright.async_api import expect
from yarl import URL

from ggui_sessions.client import Client
from ggui_sessions.models import HostSession
from ggui_sessions.services.access import conversation_links
from ggui_sessions.services.cards.operations import revoke_links
from tests.support.agent import Agent
from tests.support.card_page import DESK, button, card_of, field
from tests.support.inbox import question
from tests.support.stored import update_rows, with_locked_session
from tests.support.waiting import until


class Chat(Agent):
    """An agent whose cards all belong to one new host session."""

    def __init__(self, agent):
        super().__init__(agent.server, agent.key)
        self.id = uuid.uuid4().hex
        self.headers |= {"GGUI-Host-Name": "tests", "GGUI-Host-Session-Id": self.id}

    async def new_link(self, **terms):
        async with Client(self.server.url, self.key) as client:
            return await client.conversation_link(("tests", self.id), **terms)

    async def cards_at(self, link):
        """The cards' links, or the code of the refusal."""
        async with self.server.http.get("/conversation/cards", params=URL(link).query) as reply:
            body = await reply.json()
        return [card["url"] for card in body["cards"]] if reply.ok else body["error"]["code"]


def revoke_chat(host_session_id):
    chat = HostSession.objects.get(host_session_id=host_session_id)
    assert conversation_links.revoke_links(chat, by="ops")


def place(page, number):
    return page.get_by_title(f"Conversation card {number}", exact=True).content_frame


@pytest.fixture
def chat(agent):
    return Chat(agent)


async def test_cards_appear_as_they_are_rendered(server, chat, page):
    await page.goto(await chat.new_link(subject="ada"))
    await expect(page.get_by_text("There are no cards yet")).to_be_visible()

    first = await chat.render(DESK, {"title": "First"})
    await button(card_of(place(page, 1)), "Approve").click()
    assert [event["actor"] for event in await chat.consume(first)] == [
        {"via": "link", "subject": "ada"}
    ]
    gate = await chat.call("ggui_open_gate", kind="permission", title="Go?", answeredBy=["ada"])
    await expect(page).to_have_title("(1) Conversation")
    await button(question(place(page, 2), "Go?"), "Deny").press("Enter")
    assert (await chat.answer_to(gate["gateId"]))["action"] == "deny"

    await server.run(revoke_chat, chat.id)
    await expect(page.get_by_text("This link was revoked")).to_be_visible()
    await expect(page.locator("ggui-card")).to_have_count(0)


@pytest.mark.slow
async def test_two_hundred_cards_stay_light_and_keep_what_was_typed(chat, page):
    cards = [await chat.render(DESK, {"title": f"Number {n + 1}"}) for n in range(200)]
    await chat.ask(cards[4], "ask_user", title="An old question?")
    await page.goto(await chat.new_link())
    await expect(card_of(place(page, 200)).get_by_text("Number 200")).to_be_in_viewport()

    await page.get_by_role("button", name="A question is waiting").click()
    typed = field(question(place(page, 5), "An old question?"), "answer")
    await typed.fill("Half an ans")
    await page.locator("#cards > li").nth(1).scroll_into_view_if_needed()
    subject = field(card_of(place(page, 191)), "subject")
    await subject.fill("Half a sub")
    await page.get_by_role("button", name="Show earlier cards (189)").click()
    await page.locator("#cards > li").last.scroll_into_view_if_needed()

    async def few_are_loaded():
        return await page.locator("ggui-card").count() <= 8

    await expect(page.locator("#cards > li")).to_have_count(21)
    await until(few_are_loaded)
    await expect(typed).to_have_value("Half an ans")
    await expect(subject).to_have_value("Half a sub")


async def test_revoking_ends_the_access_that_it_gave(server, chat, tabs):
    link, card = await chat.new_link(), await chat.render(DESK)
    [url] = await chat.cards_at(link)
    through_chat, own = await tabs.open(await chat.follow(url)), await tabs.open(card)

    await server.run(revoke_chat, chat.id)

    assert (await through_chat.next("error"))["code"] == "BOOTSTRAP_INVALID"
    assert await chat.cards_at(link) == "bootstrap_invalid"
    assert (await server.http.get(url)).status == 403
    await own.act("approve")  # It asserts an ack.
    assert len(await chat.cards_at(await chat.new_link())) == 1


@pytest.mark.databases("sqlite")
async def test_it_shows_only_its_own_cards_on_its_own_terms(server, agent, stranger, chat):
    link, other_app = await chat.new_link(scope="view"), Chat(stranger)
    other_app.headers["GGUI-Host-Session-Id"] = chat.id
    await chat.call("ggui_delete_session", sessionId=(await chat.render(DESK)).id)
    kept, revoked = await chat.render(DESK), await chat.render(DESK)
    await other_app.render(DESK)
    await Chat(agent).render(DESK)
    await server.run(with_locked_session, revoked.id, revoke_links, by="ops")

    [url] = await chat.cards_at(link)

    shown = await chat.follow(url)
    assert (shown.id, shown.slice["scope"]) == (kept.id, "view")
    assert await chat.cards_at(link[:-1]) == "bootstrap_invalid"
    later = F("created_at") + timedelta(seconds=1)  # The row's id now belongs to another chat.
    await server.run(update_rows, HostSession, {"host_session_id": chat.id}, created_at=later)
    assert await chat.cards_at(link) == "session_not_found"
