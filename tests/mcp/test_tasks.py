"""The tasks extension: one call, then polls that any worker can answer and that lose nothing."""

import asyncio
import uuid
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Literal

import mcp_types as types
import pytest
from django.db import transaction
from django.utils import timezone
from mcp.client.extension import ClientExtension, ResultClaim

from ggui_sessions.models import App, GguiSession, WaitTask
from ggui_sessions.services.access.keys import Caller
from ggui_sessions.services.cards import lifetime
from ggui_sessions.services.delivery import tasks
from ggui_sessions.services.personal_data.erasing import erase
from ggui_sessions.services.personal_data.finding import Traces
from tests.support.agent import Agent
from tests.support.contracts import BOARD
from tests.support.stored import update_rows

TASKS = "io.modelcontextprotocol/tasks"
on_one_database = pytest.mark.databases("sqlite")


@dataclass
class TaskClient:
    agent: Agent
    declares: bool = True

    async def request(self, method, **params):
        capabilities = {"extensions": {TASKS: {}}} if self.declares else {}
        params["_meta"] = {
            "io.modelcontextprotocol/protocolVersion": "2026-07-28",
            "io.modelcontextprotocol/clientCapabilities": capabilities,
        }
        headers = self.agent.headers | {
            "Mcp-Protocol-Version": "2026-07-28",
            "Mcp-Method": method,
            "Mcp-Name": str(params.get("name") or params.get("taskId")),
        }
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        async with self.agent.server.http.post("/mcp", json=message, headers=headers) as reply:
            body = await reply.json()
        return body.get("result", body)

    async def call(self, tool, **arguments):
        return await self.request("tools/call", name=tool, arguments=arguments)

    async def start(self, card, timeout=25, **options):
        task = await self.call("ggui_consume", sessionId=card.id, timeout=timeout, **options)
        assert (task["resultType"], task["status"]) == ("task", "working")
        return task["taskId"]

    async def get(self, task_id):
        return await self.request("tasks/get", taskId=task_id)

    async def output(self, task_id):
        async with asyncio.timeout(20):
            while (task := await self.get(task_id))["status"] == "working":  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        return task["result"]["structuredContent"]


def intents(output):
    return [event["intent"] for event in output["events"]]


@pytest.fixture
def client(agent):
    return TaskClient(agent)


@pytest.fixture
async def card(agent):
    return await agent.render(BOARD)


@pytest.fixture
async def tab(card, tabs):
    return await tabs.open(card)


async def test_every_poll_of_a_finished_task_gives_the_same_result(agent, client, card, tab):
    task_id = await client.start(card)
    working = await client.get(task_id)
    await tab.act("poke")

    polls = await asyncio.gather(*(client.get(task_id) for _ in range(6)))
    await tab.act("say", {"word": "later"})

    assert (working["status"], working["pollIntervalMs"]) == ("working", 1000)
    assert working["ttlMs"] == 2 * 3600 * 1000
    assert polls == [await client.get(task_id)] * 6
    assert intents(polls[0]["result"]["structuredContent"]) == ["poke"]
    assert intents(await agent.poll(card)) == ["say"]


async def test_another_worker_answers_and_a_result_survives_a_kill(start_server, tabs):
    first = await start_server()
    second = await start_server(env=first.env)
    agent = await first.agent()
    card = await agent.render(BOARD)
    here, there = TaskClient(agent), TaskClient(Agent(second, agent.key))
    task_id = await here.start(card)
    await (await tabs.open(card)).act("poke")
    await first.kill()

    output = await there.output(task_id)
    await second.restart()

    assert intents(output) == ["poke"]
    assert await there.output(task_id) == output


class CreatedTask(types.Result):
    result_type: Literal["task"]
    task_id: str


class PolledTask(types.Result):
    status: str
    result: types.CallToolResult | None = None


class GetTask(types.Request[dict[str, Any], str]):
    method: str = "tasks/get"
    name_param = "taskId"


