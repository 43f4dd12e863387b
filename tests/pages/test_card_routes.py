"""What the card page and its frame answer, to good links and to bad ones."""

import json
import re

import pytest

from ggui_sessions.models import GguiSession
from tests.support.card_page import DESK
from tests.support.stored import update_session

pytestmark = pytest.mark.databases("sqlite")


async def fetch(server, url):
    async with server.http.get(url.removeprefix(server.url)) as response:
        return response, await response.text()


def carried(html, name):
    return json.loads(re.search(f'<script id="{name}"[^>]*>(.*?)</script>', html)[1])


def delete_session(session_id):
    GguiSession.objects.filter(pk=session_id).delete()


async def test_the_page_keeps_its_link_to_itself(server, agent):
    card = await agent.render(DESK, {"title": "<script>alert(1)</script>"})

    response, html = await fetch(server, card.url)

    assert response.status == 200
    assert response.headers["Referrer-Policy"] == "no-referrer"
    assert "no-store" in response.headers["Cache-Control"]
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    assert "unsafe" not in response.headers["Content-Security-Policy"]
    assert card.url.split("k=")[1] not in html
    assert "<title>&lt;script&gt;alert(1)&lt;/script&gt;</title>" in html


async def test_the_frame_is_sandboxed_wherever_it_is_opened(server):
    response, _ = await fetch(server, "/card-frame")

    directives = response.headers["Content-Security-Policy"].split("; ")
    assert {"sandbox allow-scripts", "default-src 'none'"} <= set(directives)
    assert not any("unsafe-eval" in directive for directive in directives)


async def test_a_browser_may_keep_the_frame_that_a_page_names_and_no_other(server, agent):
    _, html = await fetch(server, (await agent.render(DESK)).url)
    url = carried(html, "routes")["frame"]

    named, document = await fetch(server, url)
    outdated, _ = await fetch(server, f"{url}0")

    assert "immutable" in named.headers["Cache-Control"]
    assert named.headers["Content-Encoding"] == "gzip"
    assert outdated.headers["Cache-Control"] == "no-cache"
    assert not re.search("<script src|<link", document)
    assert "unsafe" not in re.search("script-src[^;]*", named.headers["Content-Security-Policy"])[0]


async def test_the_page_carries_its_card_unless_that_is_large(server, agent):
    card = await agent.render(DESK, {"title": "</script><b>"})
    await agent.emit(card, "log", "Started")

    opening = carried((await fetch(server, card.url))[1], "opening")["card"]
    assert opening["ack"]["session"]["props"] == {"title": "</script><b>"}
    assert [item["payload"] for item in opening["streamItems"]] == ["Started"]

    await agent.emit(card, "log", "long " * 30_000)
    assert carried((await fetch(server, card.url))[1], "opening")["card"] is None


async def test_a_damaged_link_explains_itself(server, agent):
    card, other = await agent.render(DESK), await agent.render(DESK)
    path, link = card.url.split("?k=")
    damaged = [path, card.url[:-5], f"{path}?k=%00%FF", f"/cards/{other.id}?k={link}", "/cards/x"]

    for url in damaged:
        response, html = await fetch(server, url)
        assert (response.status, "This link does not work" in html) == (403, True), url


async def test_a_link_copied_out_of_a_sentence_opens(server, agent):
    card = await agent.render(DESK)

    for tail in (".", ").", "%3E,", "**%20"):
        assert (await fetch(server, card.url + tail))[0].status == 200, tail


async def test_a_revoked_link_and_a_deleted_card_explain_themselves(server, agent):
    card = await agent.render(DESK)

    await server.run(update_session, card.id, link_generation=1)
    response, html = await fetch(server, card.url)
    assert (response.status, "was revoked" in html, "copied" in html) == (403, True, False)

    await server.run(delete_session, card.id)
    response, html = await fetch(server, card.url)
    assert (response.status, "This card is gone" in html) == (404, True)
