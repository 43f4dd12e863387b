"""An agent's answer to an action is seen by its sender alone, who keeps what they typed."""

import pytest
from playwright.async_api import expect

from tests.e2e.card.schemas import TEXT, TICKETS, WHOLE, record, tickets
from tests.support.card_page import button, card_of, field

BOOK = {"book": record(guest=TEXT, day=TEXT)}
PROPS = {"title": (TEXT, "Tables"), "error": (TEXT, None)}


@pytest.fixture
async def other_page(chromium):
    context = await chromium.new_context()
    yield await context.new_page()
    await context.close()


async def book(shown, frame, guest):
    await field(frame, "Guest").fill(guest)
    await button(frame, "Book").click()
    event = await shown.expect_sent("book", {"guest": guest})
    await expect(field(frame, "Guest")).to_have_value("")
    return event


async def answer(shown, event, outcome, tool="ggui_amend", patch=None, **said):
    answers = [{"id": event["id"], "outcome": outcome, **said}]
    change = {"patch": patch} if patch else {}
    await shown.agent.call(tool, sessionId=shown.card.id, answers=answers, **change)


def status_of(frame):
    return frame.locator(".card-statuses")


async def test_each_sender_sees_their_own_answer(show, page, other_page):
    shown = await show(props=PROPS, actions=BOOK)
    await answer(shown, await book(shown, shown, "First"), "done", message="Table 4 is yours.")
    await expect(status_of(shown)).to_have_text("Done: Table 4 is yours.")
    await other_page.goto(shown.card.url)
    other = card_of(other_page)

    event = await book(shown, other, "Second")
    await answer(shown, event, "refused", message="<b>Full</b>", fields={"guest": "Not listed."})
    await shown.amend(title="Later")

    await expect(status_of(other)).to_have_text("Refused: <b>Full</b>")
    await expect(field(other, "Guest")).to_have_value("Second")
    await expect(field(other, "Guest")).to_have_accessible_description("Not listed.")
    await expect(shown.get_by_text("Later")).to_be_visible()
    await expect(status_of(shown)).to_have_text("Done: Table 4 is yours.")
    await expect(field(shown, "Guest")).to_have_value("")


async def test_a_waiting_action_is_answered_across_a_reload_and_in_no_other_tab(
    show, page, other_page
):
    shown = await show(props=PROPS, actions=BOOK)
    await shown.field("Guest").fill("First")
    await shown.button("Book").click()
    await expect(status_of(shown)).to_contain_text("Saved")
    await page.reload()
    await other_page.goto(shown.card.url)
    other = card_of(other_page)
    for frame in (shown, other):
        await expect(status_of(frame)).to_contain_text("no agent is listening")

    event = await shown.expect_sent("book", {"guest": "First"})
    await answer(shown, event, "refused", message="Full")

    await expect(status_of(shown)).to_have_text("Refused: Full")
    await expect(shown.field("Guest")).to_have_value("First")
    await expect(status_of(other)).to_have_text("Answered")
    await expect(field(other, "Guest")).to_have_value("")


async def test_a_shared_error_concerns_only_the_action_that_it_answers(show, other_page):
    shown = await show(props=PROPS, actions=BOOK)
    await book(shown, shown, "First")
    await shown.amend(title="Tables")  # It changes nothing, and is an answer all the same.
    await expect(status_of(shown)).to_have_text("Answered")
    await other_page.goto(shown.card.url)
    other = card_of(other_page)

    for guest in ("Second", "Second again"):
        await book(shown, other, guest)
        await shown.amend(error="We are full.")
        await expect(field(other, "Guest")).to_have_value(guest)
        await expect(status_of(other)).to_have_text("Answered: see the error above")

    await expect(shown.get_by_text("We are full.")).to_be_visible()
    await expect(status_of(shown)).to_have_text("Answered")
    await expect(shown.field("Guest")).to_have_value("")


async def test_an_update_carries_unsent_and_refused_text_but_not_what_was_accepted(show, page):
    shown = await show(props=PROPS, actions=BOOK)
    await shown.field("Day").press_sequentially("Mon")

    await shown.agent.update(shown.card, title="Second")
    second = card_of(page, 1)
    await expect(field(second, "Day")).to_be_focused()
    await page.keyboard.type("day")
    await button(second, "Book").click()
    event = await shown.expect_sent("book", {"day": "Monday"})

    await answer(shown, event, "refused", "ggui_update", {"title": "Third"}, fields={"day": "Shut"})
    third = card_of(page, 2)
    await expect(field(third, "Day")).to_have_accessible_description("Shut")
    await button(third, "Book").click()
    event = await shown.expect_sent("book", {"day": "Monday"})

    await answer(shown, event, "done", "ggui_update", {"title": "Fourth"})
    await expect(field(card_of(page, 3), "Day")).to_have_value("")


async def test_a_rows_form_keeps_its_text_through_paging_filtering_refusal_and_update(show, page):
    note = record("id", id=WHOLE, remark=TEXT)
    shown = await show(
        props={"title": (TEXT, "Desk"), "tickets": (TICKETS, tickets(range(60)))},
        actions={"note": note},
    )
    await shown.button("Note: Ticket 1.").click()
    await shown.field("Remark").fill("about one")
    await shown.button("Note: Ticket 2.").click()
    await expect(shown.field("Remark")).to_have_value("")
    await shown.button("Cancel").click()
    await shown.button("Note: Ticket 1.").click()

    await shown.button("Page 2").click()
    await shown.button("Page 1").click()
    search = shown.get_by_role("searchbox")
    await search.fill("Ticket 33")
    await expect(shown.row("Ticket 33.")).to_be_visible()
    await search.fill("")
    await expect(shown.field("Remark")).to_have_value("about one")
    await expect(search).to_be_focused()

    await shown.agent.update(shown.card, title="Second")
    remark = field(card_of(page, 1), "Remark")
    await expect(remark).to_have_value("about one")
    await remark.fill("about one!")
    await remark.press("Enter")
    event = await shown.expect_sent("note", {"id": 1, "remark": "about one!"})
    await expect(remark).to_have_count(0)

    await answer(shown, event, "refused", fields={"remark": "Say more."})
    await expect(remark).to_have_value("about one!")
    await expect(remark).to_have_accessible_description("Say more.")
