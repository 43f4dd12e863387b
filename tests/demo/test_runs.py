"""Starting and stopping the example agents, alone and under `serve --demo`."""

import asyncio
import json
import re

import aiohttp
import psutil
import pytest

from tests.client.participants import follow, next_line, repainted
from tests.support.agent import Agent
from tests.support.waiting import TIMEOUT_SECONDS, until

pytestmark = pytest.mark.databases("sqlite")

NEXT_RELEASE = """
import runpy
from ggui_sessions.demo import survey
survey.CONTRACT.document["actionSpec"]["skip"] = {"label": "Skip"}
runpy.run_module("ggui_sessions.demo", run_name="__main__")
"""


async def test_a_second_run_resumes_each_card_whose_contract_is_the_same(
    server, run_examples, tabs
):
    agent = await server.agent("two-runs")
    async with run_examples(agent) as first:
        assert first.first_line == first.urls["kanban"]
        first.stdin.close()
        assert await asyncio.wait_for(first.wait(), TIMEOUT_SECONDS) == 0
    tab = await follow(tabs, first.urls["feedback"])
    await tab.act("submit", {"rating": 3})

    async with run_examples(agent, "-c", NEXT_RELEASE) as second:
        assert "Thank you for the 3" in (await repainted(tab))["notice"]

    assert [slug for slug, url in second.urls.items() if url != first.urls[slug]] == ["survey"]
    listed = (await agent.call("ggui_list_sessions", hostName="demo"))["sessions"]
    assert sorted(row["hostSessionId"] for row in listed) == sorted([*first.urls, "survey"])


async def test_an_example_whose_card_expires_renders_a_new_one(start_server, run_examples):
    server = await start_server(env={"GGUI_DEFAULT_TTL_SECONDS": "5"})
    async with run_examples(await server.agent()) as examples:
        renewed = json.loads(await next_line(examples))

    assert renewed["url"] != examples.urls[renewed["slug"]]


async def signs_in(server, name, password):
    async with aiohttp.ClientSession(server.url, cookie_jar=aiohttp.CookieJar(unsafe=True)) as http:
        async with http.get("/admin/login/") as form:
            token = form.cookies["csrftoken"].value
        fields = {"username": name, "password": password, "csrfmiddlewaretoken": token}
        async with http.post("/admin/login/?next=/admin/", data=fields) as response:
            return response.url.path == "/admin/"


async def test_serve_prints_a_way_in_that_works_and_shows_secrets_once(start_server, tabs):
    server = await start_server(demo=True)

    def links():
        return re.findall(r"Open this card: (\S+)", server.output)

    [link] = await until(links)
    name, password = re.search(r"Login: +(\S+) / (\S+)", first_run := server.output).groups()
    key = re.search(r"Agent key: +(\S+)", first_run)[1]
    assert f"{server.url}/admin/" in first_run
    assert f'{server.url}/mcp --header "Authorization: Bearer {key}"' in first_run
    children = psutil.Process(server.process.pid).children()
    [agents] = [child for child in children if "demo" in " ".join(child.cmdline())]

    await server.restart()
    await until(lambda: links() == [link, link])

    assert not agents.is_running() or agents.status() == psutil.STATUS_ZOMBIE
    later = server.output.removeprefix(first_run)
    assert password not in later
    assert key not in later
    assert await signs_in(server, name, password)
    async with Agent(server, key).over_mcp() as agent:
        assert (await agent.render({})).url
    tab = await follow(tabs, link)
    await tab.act("add", {"title": "Order cake"})
    assert (await repainted(tab))["tasks"][-1]["title"] == "Order cake"
