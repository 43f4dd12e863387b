"""Makes the three MCP calls that a model in a chat makes: render, consume and amend."""

import asyncio
import os
from typing import Any

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

URL = os.environ.get("GGUI_URL", "http://127.0.0.1:6781")
HEADERS = {"Authorization": f"Bearer {os.environ['GGUI_KEY']}"}
CONTRACT = {
    "propsSpec": {"properties": {"notice": {"schema": {"type": "string"}}}},
    "actionSpec": {"choose": {"label": "Choose", "schema": {"enum": ["Soup", "Salad"]}}},
}


async def main() -> None:
    async with (
        httpx2.AsyncClient(headers=HEADERS, timeout=40) as http,
        Client(streamable_http_client(f"{URL}/mcp", http_client=http)) as mcp,
    ):

        async def call(tool: str, **arguments: Any) -> Any:
            return (await mcp.call_tool(tool, arguments)).structured_content

        card = await call("ggui_render", intent="Pick a lunch", contract=CONTRACT, props={})
        print(card["cardUrl"], flush=True)

        events: list[Any] = []
        while not events:
            events = (await call("ggui_consume", sessionId=card["sessionId"], timeout=25))["events"]

        notice = f"{events[0]['actionData']} it is."
        await call("ggui_amend", sessionId=card["sessionId"], patch={"notice": notice})
        print(notice)


asyncio.run(main())
