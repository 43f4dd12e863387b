"""A frame finds its card, or says why it cannot, whatever its host sends or leaves out."""

import uuid

import pytest
from playwright.async_api import expect

from tests.hosts.locators import AWKWARD, expire, forget
from tests.support.card_page import DESK, field


def aged(result):
    """As the chat hands it over weeks later."""
    stale = {"expiresAt": "2020-01-01T00:00:00.000Z", "wsToken": "long-expired"}
    result["_meta"]["ai.ggui/render"] |= stale
    return result


@pytest.mark.parametrize("network", [True, False])
async def test_an_old_chat_shows_each_card_at_its_own_epoch(chat, agent, tabs, server):
    card, first = await chat.render(DESK, {"title": "As rendered"}, ttlSeconds=600)
    await (await tabs.open(card)).sync(topic="billing")
    await agent.amend(card, title="As frozen")
    await agent.emit(card, "log", "An early line")
    second = await chat.call("ggui_update", sessionId=card.id, patch={"title": "As updated"})
    await agent.amend(card, title="As it stands")
    await expire(server, card)
    await server.manage("sweepsessions", "--grace=0")

    old = await chat.mount(aged(first))
    await expect(old.text("Superseded")).to_be_visible()
    await expect(old.text("As frozen")).to_be_visible()
    await expect(old.text("An early line")).to_be_visible()
    await expect(field(old.shown, "Topic")).to_have_value("billing")
    assert (await agent.session(card))["status"] == "expired"

    new = await chat.mount(aged(second))
    await expect(new.text("As it stands")).to_be_visible()
    await new.button("Approve").click()
    assert [event["epoch"] for event in await agent.consume(card, timeout=20)] == [1]


@pytest.mark.parametrize("dropped", [["_meta"], ["_meta", "structuredContent"]])
async def test_a_stripped_result_recovers_through_the_locator(chat, agent, dropped):
    card, result = await chat.render(DESK, {"title": "First"})
    await agent.update(card, title="Second")
    frame = await chat.mount({key: result[key] for key in result if key not in dropped})

    await expect(frame.text("First")).to_be_visible()
    await expect(frame.text("Superseded")).to_be_visible()


@pytest.mark.parametrize("network", [True])
async def test_a_host_that_relays_no_tools_still_gets_a_working_card(chat, agent):
    card, result = await chat.render(DESK, {"title": "First"})
    del result["_meta"]
    frame = await chat.mount(result, lacks=["serverTools", "message"])
    await frame.button("Approve").click()

    await expect(frame.text("Tell the assistant that you have answered")).to_be_visible()
    assert [event["intent"] for event in await agent.consume(card)] == ["approve"]
    await expect(frame.text("Tell the assistant")).to_have_count(0)


async def test_a_locator_is_a_card_by_itself_and_keeps_awkward_text(chat, agent):
    card = await agent.render(DESK, {"title": AWKWARD})
    frame = await chat.mount(uri=card.result["resourceUri"])

    assert await frame.shown.get_by_role("heading", level=1).text_content() == AWKWARD
    await frame.button("Approve").click()
    assert len(await agent.consume(card, timeout=20)) == 1


async def test_a_host_that_frames_a_renders_locator_shows_that_renders_epoch(chat, agent):
    card, result = await chat.render(DESK, {"title": "First"})
    await agent.update(card, title="Second")
    frame = await chat.mount(result, uri=result["_meta"]["ui"]["resourceUri"])

    await expect(frame.text("Superseded")).to_be_visible()
    await expect(frame.text("First")).to_be_visible()


async def test_an_update_that_waits_for_an_action_shows_its_card_meanwhile(chat, agent):
    card = await agent.render(DESK, {"title": "First"})
    await agent.update(card, title="Second")
    frame = await chat.mount(input={"sessionId": card.id, "consume": {"timeout": 25}})

    await frame.button("Approve").click()
    assert [event["epoch"] for event in await agent.consume(card, timeout=20)] == [1]


async def test_a_forgotten_card_is_the_chats_own_copy_or_a_labelled_sample(chat, server):
    card, result = await chat.render(DESK, {"title": "First"})
    await forget(server, card)
    kept, sample = await chat.mount(aged(result)), await chat.mount(uri=card.result["resourceUri"])

    await expect(kept.text("This card is gone")).to_be_visible()
    await expect(kept.text("First")).to_be_visible()
    await expect(sample.text("A sample of this card")).to_be_visible()
    for frame in (kept, sample):
        await expect(frame.button("Approve")).to_be_disabled()


async def test_a_card_that_is_deleted_while_open_says_so(chat, server):
    card, frame = await chat.show(DESK, {"title": "First"})
    await forget(server, card)

    await expect(frame.text("This card is gone")).to_be_visible()
    await expect(frame.button("Approve")).to_be_disabled()


async def test_a_frame_with_no_card_says_why(chat, agent):
    card, result = await chat.render(DESK, {"title": "First"})
    silent = await chat.mount()
    refused = await chat.mount(await chat.call("ggui_render", intent="No contract"))
    unchanged = await chat.mount(await chat.call("ggui_update", sessionId=card.id, patch={}))
    empty = await chat.mount({"content": []})
    missing = {"resourceUri": f"ui://ggui/render/{uuid.uuid4()}"}
    gone = await chat.mount({"content": [], "structuredContent": missing})
    cut_off = await chat.mount(
        {"content": result["content"]}, lacks=["serverTools", "serverResources"]
    )
    cancelled = await chat.mount()
    await cancelled.bridge("sendToolCancelled", {})

    await expect(refused.text("request was refused")).to_be_visible()
    await expect(unchanged.text("Nothing changed")).to_be_visible()
    await expect(empty.text("left out this card's content")).to_be_visible()
    await expect(gone.text("This card is gone")).to_be_visible()
    await expect(cut_off.button("Try again")).to_be_visible()
    await expect(cancelled.text("was cancelled")).to_be_visible()
    await expect(silent.text("has not sent this card's content")).to_be_visible()
    await silent.bridge("sendToolResult", result)
    await expect(silent.text("First")).to_be_visible()
    await expect(silent.text("has not sent")).to_have_count(0)


async def test_only_the_parent_is_heard(chat):
    _, result = await chat.render(DESK, {"title": "From a neighbour"})
    _, own = await chat.render(DESK, {"title": "From the host"})
    frame, neighbour = await chat.mount(), await chat.mount()
    message = {"jsonrpc": "2.0", "method": "ui/notifications/tool-result", "params": result}
    await frame.bridge("sendToolResult", own)
    arrived = await frame.shown.locator("body").evaluate_handle(
        "() => ({ done: new Promise(done => addEventListener('message', event => {"
        "  if (event.source !== parent) setTimeout(done, 100) })) })"
    )
    await neighbour.shown.locator("body").evaluate(
        "(_, message) => parent.frames[0].postMessage(message, '*')", message
    )
    await arrived.evaluate("({ done }) => done")

    await expect(frame.text("From the host")).to_be_visible()


@pytest.mark.parametrize("network", [False])
async def test_a_blocked_socket_is_given_up_without_waiting_for_any_timer(chat, agent, network):
    await chat.page.context.add_init_script(
        """const later = setTimeout;
        if (parent !== self) setTimeout = (run, ms) => ms > 3000 ? 0 : later(run, ms)"""
    )
    card, frame = await chat.show(DESK, {"title": "First"})
    await agent.amend(card, title="Second")

    await expect(frame.text("Second")).to_be_visible()
