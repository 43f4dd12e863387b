"""An agent that calls tools over REST, or over MCP with the official client."""

import contextlib
from dataclasses import dataclass

import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client


class RefusedError(Exception):
    def __init__(self, code, message, violations=(), status=None):
        super().__init__(message)
        self.code, self.message, self.violations, self.status = code, message, violations, status

    @property
    def fields(self):
        return [violation["field"] for violation in self.violations]


@dataclass
class Card:
    result: dict

    @property
    def id(self):
        return self.result["sessionId"]

    @property
    def url(self):
        return self.result["cardUrl"]

    @property
    def slice(self):
        return self.result["_meta"]["ai.ggui/render"]


class Agent:
    def __init__(self, server, key):
        self.server, self.key = server, key
        self.headers = {"Authorization": f"Bearer {key}"}

    async def call(self, tool, **arguments):
        path = f"/api/v1/tools/{tool}"
        async with self.server.http.post(path, json=arguments, headers=self.headers) as response:
            body = await response.json()
        if response.status != 200:
            raise RefusedError(**body["error"], status=response.status)
        return body

    async def refused(self, tool, **arguments):
        with pytest.raises(RefusedError) as caught:
            await self.call(tool, **arguments)
        return caught.value

    async def get(self, path, **query):
        async with self.server.http.get(path, params=query, headers=self.headers) as response:
            assert response.status == 200, await response.text()
            return await response.json()

    async def handshake(self, contract, **draft):
        draft = {"contract": contract, **draft}
        return await self.call("ggui_handshake", intent="A test", blueprintDraft=draft)

    async def render(self, contract, props=None, **options):
        options = {"intent": "A test", "contract": contract, "props": props or {}, **options}
        return Card(await self.call("ggui_render", **options))

    async def poll(self, card, timeout=0, **options):
        return await self.call("ggui_consume", sessionId=card.id, timeout=timeout, **options)

    async def consume(self, card, timeout=20):
        return (await self.poll(card, timeout))["events"]

    async def amend(self, card, /, **patch):
        return await self.call("ggui_amend", sessionId=card.id, patch=patch)

    async def update(self, card, /, **patch):
        return await self.call("ggui_update", sessionId=card.id, patch=patch)

    async def emit(self, card, channel, payload, complete=False):
        item = {"channel": channel, "payload": payload, "complete": complete}
        return await self.call("ggui_emit", sessionId=card.id, **item)

    async def link(self, card, **options):
        """The same card, as the holder of a new link has it."""
        made = await self.call("ggui_create_link", sessionId=card.id, **options)
        return await self.follow(made["cardUrl"])

    async def follow(self, url):
        """Exchange a link for a token, as the card page does."""
        session_id, _, query = url.rpartition("/")[2].partition("?")
        async with self.server.http.post(f"/api/sessions/{session_id}/token?{query}") as response:
            meta = {"ai.ggui/render": await response.json()}
        return Card({"sessionId": session_id, "cardUrl": url, "_meta": meta})

    async def ask(self, card, kind="permission", title="May I?", **options):
        """Open a gate, and return its id."""
        gate = {"sessionId": card.id, "kind": kind, "title": title, **options}
        return (await self.call("ggui_open_gate", **gate))["gateId"]

    async def answer_to(self, gate_id, timeout=20):
        return await self.call("ggui_await_gate", gateId=gate_id, timeout=timeout)

    async def session(self, card):
        return await self.call("ggui_get_session", sessionId=card.id)

    async def journal(self, card):
        return await self._all(f"/api/v1/sessions/{card.id}/events/")

    async def epochs(self, card):
        return await self._all(f"/api/v1/sessions/{card.id}/epochs/")

    async def _all(self, path):
        results = []
        while path:
            page = await self.get(path.removeprefix(self.server.url))
            results, path = results + page["results"], page["next"]
        return results

    @contextlib.asynccontextmanager
    async def over_mcp(self, **options):
        async with httpx2.AsyncClient(headers=self.headers, timeout=60) as http:
            transport = streamable_http_client(f"{self.server.url}/mcp", http_client=http)
            async with Client(transport, **options) as client:
                yield McpAgent(self.server, self.key, client)


class McpAgent(Agent):
    def __init__(self, server, key, client):
        super().__init__(server, key)
        self.client = client

    async def call(self, tool, _meta=None, **arguments):
        result = await self.client.call_tool(tool, arguments, meta=_meta)
        if result.is_error:
            raise RefusedError(message=result.content[0].text, **result.meta["ggui-sessions/error"])
        return result.structured_content | ({"_meta": result.meta} if result.meta else {})
