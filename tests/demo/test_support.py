"""The example that puts its tool calls before a person."""

from playwright.async_api import expect

from tests.support.card_page import button, card_of
from tests.support.reviews import decide, send_decisions


async def test_only_what_the_reviewer_allows_is_run(urls, page):
    await page.goto(urls["support"])
    await button(card_of(page), "Resolve ticket").click()

    await decide(page, "refund_order", "Edit", edits={"amount": "30"})
    await decide(page, "run_sql", "Reject", message="It has no WHERE.")
    await send_decisions(page)

    await expect(card_of(page).get_by_text("order_id: 1042, amount: 30")).to_be_visible()
    await expect(card_of(page).get_by_text("rejected. It has no WHERE.")).to_be_visible()
