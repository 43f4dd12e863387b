"""A host that writes its own shell around a slice's `runtimeUrl`, as the reference's hosts do."""

import json

import pytest
from playwright.async_api import expect

from tests.components.samples import NOTE, PROPS, note
from tests.e2e.views import sample
from tests.hosts.test_views import BOARD
from tests.support.card_page import DESK, button, field

MODULE = '<script type="module" crossorigin="anonymous" src="{}"></script>'
CLASSIC = '<script src="{}"></script>'
OUR_OWN = ("contractJson", "viewJson")


@pytest.fixture
def network():
    return True


def shell(result, *, without=(), script=MODULE):
    boot = {
        key: value for key, value in result["_meta"]["ai.ggui/render"].items() if key not in without
    }
    meta = f"<script>globalThis.__GGUI_META__ = {json.dumps({'ai.ggui/render': boot})};</script>"
    return f"<!doctype html><html><head>{meta}{script.format(boot['runtimeUrl'])}</head></html>"


@pytest.mark.parametrize(("script", "without"), [(MODULE, ()), (CLASSIC, ()), (MODULE, OUR_OWN)])
async def test_the_built_in_card_boots_and_is_answered(chat, agent, script, without):
    card, result = await chat.render(DESK, {"title": "First"})

    frame = await chat.mount(html=shell(result, without=without, script=script))

    await expect(frame.text("First")).to_be_visible()
    await expect(frame.button("Approve")).to_have_css("display", "flex")
    await frame.button("Approve").click()
    assert len(await agent.consume(card, timeout=20)) == 1
    await agent.amend(card, title="Second")
    await expect(frame.text("Second")).to_be_visible()
    assert await frame.awaited("heights")


@pytest.mark.parametrize("without", [(), (*OUR_OWN, "propsJson", "codeB64", "pollingUrl")])
async def test_a_component_boots_where_the_host_answers_nothing(chat, agent, page, without):
    card, result = await chat.render(NOTE, PROPS, component=note())

    await page.set_content('<iframe sandbox="allow-scripts" height="400"></iframe>')
    frame = page.locator("iframe")
    await frame.evaluate("(frame, html) => frame.srcdoc = html", shell(result, without=without))

    await field(frame.content_frame, "Draft").fill("Heard")
    await button(frame.content_frame, "Keep").click()
    [event] = await agent.consume(card, timeout=20)
    assert event["actionData"] == {"text": "Heard"}


async def test_a_slice_that_cannot_connect_is_completed_through_the_host(chat, agent):
    card, result = await chat.render(DESK, {"title": "First"})
    await agent.update(card, title="Second")

    frame = await chat.mount(html=shell(result, without=(*OUR_OWN, "wsUrl", "pollingUrl")))

    await expect(frame.text("First")).to_be_visible()
    await expect(frame.text("Superseded")).to_be_visible()


async def test_a_shell_with_no_slice_takes_the_tools_result_and_loads_views(chat):
    _, result = await chat.render(sample.CONTRACT, BOARD, component=sample.SOURCE)
    script = MODULE.format(result["_meta"]["ai.ggui/render"]["runtimeUrl"])
    unset = "<script>globalThis.__GGUI_META__ = undefined;</script>"

    frame = await chat.mount(result, html=f"<html><head>{unset}{script}</head></html>")

    await expect(frame.shown.get_by_role("group", name="Open")).to_contain_text("Plan")
    assert "ggui_runtime_load_view" not in await chat.tool_calls()


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
async def test_the_script_needs_no_key_and_is_sent_only_when_it_has_changed(server, encoding):
    path, headers = "/_ggui/iframe-runtime.js", {"Accept-Encoding": encoding}
    async with server.http.get(path, headers=headers) as first:
        assert "__GGUI_META__" in await first.text()
    async with server.http.get(
        path, headers=headers | {"If-None-Match": first.headers["ETag"]}
    ) as again:
        assert again.status == 304

    assert first.headers.get("Content-Encoding", "identity") == encoding
    assert {reply.headers["Access-Control-Allow-Origin"] for reply in (first, again)} == {"*"}
