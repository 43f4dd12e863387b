"""A team's day in real browsers, with a real SMTP server and a receiver of webhooks."""

import uuid
from contextlib import AsyncExitStack

import pytest
from django.contrib.auth.models import User
from playwright.async_api import expect
from standardwebhooks import Webhook

from tests.support.card_page import button, expect_connection, field
from tests.support.contracts import BOARD
from tests.support.inbox import Inbox, question
from tests.support.receivers import links_in
from tests.support.tab import refusal
from tests.support.waiting import until

pytestmark = pytest.mark.databases("sqlite")

PASSWORD = "a long password"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "locale": "en-US"}


def add_user(name):
    User.objects.create_user(name, password=PASSWORD)


@pytest.fixture
async def phone(server, chromium):
    """Opens an address in a browser of its own, which may be signed in."""
    async with AsyncExitStack() as contexts:

        async def phone(url, user=None):
            context = await contexts.enter_async_context(await chromium.new_context(**PHONE))
            if user:
                cookie = {"name": "sessionid", "value": server.cookies[user], "url": server.url}
                await context.add_cookies([cookie])
            page = await context.new_page()
            await page.goto(url)
            return page

        yield phone


async def test_the_teams_day(server, mailbox, receiver, phone, tabs):
    agent, inbox = await server.agent("expenses"), f"{server.url}/inbox/"
    added = await server.manage("addwebhook", "--app", "expenses", f"{receiver.url}/day")
    ada, cy = await phone(inbox, "ada"), await phone(inbox, "cy")
    card = await agent.render(BOARD)

    # Two members of finance must approve a claim, which is not for the claimant to see.
    claim, rule = "Pay 1,840 EUR to cy?", {"groups": ["finance"], "except": ["cy"]}
    payment = await agent.ask(card, title=claim, answeredBy=rule, quorum=2, timeoutSeconds=120)
    await button(question(ada, claim), "Approve").tap()
    await expect(question(ada, claim)).to_contain_text("1 more must agree")

    await cy.reload()
    await expect_connection(cy, "online")
    await expect(question(cy, claim)).to_have_count(0)
    await cy.goto(f"{inbox}{payment}/")
    await expect(cy.get_by_text("This question is not in your inbox")).to_be_visible()
    assert await Inbox(server, user="cy").answer(payment) == "gate_not_found"

    ben = await phone(*links_in(await mailbox.first("ben@example.com", claim)))
    await expect(question(ben, claim)).to_contain_text("1 of 2 people has agreed")
    await button(ben, "Approve").tap()
    await expect(question(ada, claim)).not_to_have_attribute("data-open", "")
    await ada.goto(f"{inbox}?tab=answered")
    await expect(question(ada, claim)).to_contain_text("by 2 people")
    approvals = (await agent.answer_to(payment))["approvals"]
    assert [(one["subject"], one["via"]) for one in approvals] == [
        ("ada", "login"),
        ("ben", "link"),
    ]

    # The agent cannot approve its own budget. Finance is silent, so it goes to the directors.
    budget, steps = "Raise my budget?", [{"afterSeconds": 1, "to": {"groups": ["directors"]}}]
    raising = await agent.ask(
        card, title=budget, answeredBy=rule | {"signedIn": True}, escalate=steps
    )
    by_key = await agent.call(
        "ggui_runtime_respond_gate", sessionId=card.id, gateId=raising, action="approve"
    )
    as_ada = await tabs.open(await agent.link(card, subject="ada"))
    adas_inbox = (await agent.call("ggui_create_link", inbox=True, subject="ada"))["cardUrl"]
    assert by_key["code"] == refusal(await as_ada.respond(raising, "approve")) == "FORBIDDEN"
    assert await Inbox(server, link=adas_inbox).answer(raising) == "gate_not_found"

    dee = await phone(*links_in(await mailbox.first("dee@example.com", budget)), "dee")
    await expect(question(dee, budget)).to_contain_text("Escalated to the group")
    await button(dee, "Say why not…").tap()
    await field(dee, "Reason").fill("Not this quarter")
    await button(dee, "Deny").tap()
    assert (await agent.answer_to(raising))["values"] == {"reason": "Not this quarter"}

    def events():
        verify = Webhook(added.stdout.strip()).verify
        told = [verify(post.body, post.headers) for post in receiver.at("/day")]
        return [event for event in told if event["type"].startswith("gate.")]

    await until(lambda: len(events()) == 4)
    assert [(e["type"], e["data"]["gateId"], e["data"].get("actor")) for e in events()] == [
        ("gate.opened", payment, None),
        ("gate.resolved", payment, {"via": "link", "subject": "ben"}),
        ("gate.opened", raising, None),
        ("gate.resolved", raising, {"via": "login", "subject": "dee"}),
    ]
    assert "cy@example.com" not in [mail["To"] for mail in mailbox.about(claim)]


async def test_a_half_typed_answer_survives_news_and_going_offline(server, agent, card, phone):
    await server.run(add_user, name := uuid.uuid4().hex)
    page = await phone(f"{server.url}/inbox/")
    await page.get_by_label("Username").fill(name)
    await page.get_by_label("Password").fill(PASSWORD)
    await button(page, "Sign in").tap()
    await expect(page.get_by_text("Nothing waits for you")).to_be_visible()

    gate = await agent.ask(card, "ask_user", title="Which <b>day</b>?", answeredBy=[name])
    asked = question(page, "Which <b>day</b>?")
    await (typed := asked.get_by_role("textbox")).fill("Fri")
    await agent.ask(card, title="Urgent?", answeredBy=[name], timeoutSeconds=60)
    await expect(page).to_have_title("(2) Inbox")
    await page.keyboard.type("day")
    await expect(typed).to_have_value("Friday")
    await expect(page.get_by_role("group").last).to_contain_text("Urgent?")

    await page.context.set_offline(True)
    await expect_connection(page, "offline")
    await asked.get_by_role("button").first.press("Enter")
    await page.context.set_offline(False)
    assert (await agent.answer_to(gate))["values"] == {"answer": "Friday"}
    await expect(asked).to_contain_text("by you")

    other = await page.context.new_page()
    await other.goto(f"{server.url}/inbox/?tab=answered")
    await expect(other.get_by_role("group")).to_contain_text("Friday")
    await button(other, "Sign out").tap()
    await expect(other.get_by_text("You are signed out")).to_be_visible()
    await expect(page.get_by_role("link", name="Sign in again")).to_be_visible()
    await expect(page.get_by_role("group")).to_have_count(0)
