"""What the built-in card says of each action, and what it keeps when one fails."""

from playwright.async_api import expect

from tests.e2e.card.schemas import TEXT, TICKETS, WHOLE, record, tickets
from tests.support.network import Network

REPLY = {"reply": record(subject=TEXT)}


async def test_the_status_follows_an_action_and_an_impatient_repeat_is_not_sent(show, page):
    network = await Network.of(page)
    shown = await show(props={"title": (TEXT, "Desk")}, actions=REPLY)
    status = shown.locator(".card-statuses")
    network.go_silent()

    await shown.field("Subject").fill("Hello")
    await shown.field("Subject").press("Enter")
    await expect(status).to_have_text("Sending…")
    await network.cut()
    await expect(status).to_contain_text("Offline")
    await shown.button("Reply").click(delay=500)
    await expect(shown.field("Subject")).to_have_value("Hello")
    network.restore()

    await expect(status).to_have_text("Saved, but no agent is listening")
    await shown.expect_sent("reply", {"subject": "Hello"})
    await expect(status).to_have_text("Picked up by the agent")
    await shown.amend(title="Done")
    await expect(status).to_have_text("Answered")


async def test_a_refusal_by_the_server_shows_at_its_field_and_keeps_the_form(show):
    # Only the server knows this format.
    block = record("id", id=WHOLE, host=TEXT | {"format": "uri-template"})
    shown = await show(props={"tickets": (TICKETS, tickets([1]))}, actions={"block": block})
    await shown.button("Block: Ticket 1.").click()

    await shown.field("Host").fill("{unclosed")
    await shown.field("Host").press("Enter")

    await expect(shown.get_by_text("Not sent:")).to_be_visible()
    await expect(shown.field("Host")).to_have_attribute("aria-invalid", "true")
    await shown.field("Host").fill("192.0.2.1")
    await shown.field("Host").press("Enter")
    await shown.expect_sent("block", {"id": 1, "host": "192.0.2.1"})


async def test_an_action_that_an_update_overtook_says_so_and_keeps_its_text(show, page):
    network = await Network.of(page)
    shown = await show(props={"title": (TEXT, "First")}, actions=REPLY)
    await network.cut()
    await shown.field("Subject").fill("Hello")
    await shown.button("Reply").click()
    await shown.agent.update(shown.card, title="Second")

    network.restore()

    await expect(shown.get_by_text("Not sent: a newer card took this one's place.")).to_be_visible()
    await expect(shown.field("Subject")).to_have_value("Hello")
    await expect(shown.field("Subject")).to_be_disabled()


async def test_an_answer_with_an_error_brings_back_what_was_sent(show):
    shown = await show(props={"error": (TEXT, None)}, actions=REPLY)
    await shown.field("Subject").fill("Monday")
    await shown.button("Reply").click()
    await shown.expect_sent("reply", {"subject": "Monday"})
    await expect(shown.field("Subject")).to_have_value("")

    await shown.amend(error="We are closed then.")

    await expect(shown.field("Subject")).to_have_value("Monday")
    await expect(shown.get_by_text("Answered: see the error above")).to_be_visible()
