"""An operator, in a browser, finds out why "I pressed Send and nothing happened"."""

from urllib.parse import quote

import pytest
from playwright.async_api import expect

from tests.components.samples import fresh_contract, note
from tests.support.card_page import DESK, button, card_of, field, open_desk
from tests.support.contracts import FEEDBACK


def drawn(page, title):
    return page.get_by_title(title, exact=True).content_frame


@pytest.mark.databases("sqlite", "postgresql")
@pytest.mark.parametrize(
    ("fault", "progress"),
    [("Waiting for an agent", "Not picked up"), ("Not repainted", "No repaint since")],
)
async def test_an_operator_finds_out_why_a_click_did_nothing(
    agent, viewer, chat, page, fault, progress
):
    await agent.render(DESK, {"title": "An earlier card"}, _meta=chat.meta)
    card = await agent.render(FEEDBACK, intent="Ask about the refund", _meta=chat.meta)
    await page.goto((await agent.link(card, subject="customer-7")).url)
    await field(card_of(page), "Category").fill("billing")
    await field(card_of(page), "Comments").fill("Still no refund")
    await button(card_of(page), "Send feedback").click()
    await expect(card_of(page).get_by_text("Saved")).to_be_visible()
    if fault == "Not repainted":
        await agent.consume(card)

    await viewer.visit(page)
    await page.get_by_role("link", name=fault).click()
    row = page.get_by_role("row").filter(has_text=card.id[:8])
    await expect(row).to_contain_text(fault)
    await row.get_by_role("link", name="claude: chat-").click()

    await expect(page.locator(".ggui-banner.ggui-bad")).to_contain_text(
        f"{fault}. Ask about the refund"
    )
    earlier, asked, sent = await page.locator(".ggui-transcript > li").all()
    await expect(drawn(earlier, "Epoch 0").get_by_text("An earlier card")).to_be_visible()
    await asked.scroll_into_view_if_needed()
    await expect(field(drawn(asked, "Epoch 0"), "Category")).to_have_value("billing")
    for told in ["Send feedback", "customer-7", "Still no refund", progress]:
        await expect(sent).to_contain_text(told)

    await sent.get_by_role("link", name="Ask about the refund").click()
    await expect(page.locator(".ggui-banner:visible")).to_contain_text(fault)


async def test_the_list_of_sessions_fits_a_laptop(agent, viewer, chat, page):
    card = await agent.render(FEEDBACK, intent="Ask about the refund", _meta=chat.meta)
    await page.set_viewport_size({"width": 1280, "height": 800})

    await viewer.visit(page, f"gguisession/?q={card.id}")

    await expect(page.locator("td.field-last_activity")).to_be_in_viewport(ratio=0.99)


async def test_a_frozen_card_keeps_its_props_while_the_head_follows_amends(agent, viewer, page):
    card = await agent.render(DESK, {"title": "Draft"})
    await agent.amend(card, title="As frozen")
    await agent.update(card, title="Opened")
    await agent.amend(card, title="Amended")
    await viewer.visit(page, f"gguisession/{card.id}/change/")
    head, frozen = drawn(page, "Live card"), drawn(page, "Epoch 0")
    await expect(head.get_by_text("Amended")).to_be_visible()

    await agent.amend(card, title="Amended again")

    await expect(head.get_by_text("Amended again")).to_be_visible()
    await expect(page.get_by_text("The session has changed")).to_be_visible()
    await page.get_by_role("heading", name="Frozen cards").scroll_into_view_if_needed()
    await expect(frozen.get_by_text("As frozen")).to_be_visible()
    for shown in (head, frozen):
        await expect(button(shown, "Approve")).to_be_disabled()


async def test_any_moment_is_drawn_with_the_context_of_the_action_before(agent, viewer, page):
    card, shown = await open_desk(page, agent)
    await field(shown, "Topic").fill("billing")
    await button(shown, "Approve").click()
    await agent.consume(card)
    await agent.amend(card, title="Second")
    await agent.amend(card, title="Third")
    await viewer.visit(page, f"gguisession/{card.id}/change/")

    for seq, title, topic in [(1, "First", "all"), (4, "Second", "billing")]:
        await page.locator(f"#entry-{seq}").get_by_text("Show the card at this moment").click()
        moment = drawn(page, f"Card at entry {seq}")
        await expect(moment.get_by_text(title)).to_be_visible()
        await expect(field(moment, "Topic")).to_have_value(topic)


