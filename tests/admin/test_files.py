"""Operators list, download and delete files."""

import uuid

import pytest

from tests.support.contracts import BOARD
from tests.support.files import attach, fetch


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
