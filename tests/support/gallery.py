"""The example cards that `serve --demo` lists on its first page."""

import html
import re

from ggui_sessions.demo.__main__ import EXAMPLES

from .waiting import until


async def listed_links(server):
    async with server.http.get("/") as response:
        assert response.status == 200
        return [html.unescape(x) for x in re.findall(r'/cards/[^"]+', await response.text())]


async def gallery_links(server):
    """The examples appear one by one, so this waits for the last."""

    async def whole():
        return len(links := await listed_links(server)) == len(EXAMPLES) and links

    return await until(whole)
