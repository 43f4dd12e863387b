"""A real React page on another origin shows a card in its own brand, and hears its events."""

import re
import shutil
from pathlib import Path

from playwright.async_api import expect

from ggui_sessions.locale.refresh import messages_in_source
from tests.support.card_page import DESK, button, card_of, field
from tests.support.deno import run_deno
from tests.support.server import free_port
from tests.support.themes import RED_IN_CSS
from tests.support.words import texts_in, words_of

FORM = {"type": "object", "properties": {"subject": {"type": "string", "title": "Betreff"}}}
CONTRACT = {
    "propsSpec": DESK["propsSpec"],
    "actionSpec": {"reply": {"label": "Antworten", "schema": FORM}},
}
ALSO_GERMAN = {"agent", "an", "die", "in", "javascript", "link", "was"}
NAMES = ["ready", "used", "action", "handled", "repainted", "answered", "expired", "failed"]
LISTENER = f"""
    heard = [];
    for (const name of {NAMES})
        document.addEventListener(`ggui-${{name}}`, ({{detail}}) => heard.push([name, detail]));
    messages = [];
    addEventListener("message", ({{data}}) => messages.push(data.type));
"""


def karte(outer, epoch=0):
    return outer.get_by_title(f"Karte {epoch + 1}", exact=True).content_frame


async def english_in(page):
    """The words of our English messages that the card's page and frame show."""
    ours = words_of(*(re.sub(r"\{\w+\}", "", str(one.id)) for one in messages_in_source()))
    shown = re.findall(r"\w+", " ".join(await texts_in(page.frames[1:])).lower())
    return ours.intersection(shown) - ALSO_GERMAN


async def built_shop(server, folder):
    """The types come from the server, as they do for an embedder."""
    shutil.copytree(Path(__file__).with_name("react"), folder, dirs_exist_ok=True)
    for name in ("ggui-card.d.ts", "ggui-card-react.d.ts"):
        async with server.http.get(f"/static/ggui_sessions/types/{name}") as reply:
            (folder / name).write_bytes(await reply.read())
    options = ["--check", "--minify", "--platform=browser", "--format=iife", "--output=shop.js"]
    await run_deno(folder, "bundle", *options, "shop.tsx")
    return (folder / "shop.js").read_text().replace("</script", r"<\/script")


async def test_a_react_page_brands_a_card_and_hears_it(start_server, page, serve_page, tmp_path):
    port = free_port()
    server = await start_server(env={"GGUI_FRAME_ANCESTORS": f"http://localhost:{port}"})
    agent, script = await server.agent(), await built_shop(server, tmp_path)
    card = await agent.render(CONTRACT, {"title": "Bestellung 1"}, themeId="ocean")
    gate = await agent.ask(card, title="Zahlung freigeben?")
    brief = await agent.render(CONTRACT, {"title": "Bestellung 2"}, ttlSeconds=1)
    links = [card.url, brief.url, f"{card.url}x", f"{server.url}/api/v1/schema/none"]

    def html():
        return (
            f'<meta charset="utf-8"><div id="root" data-links="{" ".join(links)}"></div>'
            f"<script>{LISTENER}</script><script>{script}</script>"
            f'<script src="{server.url}/static/ggui_sessions/built/embed.js"></script>'
        )

    await page.goto(await serve_page(html(), port))
    status, outer = page.locator("output"), page.get_by_title("Karte", exact=True).content_frame
    await expect(status).to_have_text("Showing Bestellung 1")
    for main in (button(karte(outer), "Antworten"), button(outer, "Genehmigen")):
        await expect(main).to_have_css("background-color", RED_IN_CSS)
        await expect(main).to_have_css("border-radius", "2px")
    assert await english_in(page) == set()

    await field(karte(outer), "Betreff").fill("Hello")
    await button(karte(outer), "Antworten").press("Enter")
    await expect(status).to_have_text('Sent {"subject":"Hello"}')
    [action] = await agent.consume(card)
    answers = [{"id": action["id"], "outcome": "done", "message": "Gebucht."}]
    await agent.call("ggui_amend", sessionId=card.id, patch={"body": "Danke."}, answers=answers)
    await expect(karte(outer).get_by_text("Danke.")).to_be_visible()
    await button(outer, "Genehmigen").press("Enter")
    await expect(status).to_have_text("Answered approve")
    assert await english_in(page) == set()
    await agent.update(card, title="Bezahlt")
    await expect(karte(outer, 1).get_by_text("Bezahlt")).to_be_visible()
    await agent.call("ggui_delete_session", sessionId=card.id)
    await expect(status).to_have_text("Failed: deleted")

    heard = await page.evaluate("heard.splice(0)")
    assert {detail.pop("sessionId") for _, detail in heard} == {card.id}
    sent = {"actionId": action["actionId"], "name": "reply"}
    assert heard == [
        ["ready", {"epoch": 0, "state": "live", "props": {"title": "Bestellung 1"}}],
        ["used", {}],
        ["action", sent | {"data": {"subject": "Hello"}}],
        ["handled", sent | {"outcome": "done", "message": "Gebucht."}],
        ["repainted", {"epoch": 0, "props": {"title": "Bestellung 1", "body": "Danke."}}],
        ["answered", {"gateId": gate, "action": "approve", "values": {}, "actor": {"via": "link"}}],
        ["repainted", {"epoch": 1, "props": {"title": "Bezahlt", "body": "Danke."}}],
        ["failed", {"reason": "deleted"}],
    ]

    await button(page, "Next").click()
    await page.wait_for_function("heard.some(([name]) => name === 'expired')")
    await expect(status).to_have_text("Showing Bestellung 2")
    for reason in ("invalid-link", "unreachable"):
        await button(page, "Next").click()
        await expect(status).to_have_text(f"Failed: {reason}")


async def test_an_unlisted_origin_hears_nothing_even_without_the_policy(agent, page, serve_page):
    async def drop_policy(route):
        reply = await route.fetch()
        await route.fulfill(body=await reply.body(), content_type="text/html")

    card = await agent.render(CONTRACT, {"title": "Private"})
    await page.route("**/cards/*", drop_policy)
    script = f"{agent.server.url}/static/ggui_sessions/built/embed.js"
    html = (
        f'<script>{LISTENER}</script><script src="{script}"></script><ggui-card src="{card.url}">'
    )
    await page.goto(await serve_page(html, free_port()))
    outer = page.get_by_title("Card", exact=True).content_frame
    await expect(card_of(outer).get_by_text("Private")).to_be_visible()
    await expect(outer.locator("[aria-busy]")).to_have_count(0)

    # Messages arrive in order, so `ggui-ready` would come before this one.
    await outer.locator("body").evaluate("() => parent.postMessage({type: 'last'}, '*')")
    await page.wait_for_function("messages.includes('last')")
    assert set(await page.evaluate("messages")) == {"ggui:hello", "ggui:size", "last"}
