"""An agent and a browser tab, as light as they can be, so that the server is what is measured."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from time import perf_counter as now
from typing import Any

import aiohttp

Json = dict[str, Any]
COUNT = {"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n"]}
CONTRACT = {
    "propsSpec": {"properties": {"n": {"schema": {"type": "integer"}, "required": True}}},
    "actionSpec": {"bump": {"label": "Bump", "schema": COUNT}},
}
FOR_EVER = aiohttp.ClientTimeout()
SLICE = "ai.ggui/render"


@dataclass
class Agent:
    """It calls over MCP, unless it is told to use REST."""

    http: aiohttp.ClientSession
    browser: aiohttp.ClientSession
    rest: bool = False
    cards: list["Card"] = field(default_factory=list)

    async def call(self, tool: str, **arguments: Any) -> Json:
        if self.rest:
            return await self._post(f"/api/v1/tools/ggui_{tool}", arguments)
        params = {"name": f"ggui_{tool}", "arguments": arguments}
        body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
        result = (await self._post("/mcp", body))["result"]
        if result.get("isError"):
            raise RuntimeError(f"{tool}: {result}")
        return {**result.get("structuredContent", {}), "_meta": result.get("_meta")}

    async def _post(self, path: str, body: Json) -> Json:
        async with self.http.post(path, json=body) as response:
            response.raise_for_status()
            return dict(json.loads(await response.read()))

    async def render(self) -> Json:
        draft = {"contract": CONTRACT}
        offer = await self.call("handshake", intent="Counter", blueprintDraft=draft)
        return await self.call("render", handshakeId=offer["handshakeId"], props={"n": 0})

    async def open(self, rendered: Json, **options: Any) -> "Card":
        boot = rendered["_meta"][SLICE]
        socket = await self.browser.ws_connect(
            boot["wsUrl"], params={"wsToken": boot["wsToken"]}, max_msg_size=0
        )
        payload = {key: boot[key] for key in ("sessionId", "appId", "wsToken")} | options
        await socket.send_json({"type": "subscribe", "payload": payload})
        card = Card(self, boot["sessionId"], socket)
        await card.frame("ack")
        return card

    async def open_cards(self, count: int) -> list["Card"]:
        """The first `count` cards, each rendered and subscribed to, eight at a time."""
        missing = iter(range(len(self.cards), count))

        async def work() -> None:
            for _ in missing:
                self.cards.append(await self.open(await self.render()))

        await asyncio.gather(*(work() for _ in range(8)))
        return self.cards[:count]

    async def close_cards(self) -> None:
        """Between measures, since a socket that nobody reads answers no pings."""
        while self.cards:
            await self.cards.pop().socket.close()


@asynccontextmanager
async def agent_of(url: str, key: str) -> AsyncIterator[Agent]:
    headers = {"Authorization": f"Bearer {key}", "Accept": "application/json, text/event-stream"}
    async with (
        aiohttp.ClientSession(
            url, connector=aiohttp.TCPConnector(limit=0), headers=headers
        ) as http,
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as browser,
    ):
        yield Agent(http, browser)


@dataclass
class Card:
    agent: Agent
    session: str
    socket: aiohttp.ClientWebSocketResponse
    n: int = 0

    async def frame(self, kind: str) -> Json:
        while (frame := await self.socket.receive_json())["type"] != kind:
            if frame["type"] == "error":
                raise RuntimeError(f"socket: {frame['payload']}")
        return dict(frame["payload"])

    async def click(self) -> None:
        action = {"action": "bump", "data": {"n": self.n}}
        payload = {"sessionId": self.session, "type": "data:submit", "payload": action}
        await self.socket.send_json({"type": "action", "payload": payload})

    async def consume(self) -> float:
        """Park until an action arrives, and return when it did."""
        while not (await self.agent.call("consume", sessionId=self.session, timeout=25))["events"]:
            pass
        return now()

    async def wait_long(self) -> None:
        """Wait as an MCP client with a progress callback does, in one call."""
        arguments = {"sessionId": self.session, "timeout": 3600}
        params = {"name": "ggui_consume", "arguments": arguments, "_meta": {"progressToken": 1}}
        body = {"jsonrpc": "2.0", "id": self.session, "method": "tools/call", "params": params}
        async with self.agent.http.post("/mcp", json=body, timeout=FOR_EVER) as response:
            await response.read()

    async def wake(self, delay: float) -> float:
        """Start a consume, click `delay` seconds later, and return the time between."""
        parked = asyncio.create_task(self.consume())
        await asyncio.sleep(delay)
        clicked = now()
        await self.click()
        return await parked - clicked

    async def repainted(self) -> float:
        while (await self.frame("props_update"))["props"]["n"] != self.n:
            pass
        return now()

    async def send_amend(self, **options: Any) -> None:
        patch = {"n": self.n}
        await self.agent.call("amend", sessionId=self.session, kind="merge", patch=patch, **options)

    async def amend(self) -> float:
        """Change the props, and return the time until the browser has them."""
        self.n += 1
        started = now()
        arrived, _ = await asyncio.gather(self.repainted(), self.send_amend())
        return arrived - started

    async def loop(self) -> None:
        await self.wake(0)
        await self.amend()

    async def render_component(self) -> None:
        """The source is new each time, so that no check is answered from a cache."""
        self.n += 1
        source = f"export default function Card() {{ return <p>{self.n}</p>; }}"
        await self.agent.call("render", intent="Own", contract={}, component=source)

    async def loop_in_one_call(self) -> None:
        """The same work, where the amend also waits for the click that follows it."""
        self.n += 1
        heard = asyncio.create_task(self.send_amend(consume={"timeout": 25}))
        await self.repainted()
        await self.click()
        await heard