class Polling(ClientExtension):
    identifier = TASKS

    def __init__(self):
        self.has_polled = asyncio.Event()

    def claims(self):
        return [ResultClaim(result_type="task", model=CreatedTask, resolve=self.resolve)]

    async def resolve(self, created, context):
        poll = GetTask(params={"taskId": created.task_id})
        while not (task := await context.session.send_request(poll, PolledTask)).result:
            self.has_polled.set()
            await asyncio.sleep(0.05)
        return task.result


@on_one_database
async def test_the_official_client_awaits_a_gate_in_one_call(agent, card):
    gate_id, polling = await agent.ask(card), Polling()
    async with agent.over_mcp(extensions=[polling]) as mcp:
        assert TASKS in mcp.client.server_capabilities.extensions
        waiting = asyncio.create_task(mcp.answer_to(gate_id, 25))
        await asyncio.wait_for(polling.has_polled.wait(), 20)
        closed = await agent.call("ggui_cancel_gate", gateId=gate_id)
        assert await waiting == closed


@on_one_database
async def test_a_client_from_before_the_extension_is_not_offered_it(agent):
    async with agent.over_mcp(mode="legacy") as mcp:
        assert TASKS not in mcp.client.server_capabilities.extensions


@on_one_database
async def test_what_need_not_wait_is_no_task(agent, client, card, tab):
    arguments = {"sessionId": card.id, "timeout": 25}
    results = [
        await client.call("ggui_consume", sessionId=card.id),
        await client.call("ggui_consume", **arguments, limit=0),
        await client.call("ggui_consume", sessionId="nobody's", timeout=25),
        await client.call("ggui_consume", timeout="soon"),
        await client.call("ggui_get_session", sessionId=card.id),
        await TaskClient(agent, declares=False).call(
            "ggui_consume", sessionId=card.id, timeout=0.01
        ),
    ]
    await tab.act("poke")
    ready = await client.call("ggui_consume", **arguments)

    assert {result["resultType"] for result in [*results, ready]} == {"complete"}
    assert [result["isError"] for result in results] == [False, False, True, True, False, False]
    assert intents(ready["structuredContent"]) == ["poke"]


@on_one_database
async def test_a_task_ends_empty_at_its_timeout_and_keeps_its_warning(client, card):
    output = await client.output(await client.start(card, "0.1", leaseSecond=5))
    assert (output["events"], output["status"]) == ([], "active")
    assert "leaseSecond" in output["warning"]


@on_one_database
async def test_a_queue_is_leased_and_acknowledged_through_tasks(agent, client, tabs):
    tab = await tabs.open(await agent.render(BOARD, queue="tasks"))
    options, heard = {"queue": "tasks", "timeout": 25, "leaseSeconds": 60, "ack": []}, []
    for word in "one", "two":
        task = await client.call("ggui_consume", **options)
        await tab.act("say", {"word": word})
        [event] = (await client.output(task["taskId"]))["events"]
        options["ack"] = [event["id"]]
        heard.append(event["actionData"]["word"])
    assert heard == ["one", "two"]


@on_one_database
async def test_a_cancelled_or_forgotten_task_takes_nothing(agent, client, card, tab):
    cancelled, _forgotten = await client.start(card), await client.start(card)
    assert "error" not in await client.request("tasks/cancel", taskId=cancelled)
    await tab.act("poke")

    assert (await client.get(cancelled))["status"] == "cancelled"
    assert intents(await agent.poll(card)) == ["poke"]


def complete_unheard(task_id, read_again):
    """Complete a task as a poll does, and undo that as a poll whose caller has left does."""
    from ggui_sessions.mcp.tasks import _check

    caller = Caller(WaitTask.objects.get(pk=task_id).app)
    task, deliveries = tasks.poll(caller, task_id, lambda *given: _check(caller, *given))
    if read_again:
        tasks.poll(caller, task_id, None)
    tasks.reopen(task, deliveries)


