"""Operators list, download and delete files."""

import uuid

import pytest
from playwright.async_api import expect

from tests.support.card_page import button
from tests.support.contracts import BOARD
from tests.support.files import asking, attach, fetch, pick, saved


@pytest.mark.databases("sqlite")
async def test_a_file_is_found_downloaded_and_deleted(agent, root, viewer):
    word, card = uuid.uuid4().hex, await agent.render(BOARD)
    file = await attach(agent, card, b"<h1>Hi", f"<b>{word}.html")
    [pk] = await viewer.find("cardfile", q=word.upper())

    assert f"<b>{word}.html" in (await viewer.get(f"cardfile/{pk}/change/")).text
    download = await viewer.get(f"cardfile/{pk}/download/")
    assert (download.type, download.html) == ("application/octet-stream", "<h1>Hi")
    await viewer.do("cardfile", "remove", pk)
    assert await fetch(agent, file) == b"<h1>Hi"
    await root.do("cardfile", "remove", pk)
    assert await fetch(agent, file) == 404


async def test_an_operator_answers_with_a_file_and_downloads_a_cards(agent, root, page):
    card = await agent.render(asking({"format": "file"}))
    await agent.amend(card, out=await attach(agent, card, b"result", "out.txt"))
    gate = await agent.ask(card, "ask_user", schema={"format": "file"})

    await root.visit(page, f"gate/{gate}/change/")
    form = page.get_by_title("Answer", exact=True).content_frame
    await pick(form, "Answer", **{"scan.pdf": b"%PDF"})
    await expect(form.get_by_text("Uploaded")).to_be_visible()
    await button(form, "Send answer").click()

    assert await fetch(agent, (await agent.answer_to(gate))["values"]["answer"]) == b"%PDF"
    await expect(page.locator("#searchbar")).to_be_visible()
    await root.visit(page, f"gguisession/{card.id}/change/")
    shown = page.locator("iframe").first.content_frame
    assert await saved(page, shown, "out.txt") == ("out.txt", b"result")
