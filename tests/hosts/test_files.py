"""Files in a chat host, with and without a way to the server."""

import base64
import random

import pytest
from playwright.async_api import expect

from tests.support.files import PNG, asking, attach, fetch, pick

DATA = random.Random(1).randbytes(1_500_000)


@pytest.mark.parametrize(("network", "lacks"), [(False, []), (True, ["downloadFile"])])
async def test_a_file_goes_up_and_comes_back(chat, agent, network, lacks):
    card, frame = await chat.show(asking({"format": "file"}), lacks=lacks)

    await pick(frame.shown, "File", **{"売上.bin": DATA})
    await frame.button("Send").click()

    [event] = await agent.consume(card, timeout=20)
    file = event["actionData"]["file"]
    assert await fetch(agent, file) == DATA
    assert ("ggui_runtime_upload_part" in await chat.tool_calls()) != network
    await agent.amend(card, out=await attach(agent, card, PNG, "plot.png"))
    await expect(frame.shown.get_by_role("img", name="plot.png")).to_have_attribute("width", "2")
    await agent.amend(card, out=file)
    await frame.button("Download 売上.bin").click()
    if lacks:
        [link] = await frame.awaited("links")
        response = await agent.server.http.get(link["url"].removeprefix(agent.server.url))
        assert await response.read() == DATA
    else:
        [download] = await frame.awaited("downloads")
        assert base64.b64decode(download["contents"][0]["resource"]["blob"]) == DATA
