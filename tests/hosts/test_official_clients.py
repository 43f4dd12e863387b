"""The official TypeScript SDK and conformance suite, run by Deno against a real server."""

import asyncio
import json
import re
from asyncio.subprocess import PIPE
from pathlib import Path

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as LocalServer
from deno import find_deno_bin

from tests.server.test_workers import TOKEN, reads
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
    return asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE)


async def test_the_typescript_sdk_completes_a_loop(server, agent, tabs):
    script = Path(__file__).with_name("loop.ts")
    process = await deno(script, f"{server.url}/mcp", agent.key, json.dumps(BOARD))
    card = await agent.follow((await process.stdout.readline()).decode().strip())
    tab = await tabs.open(card)
    await tab.act("say", "hello")

    assert (await tab.next("props_update"))["props"] == {"title": "Heard hello"}
    assert (await tab.next("props_update"))["epoch"] == 1
    assert await process.wait() == 0


@pytest.mark.databases("sqlite", "postgresql")
@pytest.mark.slow
async def test_the_typescript_sdk_aborts_only_its_own_consume(start_server, database, tabs):
    workers = ["--workers", "2"] if database.name == "postgresql" else []
    server = await start_server(env={"GGUI_METRICS_TOKEN": TOKEN}, arguments=workers)
    agent = await server.agent()
    cards = [await agent.render(BOARD) for _ in range(2)]
    script = Path(__file__).with_name("abort.ts")
    process = await deno(script, f"{server.url}/mcp", agent.key, *(card.id for card in cards))
    await reads(server, parked_polls=2)

    process.stdin.write(b"\n")
    await reads(server, parked_polls=1)
    for card, word in zip(cards, ["later", "now"], strict=True):
        await (await tabs.open(card)).act("say", word)

    report = json.loads((await process.communicate(b"\n"))[0])
    assert report == {"heard": ["aborted", ["later"], ["now"]], "errors": []}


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
