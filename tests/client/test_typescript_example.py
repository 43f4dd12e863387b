"""The TypeScript agent, on types that are generated from the server's OpenAPI document."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.deno import run_deno, start_deno
from tests.support.waiting import until

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "typescript"


@pytest.mark.databases("sqlite")
async def test_it_survives_an_outage_and_takes_over_a_lost_lease(start_server, tabs, tmp_path):
    server = await start_server()
    agent = await server.agent()
    env = {"GGUI_URL": server.url, "GGUI_KEY": agent.key}
    shutil.copytree(EXAMPLE, tmp_path, dirs_exist_ok=True)
    await run_deno(tmp_path, "task", "types", env=env)
    assert "?: Record<string, never>" not in (tmp_path / "ggui.d.ts").read_text()

    url, again = [await run_deno(tmp_path, "task", "agent", "ask", "A-17", env=env) for _ in "12"]
    card = await agent.follow(url.strip())
    assert card.id in again
    refusal = await run_deno(
        tmp_path, "task", "agent", "work", env=env | {"GGUI_KEY": "wrong"}, status=1
    )
    assert refusal.startswith("unauthenticated: ")
    await (await tabs.open(card)).act("rate", {"rating": 4})
    # Another worker takes the action, and dies.
    assert (await agent.call("ggui_consume", queue="ratings", leaseSeconds=1))["events"]

    await server.kill()
    worker = await start_deno(tmp_path, "run", "--allow-all", "agent.ts", "work", env=env)
    try:
        assert b"Trying again" in await worker.stdout.readline()
        await server.start()

        async def is_acknowledged():
            return "action.acknowledged" in [event["type"] for event in await agent.journal(card)]

        await until(is_acknowledged)
    finally:
        worker.kill()
        await worker.wait()

    assert (await agent.session(card))["props"]["notice"] == "Thank you!"
    recorded = [json.loads(path.read_text()) for path in (tmp_path / "ratings").iterdir()]
    assert recorded == [{"ref": "A-17", "actionData": {"rating": 4}}]
