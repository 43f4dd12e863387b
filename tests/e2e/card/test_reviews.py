"""A person approves, edits, rejects and answers tool calls, alone and in a team."""

import re

from playwright.async_api import expect

from ggui_sessions.protocol.documents import dump_json
from tests.support.accessibility import violations
from tests.support.card_page import button, field
from tests.support.contracts import BOARD
from tests.support.reviews import (
    MAIL,
    REFUND,
    SQL,
    call_of,
    decide,
    decisions_of,
    send_button,
    send_decisions,
)

ASK = {"id": "ask", "name": "ask", "arguments": {}, "allowed": ["respond"]}


async def open_review(agent, page, *calls):
    opened = await agent.call("ggui_open_gate", kind="review", calls=calls)
    await page.goto(opened["cardUrl"])
    return opened["gateId"]


async def test_each_call_gets_its_own_decision_and_untouched_values_stay_exact(agent, page):
    await page.set_viewport_size({"width": 360, "height": 800})
    gate_id = await open_review(agent, page, REFUND, SQL, MAIL, ASK)
    refund = call_of(page, "refund")
    await expect(refund).to_contain_text("9223372036854775807")
    await expect(page.get_by_role("code")).to_have_text("DELETE FROM users -- ⟨U+202E⟩<b>")
    await expect(call_of(page, "send_email").get_by_role("button")).to_have_text(
        ["Approve", "Reject"]
    )

    await decide(page, "refund", "Edit", edits={"amount": "600"})
    await decide(page, "run_sql", "Reject", message="It has no WHERE")
    await page.reload()
    await send_button(page).click()
    await expect(call_of(page, "ask")).to_contain_text("This call needs a decision.")
    await decide(page, "ask", "Respond", message="Use the blue one")
    await send_button(page).click()
    await expect(field(refund, "amount")).to_be_focused()
    await expect(field(refund, "amount")).to_have_accessible_description(re.compile("500"))
    assert await violations(page) == []
    assert await page.evaluate("document.documentElement.scrollWidth") <= 360
    await field(refund, "amount").fill("40.5")
    await send_decisions(page)

    assert dump_json(await decisions_of(agent, gate_id)) == dump_json(
        [
            {"id": "refund", "type": "edit", "arguments": REFUND["arguments"] | {"amount": 40.5}},
            {"id": "sql", "type": "reject", "message": "It has no WHERE"},
            {"id": "mail", "type": "approve", "arguments": MAIL["arguments"]},
            {"id": "ask", "type": "respond", "message": "Use the blue one"},
        ]
    )
    await expect(
        page.get_by_text("1 approved, 1 edited, 1 rejected, 1 answered by you")
    ).to_be_visible()
    await expect(refund.locator("[data-side]")).to_have_text(["Before400", "After40.5"])
    assert await violations(page) == []
    assert await page.evaluate("Object.keys(sessionStorage).filter(k => /review/.test(k))") == []


async def test_one_key_press_approves_one_call_and_one_click_approves_all(agent, page):
    one = await open_review(agent, page, SQL)
    await button(page, "Approve").press("Enter")
    assert [decision["type"] for decision in await decisions_of(agent, one)] == ["approve"]

    both = await open_review(agent, page, SQL, MAIL)
    await button(page, "Approve all 2").click()
    assert [decision["type"] for decision in await decisions_of(agent, both)] == ["approve"] * 2


async def test_approve_does_not_quietly_drop_an_edit_and_json_edits_anything(agent, page):
    gate_id = await open_review(agent, page, REFUND)

    await decide(page, "refund", "Edit", edits={"amount": "40"})
    await button(page, "Approve unedited").click()
    await expect(page.get_by_text("Your changes will not be used.")).to_be_visible()
    await button(page, "Edit").click()
    await expect(field(page, "amount")).to_have_value("40")
    await button(page, "Use JSON and start again").click()
    await field(page, "Arguments as JSON").fill('{"new": 9007199254740993,}')
    await send_button(page).click()
    await expect(page.get_by_role("alert")).to_contain_text("must be JSON")
    await field(page, "Arguments as JSON").fill('{"new": 9007199254740993}')
    await page.keyboard.press("Control+Enter")

    assert (await decisions_of(agent, gate_id))[0]["arguments"] == {"new": 2**53 + 1}


async def team_pages(agent, page, kind, **options):
    card = await agent.render(BOARD)
    gate_id = await agent.ask(card, kind, quorum=2, answeredBy=["ada", "bo"], **options)
    pages = page, await page.context.new_page()
    for one, subject in zip(pages, ("ada", "bo"), strict=True):
        await one.goto((await agent.link(card, subject=subject)).url)
    return gate_id, *pages


async def test_an_edit_under_a_quorum_goes_back_to_whoever_had_approved(agent, page):
    escalate = [{"afterSeconds": 1, "to": ["cy"]}]
    gate_id, ada, bo = await team_pages(agent, page, "review", calls=[REFUND], escalate=escalate)
    await expect(ada.get_by_text("2 different people must agree.")).to_be_visible()
    await expect(ada.get_by_text("Escalated to cy")).to_be_visible()

    await button(call_of(ada, "refund"), "Approve").press("Enter")
    await expect(bo.get_by_text("Reviewed by ada")).to_be_visible()
    await button(bo, "Edit").press("Enter")
    await field(bo, "amount").fill("40")
    await field(bo, "amount").press("Enter")
    await expect(ada.get_by_text("The edit must now be approved by 1 more.")).to_be_visible()
    await expect(ada.locator("[data-side]")).to_have_text(["Before400", "After40"])
    await button(call_of(ada, "refund"), "Approve").press("Enter")

    [decision] = await decisions_of(agent, gate_id)
    assert dump_json(decision["arguments"]) == dump_json(REFUND["arguments"] | {"amount": 40})
    await expect(bo.locator(".gate-trail li")).to_contain_text(["Edited by bo", "Agreed to by ada"])
    await expect(bo.get_by_text("by you")).to_have_count(0)


async def test_a_second_person_agrees_to_the_first_one_s_answer(agent, page):
    gate_id, ada, bo = await team_pages(agent, page, "ask_user")

    await field(ada, "Your answer").fill("Porto")
    await button(ada, "Send answer").press("Enter")
    await expect(bo.locator(".gate-given")).to_have_text("Porto")
    await button(bo, "Agree").press("Enter")

    assert (await agent.answer_to(gate_id))["values"] == {"answer": "Porto"}
