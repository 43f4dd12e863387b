"""No refusal goes unseen, and what it refused stays within reach."""

import pytest
from playwright.async_api import expect

from tests.e2e.card.schemas import TEXT, TICKETS, WHOLE, record, tickets
from tests.support.card_page import button, card_of, field

pytestmark = pytest.mark.databases("sqlite")

BOOK = {"book": record(guest=TEXT, day=TEXT)}
PROPS = {"title": (TEXT, "Tables"), "error": (TEXT, None), "notice": (TEXT, None)}
NOTE = {"note": record("id", id=WHOLE, remark=TEXT)}
RESTORE = "Restore what I sent"


def listed(frame):
    return frame.locator(".card-refusal")


async def book(frame, guest):
    await field(frame, "Guest").fill(guest)
    await field(frame, "Guest").press("Enter")
    await expect(field(frame, "Guest")).to_have_value("")


async def answer(shown, event, outcome, **said):
    answers = [{"id": event["id"], "outcome": outcome, **said}]
    await shown.agent.call("ggui_amend", sessionId=shown.card.id, answers=answers)


async def test_a_refusal_outlasts_its_row(show):
    actions = {"claim": record("id", id=WHOLE)} | NOTE
    shown = await show(props={"tickets": (TICKETS, tickets(range(4)))}, actions=actions)
    await shown.button("Claim: Ticket 1.").click()
    await shown.refuse(await shown.expect_sent("claim", {"id": 1}), "Somebody else took it")
    await expect(shown.get_by_text("Somebody else took it")).to_be_visible()
    await expect(listed(shown)).to_have_count(0)
    await shown.amend(tickets=tickets([0, 2, 3]))
    await expect(listed(shown)).to_contain_text("Claim · Refused: Somebody else took it")
    await shown.button("Dismiss").press("Enter")
    await expect(listed(shown)).to_have_count(0)

    await shown.button("Note: Ticket 2.").press("Enter")
    await shown.field("Remark").fill("about two")
    await shown.field("Remark").press("Enter")
    event = await shown.expect_sent("note", {"id": 2, "remark": "about two"})
    await expect(shown.field("Remark")).to_have_count(0)
    await shown.button("Note: Ticket 3.").press("Enter")
    await shown.field("Remark").fill("about three")
    await shown.refuse(event, "Closed meanwhile")
    await expect(listed(shown).locator("dd")).to_have_text(["2", "about two"])
    await expect(shown.field("Remark")).to_have_value("about three")

    await shown.button(RESTORE).press("Enter")
    await expect(shown.field("Remark")).to_have_value("about two")
    await shown.amend(tickets=tickets([0, 3]))
    await expect(shown.get_by_text("is no longer in this list")).to_be_visible()
    await expect(shown.get_by_text("Refused: Closed meanwhile")).to_be_visible()
    await expect(shown.field("Remark")).to_have_value("about two")
    await expect(listed(shown)).to_have_count(0)


async def test_a_refusal_outlasts_the_next_entry_and_an_update(show, page):
    pin = {"type": "string", "format": "password"}
    shown = await show(props=PROPS, actions={"book": record(guest=TEXT, pin=pin)})
    await shown.get_by_label("Pin").fill("4711")
    await book(shown, "One")
    await book(shown, "Two")
    one, two = await shown.agent.consume(shown.card)
    await shown.field("Guest").fill("Three")
    await answer(shown, one, "refused", fields={"guest": "Barred."})
    await answer(shown, two, "done")
    await expect(shown.locator(".card-statuses")).to_have_text("Done")
    await expect(listed(shown)).to_contain_text("guest: Barred.")
    await expect(listed(shown).locator("dd")).to_have_text(["One", "••••••••"])
    await expect(shown.button(RESTORE)).to_be_disabled()

    await shown.field("Guest").press("Enter")
    await answer(shown, await shown.expect_sent("book", {"guest": "Three"}), "done")
    await shown.button(RESTORE).press("Enter")
    await expect(shown.field("Guest")).to_have_accessible_description("Barred.")
    await expect(shown.field("Guest")).to_be_focused()
    await book(shown, "Uno")
    event = await shown.expect_sent("book", {"guest": "Uno", "pin": "4711"})
    await expect(listed(shown)).to_have_count(0)

    await shown.agent.update(shown.card, title="Checking")
    await shown.refuse(event, "No table")
    await expect(field(card_of(page, 1), "Guest")).to_have_value("Uno")
    await expect(card_of(page, 1).get_by_text("Refused: No table")).to_be_visible()


