"""A card's frame holds no credential, and its page passes on only what a card may say."""

from playwright.async_api import expect

from tests.support.card_page import DESK, button, card_of, open_desk, submitted

POST = "(_, message) => parent.postMessage(message, '*')"
ACTION = {"type": "action", "actionId": "0123456789", "name": "reject", "data": None}


async def test_the_frame_is_given_no_credential(agent, page):
    await page.add_init_script(
        "window.heard = []; addEventListener('message', (event) => heard.push(event.data))"
    )
    async with page.expect_response(lambda response: "/token?" in response.url) as exchange:
        card, shown = await open_desk(page, agent)
    token = (await (await exchange.value).json())["wsToken"]

    known = await shown.locator("html").evaluate(
        "html => JSON.stringify([heard, location.href, document.referrer, html.outerHTML])"
    )

    assert "First" in known
    assert token not in known
    assert card.url.split("k=")[1] not in known


async def test_the_frame_reaches_nothing_outside_itself(agent, page):
    _, shown = await open_desk(page, agent)
    reaches = ["parent.location.href", "localStorage", "document.cookie", "fetch('/ggui/live')"]

    for reach in reaches:
        attempt = f"async () => {{ try {{ await {reach} }} catch {{ return 'refused' }} }}"
        assert await shown.locator("html").evaluate(attempt) == "refused", reach


async def test_a_frozen_frame_cannot_speak_for_the_live_card(agent, page):
    card, old = await open_desk(page, agent)
    await agent.update(card, title="Second")
    await expect(old.get_by_text("Superseded")).to_be_visible()

    await old.locator("html").evaluate(POST, {"type": "context", "slot": "topic", "value": "old"})
    await old.locator("html").evaluate(POST, {**ACTION, "epoch": 1})
    await button(card_of(page, 1), "Approve").click()

    [event] = await agent.consume(card)
    assert event["uiContext"]["topic"] == "all"
    assert await submitted(agent, card) == ["approve"]


async def test_malformed_messages_and_those_of_other_windows_are_ignored(agent, page):
    card, shown = await open_desk(page, agent)
    errors = []
    page.on("pageerror", lambda error: errors.append(error))

    await page.evaluate("message => postMessage(message, '*')", ACTION)
    for message in [None, 7, {"type": "action"}, {"type": "size", "height": "tall"}]:
        await shown.locator("html").evaluate(POST, message)
    await shown.locator("html").evaluate(POST, {"type": "context", "slot": "other", "value": 1})
    await shown.locator("html").evaluate(
        "() => postMessage({type: 'change', change: {state: 'frozen'}}, '*')"
    )
    await button(shown, "Approve").click()

    [event] = await agent.consume(card)
    assert event["uiContext"] == {"topic": "all", "search": ""}
    assert await submitted(agent, card) == ["approve"]
    assert errors == []


async def test_only_web_and_mail_links_open_and_they_learn_nothing(server, agent, page):
    target = f"{server.url}/"
    card = await agent.render(DESK, {"body": f"Read [the policy]({target})."})
    await page.goto(card.url)
    shown = card_of(page)
    await button(shown, "Approve").click()

    async with page.context.expect_page() as opening:
        for url in ["javascript:void 0", "data:text/html,hello", "/admin/"]:
            await shown.locator("html").evaluate(POST, {"type": "open", "url": url})
        await shown.get_by_role("link", name="the policy").click()

    opened = await opening.value
    await expect(opened).to_have_url(target)
    assert await opened.evaluate("[opener, document.referrer]") == [None, ""]
    assert len(page.context.pages) == 2