@pytest.mark.parametrize("read_again", [False, True])
async def test_a_poll_whose_caller_left_puts_back_what_nobody_read(
    server, agent, client, card, tab, read_again
):
    task_id = await client.start(card)
    await tab.act("poke")

    await server.run(complete_unheard, task_id, read_again)

    assert intents(await agent.poll(card)) == ([] if read_again else ["poke"])
    assert (await client.get(task_id))["status"] == ("completed" if read_again else "working")


@on_one_database
async def test_only_its_own_caller_can_reach_a_task(server, agent, stranger, client, card):
    mine, a_users = await client.start(card), await client.start(card)
    await server.run(update_rows, WaitTask, {"pk": a_users}, owner="user 1")

    for method in "tasks/get", "tasks/cancel", "tasks/update":
        refused = [
            await TaskClient(stranger).request(method, taskId=mine),
            *[await client.request(method, taskId=named) for named in (a_users, "x", 7, None)],
            await TaskClient(agent, declares=False).request(method, taskId=mine),
        ]
        assert [reply["error"]["code"] for reply in refused] == [-32602] * 5 + [-32021]
    assert "error" not in await client.request("tasks/update", taskId=mine, inputResponses={})
    assert (await client.get(mine))["status"] == "working"


def delete_card(session_id):
    GguiSession.objects.filter(pk=session_id).delete()


@on_one_database
async def test_a_deleted_card_completes_its_task_with_the_refusal(server, client, card):
    task_id = await client.start(card)
    await server.run(delete_card, card.id)
    task = await client.get(task_id)
    assert (task["status"], task["result"]["isError"]) == ("completed", True)


@transaction.atomic
def fill(app_name):
    app, later = App.objects.get(name=app_name), timezone.now() + timedelta(hours=1)
    row = {"app": app, "arguments": {}, "waits_until": later, "kept_until": later}
    WaitTask.objects.bulk_create(WaitTask(**row) for _ in range(tasks.MAX_TASKS - 1))


def sweep_tasks(app_name):
    stored = WaitTask.objects.filter(app__name=app_name)
    before = stored.update(kept_until=timezone.now())
    lifetime.sweep_batch(grace_seconds=10**8, forget=False)
    return before, stored.count()


@on_one_database
async def test_tasks_are_bounded_and_swept(server):
    client = TaskClient(agent := await server.agent("full-of-tasks"))
    card = await agent.render(BOARD)
    await server.run(fill, "full-of-tasks")
    last = await client.start(card)

    ordinary = await client.call("ggui_consume", sessionId=card.id, timeout=0.01)
    await client.request("tasks/cancel", taskId=last)
    await client.start(card)

    assert ordinary["structuredContent"] == {"events": [], "status": "active"}
    assert await server.run(sweep_tasks, "full-of-tasks") == (tasks.MAX_TASKS, 0)


@on_one_database
@pytest.mark.parametrize("removal", ["deleted", "erased"])
async def test_a_cards_actions_go_from_stored_results(server, agent, client, tabs, removal):
    queue, subject = uuid.uuid4().hex, uuid.uuid4().hex
    gone, kept = [await agent.render(BOARD, queue=queue) for _ in "12"]
    tab = await tabs.open(await agent.link(gone, subject=subject))
    of_queue = (await client.call("ggui_consume", queue=queue, timeout=25))["taskId"]
    of_card = await client.start(gone)
    await tab.act("say", {"word": "private"})
    await client.output(of_card)
    await (await tabs.open(gone)).act("say", {"word": "private"})
    await (await tabs.open(kept)).act("poke")
    assert sorted(intents(await client.output(of_queue))) == ["poke", "say"]

    if removal == "deleted":
        await agent.call("ggui_delete_session", sessionId=gone.id)
    else:
        await server.run(erase, Traces(subject, None), by="operator")

    assert "unknown" in (await client.get(of_card))["error"]["message"]
    assert "private" not in str(await client.get(of_queue))
    assert intents(await client.output(of_queue)) == ["poke"]