async def test_cards_load_as_they_come_near(agent, viewer, chat, page):
    card = await agent.render(DESK, {"title": "Card 0"}, _meta=chat.meta)
    for number in range(1, 30):
        await agent.update(card, title=f"Card {number}")
    [pk] = await viewer.find("hostsession", q=chat.id)
    asked = []
    page.on("request", lambda request: asked.append(request.url))

    await viewer.visit(page, f"hostsession/{pk}/change/")
    await expect(drawn(page, "Epoch 0").get_by_text("Card 0")).to_be_visible()
    assert len([url for url in asked if "/card/" in url]) < 12

    await page.locator(".ggui-card").last.scroll_into_view_if_needed()
    await expect(drawn(page, "Epoch 29").get_by_text("Card 29")).to_be_attached()


async def test_a_components_frame_reaches_neither_the_admin_nor_the_session(agent, root, page):
    card = await agent.render(fresh_contract(), {"title": "First"}, component=note())
    await root.visit(page, f"gguisession/{card.id}/change/")
    shown = drawn(page, "Live card")
    await expect(shown.get_by_text("Mine: First")).to_be_visible()

    for reach in ["parent.document.title", "document.cookie", "fetch('/admin/')"]:
        attempt = f"async () => {{ try {{ await {reach} }} catch {{ return 'refused' }} }}"
        assert await shown.locator("html").evaluate(attempt) == "refused", reach
    for message in [
        {"type": "action", "actionId": "0123456789", "name": "save", "data": {"text": "x"}},
        {"type": "context", "slot": "tab", "value": "changed"},
    ]:
        await shown.locator("html").evaluate("(_, sent) => parent.postMessage(sent, '*')", message)
    await agent.amend(card, title="Second")
    await expect(shown.get_by_text("Second")).to_be_visible()

    session = await agent.session(card)
    assert (session["pendingActions"], session["context"]["tab"]) == (0, "all")


async def test_a_link_that_was_searched_for_does_not_reach_the_component(agent, viewer, page):
    card = await agent.render(fresh_contract(), {"title": "First"}, component=note())
    link = card.url.partition("k=")[2]
    await viewer.visit(page, f"gguisession/?q={quote(card.url)}")

    await page.get_by_role("link", name=card.id[:8]).click()

    shown = drawn(page, "Live card")
    await expect(shown.get_by_text("Mine: First")).to_be_visible()
    assert link in page.url
    assert link not in await shown.locator("html").evaluate("() => document.referrer")


async def test_an_admin_action_starts_and_ends_on_the_sessions_page(agent, root, page):
    card = await agent.render(DESK, {"title": "First"})
    await root.visit(page, f"gguisession/{card.id}/change/")

    await button(page, "Expire now").click()
    assert (await agent.session(card))["status"] == "active"
    await page.get_by_role("button", name="Yes").click()

    await expect(page.get_by_text("Expired by an operator")).to_be_visible()
    await expect(button(page, "Undo the expiry")).to_be_visible()


async def test_a_transcript_names_time_zones_and_says_when_it_is_outdated(
    agent, tabs, viewer, chat, page
):
    contract = {"propsSpec": {"properties": {"at": {"schema": {"type": "string"}}}}}
    card = await agent.render(contract, {"at": "2026-03-01T09:00:00Z"}, _meta=chat.meta)
    tab = await tabs.open(card)
    await tab.send("host_context_observed", hostContext={"timeZone": "Asia/Tokyo"})
    await tab.ask("ping")
    await agent.update(card, at="Later")
    [pk] = await viewer.find("hostsession", q=chat.id)

    await viewer.visit(page, f"hostsession/{pk}/change/")
    await expect(
        page.get_by_text("time zone, UTC. It was last opened in Asia/Tokyo")
    ).to_be_visible()
    await expect(page.get_by_text("The host session has changed")).to_be_hidden()

    await agent.render(contract, _meta=chat.meta)
    await expect(page.get_by_text("The host session has changed")).to_be_visible()
