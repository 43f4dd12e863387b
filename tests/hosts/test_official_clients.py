"""The official TypeScript SDK and conformance suite, run by Deno against a real server."""

import asyncio
import json
import re
from pathlib import Path

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as LocalServer
from deno import find_deno_bin

from tests.support.contracts import BOARD

pytestmark = pytest.mark.databases("sqlite")

CONFORMANCE = "npm:@modelcontextprotocol/conformance@0.1.16"
# The others need the suite's own sample tools, or a capability that this server does not declare.
SCENARIOS = [
    "server-initialize",
    "ping",
    "tools-list",
    "resources-list",
    "server-sse-multiple-streams",
    "dns-rebinding-protection",
]


def deno(*arguments):
    options = ["--quiet", "--no-config", "--no-lock", "--no-prompt"]
    allowed = ["--allow-net=127.0.0.1", "--allow-env", "--allow-read", "--allow-sys"]
    command = [find_deno_bin(), "run", *options, *allowed, *arguments]
    return asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)


async def test_the_typescript_sdk_completes_a_loop(server, agent, tabs):
    script = Path(__file__).with_name("loop.ts")
    process = await deno(script, f"{server.url}/mcp", agent.key, json.dumps(BOARD))
    card = await agent.follow((await process.stdout.readline()).decode().strip())
    tab = await tabs.open(card)
    await tab.act("say", "hello")

    assert (await tab.next("props_update"))["props"] == {"title": "Heard hello"}
    assert (await tab.next("props_update"))["epoch"] == 1
    assert await process.wait() == 0


@pytest.fixture
async def keyed_url(server, agent):
    """The suite sends no credentials, so a relay adds the key and changes nothing else."""

    async def relay(request):
        headers, body = {**request.headers, **agent.headers}, await request.read()
        headers.pop("Transfer-Encoding", None)
        async with server.http.request(request.method, "/mcp", headers=headers, data=body) as reply:
            return web.Response(status=reply.status, headers=reply.headers, body=await reply.read())

    app = web.Application()
    app.router.add_route("*", "/mcp", relay)
    async with LocalServer(app) as local:
        yield str(local.make_url("/mcp"))


@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.slow
async def test_a_conformance_scenario_passes(keyed_url, scenario):
    process = await deno(CONFORMANCE, "server", "--url", keyed_url, "--scenario", scenario)
    report = (await process.communicate())[0].decode()

    assert process.returncode == 0, report
    assert re.search(r"Passed: (\d+)/\1, 0 failed", report), report