async def test_a_shared_error_is_a_refusal_only_where_it_can_be_about_nothing_else(
    show, page, tabs
):
    shown = await show(props=PROPS, actions=BOOK)
    other, status = await tabs.open(shown.card), shown.locator(".card-statuses")

    async def expect_unsure(guest, error):
        await expect(listed(shown)).to_contain_text(f"is about what you sent: {error}")
        await expect(listed(shown).locator("dd")).to_have_text([guest])
        await expect(status).to_have_text("Answered")
        await expect(shown.field("Guest")).to_have_value("")

    refusal, success = {"error": "Not listed"}, {"error": None, "notice": "Booked"}
    for guest, patches in ("Ann", [refusal, success]), ("Bo", [{"notice": "Done"}, refusal]):
        await book(shown, guest)
        await other.act("book", {"guest": "Other"})
        assert len(await shown.agent.consume(shown.card)) == 2
        for patch in patches:
            await shown.amend(**patch)
        await expect_unsure(guest, "Not listed")

    await book(shown, "Cy")
    await shown.agent.consume(shown.card)
    await shown.amend(notice="The error was left standing")
    await expect_unsure("Cy", "Not listed")

    await shown.button(RESTORE).press("Enter")
    await expect(shown.field("Guest")).to_have_value("Cy")
    await book(shown, "Di")
    await shown.agent.consume(shown.card)
    await shown.amend(notice="Checking", error=None)
    await expect(status).to_have_text("Answered")
    gate_id = await shown.agent.ask(shown.card)  # Its answer is consumed, yet is nobody's action.
    await button(page, "Deny").press("Enter")
    await shown.agent.answer_to(gate_id)
    await shown.agent.consume(shown.card, timeout=0)
    await shown.amend(error="No")
    await expect(status).to_have_text("Answered: see the error above")
    await expect(shown.field("Guest")).to_have_value("Di")
    await expect(listed(shown)).to_have_count(0)


async def test_an_update_carries_the_text_of_rows_that_the_new_card_does_not_show(show, page):
    shown = await show(props={"tickets": (TICKETS, tickets(range(25)))}, actions=NOTE)
    await shown.button("Page 2").click()
    for number in (11, 12):
        await shown.button(f"Note: Ticket {number}.").press("Enter")
        await shown.field("Remark").fill(f"about {number}")

    await shown.agent.update(shown.card, tickets=tickets(n for n in range(25) if n != 11))

    new = card_of(page, 1)
    await expect(new.get_by_text("11 is no longer in this list")).to_be_visible()
    await expect(new.get_by_text("Ticket 12. is elsewhere in this list")).to_be_visible()
    await expect(field(new, "Remark").first).to_have_value("about 11")
    await field(new, "Remark").last.press("Enter")
    await shown.expect_sent("note", {"id": 12, "remark": "about 12"})
    await button(new, "Cancel").first.press("Enter")
    await expect(field(new, "Remark")).to_have_count(0)


async def test_every_click_of_a_run_counts_but_a_double_click_is_one(show, page):
    shown = await show(actions={"more": {"label": "Add one"}, "end": {"label": "End"}})
    for clicks, expected in (6, 6), (2, 1):
        await shown.button("Add one").click(click_count=clicks)
        await shown.button("End").press("Enter")
        sent = []
        while "end" not in sent:
            sent += [event["intent"] for event in await shown.agent.consume(shown.card)]
        assert sent == ["more"] * expected + ["end"]
