"""A client of the test's server, and one behind a proxy that fails on cue."""

import json

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from ggui_sessions.client import Client


@pytest.fixture
async def ggui(agent):
    async with Client(agent.server.url, agent.key) as client:
        yield client


class Proxy:
    def __init__(self, agent):
        self.agent = agent
        # For the next calls: a status, a long wait's late error, or "lose the reply".
        self.faults = []
        self.requests = []

    async def relay(self, request):
        fault = self.faults.pop(0) if self.faults else None
        self.requests.append((request.headers.get("Prefer"), await request.json()))
        if isinstance(fault, dict):
            return web.Response(text=f"  {json.dumps({'error': fault})}")
        if isinstance(fault, int):
            return web.Response(status=fault, text="<h1>Not now</h1>")
        upstream = self.agent.server.http.post(
            request.path, data=await request.read(), headers=self.agent.headers
        )
        async with upstream as reply:
            response = web.Response(status=reply.status, body=await reply.read())
        if fault:
            request.transport.abort()
        return response


@pytest.fixture
async def proxy(agent):
    proxy, app = Proxy(agent), web.Application()
    app.router.add_post("/{path:.*}", proxy.relay)
    async with TestServer(app) as front, Client(str(front.make_url("")), agent.key) as proxy.ggui:
        yield proxy
