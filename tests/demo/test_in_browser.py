"""The gallery's board, chat, comments and custom component, in a browser, with their agents."""

import re

import pytest
from playwright.async_api import expect

from tests.support.accessibility import violations
from tests.support.card_page import button, card_of, field
from tests.support.waiting import until

AT_END = "list => list.scrollTop > 0 && list.scrollHeight - list.scrollTop - list.clientHeight < 2"


@pytest.fixture
async def visit(page, urls, examples_agent):
    """Open an example, and give its frame and a way to amend it."""
    agent = examples_agent

    async def visit(slug):
        await page.goto(urls[slug])
        card = await agent.follow(urls[slug])
        await expect(card_of(page).get_by_role("heading", level=1)).to_be_visible()
        return card_of(page), lambda **patch: agent.amend(card, **patch)

    return visit


async def retitle(shown, amend):
    await amend(title="Amended")
    await expect(shown.get_by_role("heading", name="Amended")).to_be_visible()


async def test_the_newest_comment_scrolls_into_view_and_a_draft_survives(visit):
    shown, amend = await visit("comments")
    comments = shown.get_by_role("log", name="Comments")
    await comments.evaluate("list => list.scrollTo(0, 0)")
    await field(shown, "Your comment").fill("Too slow")
    await shown.get_by_role("radio").nth(1).press("Space")

    await retitle(shown, amend)
    assert await comments.evaluate("list => list.scrollTop") == 0
    await button(shown, "Post").press("Enter")

    await expect(comments).to_contain_text("Too slow")
    await expect(comments).to_contain_text("Sorry to hear that")
    await until(lambda: comments.evaluate(AT_END))


async def test_a_task_is_moved_a_refused_move_goes_back_and_a_draft_survives(visit):
    shown, amend = await visit("kanban")
    to_do, doing = (shown.get_by_role("group", name=name) for name in ("To do", "Doing"))
    await field(shown, "New task").fill("Order cake")

    for task in ("Write the release notes", "Rotate the signing key"):
        await button(shown, f"Move {task}").press("Enter")
        await shown.get_by_role("menuitem", name="Move to Doing").press("Enter")
        await expect(doing).to_contain_text("Write the release notes")
        await expect(shown.locator("[data-pending]")).to_have_count(0)
    await expect(to_do).to_contain_text("holds 3 tasks at most")
    await retitle(shown, amend)
    await field(shown, "New task").press("Enter")

    await expect(to_do).to_contain_text("Order cake")


async def test_a_reply_streams_in_while_the_next_message_is_typed(visit):
    shown, amend = await visit("chat")
    box, messages = field(shown, "Message"), shown.get_by_role("log", name="Messages")

    await box.fill("What is <b>amend</b>?")
    await box.press("Enter")
    await box.press_sequentially("And then")

    await expect(messages.get_by_text("stays where it is.")).to_have_count(1)
    await retitle(shown, amend)
    await expect(messages.get_by_text("What is <b>amend</b>?")).to_have_count(1)
    await expect(box).to_have_value("And then")
    await expect(box).to_be_focused()


async def test_the_focus_goes_to_the_next_row_when_a_ticket_is_closed(visit, page):
    shown, _ = await visit("triage")
    rows = shown.locator("tbody tr")
    following = await rows.nth(3).get_by_text(re.compile(r"^T-\d+$")).inner_text()

    await rows.nth(2).get_by_role("button", name="Close").press("Enter")

    await expect(rows.filter(has_text=following)).to_be_focused()
    await page.keyboard.press("Tab")
    await expect(rows.filter(has_text=following).get_by_role("checkbox")).to_be_focused()


async def test_the_focus_goes_to_the_next_card_when_an_expense_is_approved(visit, page):
    shown, _ = await visit("expense")

    await button(shown, "Approve").press("Enter")

    await expect(card_of(page, 1).locator("#card")).to_be_focused()


async def test_the_custom_component_books_seats_and_fits_a_phone(visit, page):
    await page.set_viewport_size({"width": 320, "height": 700})
    shown, _ = await visit("seats")
    assert await violations(page) == []
    assert await shown.locator("html").evaluate("html => html.scrollWidth <= innerWidth")

    for name in ("A1", "A2", "Book"):
        await button(shown, name).press("Enter")

    await expect(shown.get_by_text("A1, A2 booked.")).to_be_visible()
    await expect(button(shown, "A1")).to_be_disabled()
