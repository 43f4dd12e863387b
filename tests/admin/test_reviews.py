"""An operator decides a review's tool calls in the admin, alone and in a team."""

import html
import re

import pytest
from playwright.async_api import expect

from ggui_sessions.protocol.documents import dump_json
from tests.support.card_page import button
from tests.support.contracts import BOARD
from tests.support.reviews import MAIL, REFUND, SQL, decisions_of

pytestmark = pytest.mark.databases("sqlite")


async def test_an_edit_is_refused_beside_its_field_and_then_taken_exactly(agent, root, page):
    gate = await agent.ask(await agent.render(BOARD), "review", calls=[REFUND, SQL, MAIL])
    await root.visit(page, f"gate/{gate}/change/")
    refund, sql, _ = await page.locator(".ggui-call").all()
    await expect(sql).to_contain_text("DELETE FROM users -- ⟨U+202E⟩<b>")
    await expect(button(page, "Approve all")).to_be_visible()

    await refund.get_by_role("radio", name="Edit").check()
    await (amount := refund.get_by_label("amount", exact=True)).fill("600")
    await sql.get_by_role("radio", name="Reject").check()
    await sql.get_by_label("Why not?").fill("It has no WHERE")
    await button(page, "Send decisions").click()
    await expect(amount).to_have_accessible_description(re.compile("500"))
    await amount.fill("40")
    await button(page, "Send decisions").click()

    assert dump_json(await decisions_of(agent, gate)) == dump_json(
        [
            {"id": "refund", "type": "edit", "arguments": REFUND["arguments"] | {"amount": 40}},
            {"id": "sql", "type": "reject", "message": "It has no WHERE"},
            {"id": "mail", "type": "approve", "arguments": MAIL["arguments"]},
        ]
    )
    record = (await root.get(f"gate/{gate}/change/")).text
    assert "1 approved, 1 edited, 1 rejected by root (signed in)" in record
    assert "amount Before 400 After 40" in record


async def form_of(operator, gate):
    page = (await operator.get(f"gate/{gate}/change/")).html
    return {"action": "decide", "0-shown": re.search(r'"0-shown" value="(\w+)"', page)[1]}


async def test_a_page_from_before_another_person_s_edit_approves_nothing(agent, staff):
    root, approver, card = staff["root"], staff["approver"], await agent.render(BOARD)
    rules = {"quorum": 2, "answeredBy": {"subjects": ["root", "approver"], "signedIn": True}}
    gate = await agent.ask(card, "review", calls=[REFUND], **rules)
    answer, stale = f"gate/{gate}/answer/", await form_of(approver, gate)

    told = await root.post(answer, **stale, **{"0-type": "edit", "0-json": '{"amount": 4}'})
    assert "Open, 1 of 2 agreed" in told.text
    assert "root, approver, signed in" in told.text
    refused = (await approver.post(answer, **stale)).text
    assert "edited by someone else" in refused
    assert "The edit must now be approved by 1 more. Edited by root" in refused

    fresh = await form_of(approver, gate)
    for _ in range(2):  # The second is the rest of a double click.
        assert "Edited by approver" in (await approver.post(answer, **fresh)).text
    assert (await decisions_of(agent, gate))[0]["arguments"] == {"amount": 4}
    assert "Edited by root" in (await root.session(card)).text


async def test_a_correction_sent_after_the_review_closed_is_not_reported_as_taken(agent, root):
    gate = await agent.ask(await agent.render(BOARD), "review", calls=[REFUND])
    answer, form = f"gate/{gate}/answer/", await form_of(root, gate) | {"0-type": "edit"}

    for amount, is_refused in (40, False), (40, False), (4, True):
        told = await root.post(answer, **form, **{"0-json": f'{{"amount": {amount}}}'})
        assert ("already closed" in told.text) == is_refused


async def test_agree_sends_the_first_person_s_values_digit_for_digit(agent, staff, tabs):
    card, values = await agent.render(BOARD), {"order": 2**53 + 1, "note": '"a"\r\n<b>'}
    fields = {"order": {"type": "integer"}, "note": {"type": "string"}}
    gate = await agent.ask(card, "form", schema={"type": "object", "properties": fields}, quorum=2)
    tab = await tabs.open(await agent.link(card, subject="ada"))
    await tab.respond(gate, "accept", **values)

    page = (await staff["root"].get(f"gate/{gate}/change/")).html
    shown, action = re.search(r'name="values" value="([^"]+)">\s*<.*"(\w+)">Agree<', page).groups()
    await staff["root"].post(f"gate/{gate}/answer/", action=action, values=html.unescape(shown))

    answer = await agent.answer_to(gate)
    assert answer["values"] == values
    assert [given["subject"] for given in answer["approvals"]] == ["ada", "root"]
