"""MCP's tasks extension, with which a client waits by polling, and its model spends no turns."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any

import mcp_types as types
from mcp import MCPError

from ggui_sessions.conf import conf
from ggui_sessions.models import WaitTask
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.protocol.times import iso
from ggui_sessions.realtime.polls import longest_wait
from ggui_sessions.realtime.undelivered import undo
from ggui_sessions.services.access import rates
from ggui_sessions.services.access.keys import Caller
from ggui_sessions.services.delivery import tasks
from ggui_sessions.services.polling import PollResult
from ggui_sessions.tools import TOOLS, Call, Reply
from ggui_sessions.tools.awaiting import await_gate, check_gate
from ggui_sessions.tools.consuming import check_actions, consume

from .calls import call_tool, refusal_as_result, reply_as_result, result_without_links, with_links
from .progress import WAITING

EXTENSION_ID = "io.modelcontextprotocol/tasks"
USUAL_TIMEOUT = 25  # The tools' descriptions give it as the way to wait as long as one can.
POLL_SECONDS = 1  # A card says that nobody is listening once an action has waited for 3 s.
SHARE_OF_RATE = 0.1  # One task's polls use at most this much of MAX_CALLS_PER_KEY.

CHECKS: dict[str, Callable[[Caller, Any, bool], PollResult[Reply]]] = {
    consume.name: check_actions,
    await_gate.name: check_gate,
}


class TaskParams(types.RequestParams):
    task_id: str


async def call_tool_as_task(call: Call, name: str, arguments: object) -> Json:
    """A call that has something to say at once, or is not to wait, gets its ordinary result."""
    if name not in CHECKS:
        return await call_tool(call, name, arguments)
    tool, at_once = TOOLS[name], asyncio.Future[None]()
    at_once.set_result(None)
    try:
        reply = await tool.run(
            replace(call, gone=at_once, keep_alive=None), {} if arguments is None else arguments
        )
    except GguiError as error:
        return refusal_as_result(error)
    parsed = tool.parse(arguments).wire()
    if not (reply.is_pending and (timeout := parsed.get("timeout"))):
        return await reply_as_result(call, reply)
    parsed.pop("ack", None)  # The call above has stored it.
    if timeout in (USUAL_TIMEOUT, conf.MAX_CONSUME_SECONDS):
        timeout = math.inf
    task = await call.database.run(
        tasks.create,
        call.caller,
        tool=name,
        arguments=parsed,
        seconds=min(timeout, longest_wait()),
        warning=reply.output.warning or "",
    )
    if not task:
        return await call_tool(call, name, arguments)
    return {"resultType": "task", **_wire(task)}


async def _get(call: Call, task_id: str) -> Json | None:
    check = partial(_check, call.caller)
    task, deliveries = await call.database.run(tasks.poll, call.caller, task_id, check)
    if task and deliveries:
        reopen = partial(tasks.reopen, task, deliveries)
        call.if_unanswered.append(partial(undo, call.database, [reopen]))
    return _wire(task) if task else None


async def _cancel(call: Call, task_id: str) -> Json | None:
    return {} if await call.database.run(tasks.cancel, call.caller, task_id) else None


async def _update(call: Call, task_id: str) -> Json | None:
    """These tasks never ask the client for input, so there is none to store."""
    return {} if await call.database.run(tasks.exists, call.caller, task_id) else None


METHODS: dict[str, Callable[[Call, str], Awaitable[Json | None]]] = {
    "tasks/get": _get,
    "tasks/cancel": _cancel,
    "tasks/update": _update,
}


async def answer(call: Call, method: str, task_id: str) -> Json:
    if conf.MAX_CALLS_PER_KEY:
        await call.database.run(rates.admit, call.caller)
    if (result := await METHODS[method](call, task_id)) is None:
        text = "This task is unknown or has expired. Call its tool again."
        raise MCPError(types.INVALID_PARAMS, text)
    return result


def _check(caller: Caller, task: WaitTask, is_last: bool) -> PollResult[tasks.Outcome]:
    arguments = TOOLS[task.tool].parse(task.arguments)
    try:
        found = CHECKS[task.tool](caller, arguments, is_last)
    except GguiError as error:  # The card has been deleted, for example.
        return PollResult(tasks.Outcome(refusal_as_result(error)), ready=True)
    found.value.output.warning = task.warning or None
    result = with_links(result_without_links(found.value))
    return found.giving(tasks.Outcome(result, found.value.deliveries))


def _wire(task: WaitTask) -> Json:
    wire: Json = {
        "taskId": str(task.id),
        "status": task.status,
        "createdAt": iso(task.created_at),
        "lastUpdatedAt": iso(task.updated_at),
        "ttlMs": int((task.kept_until - task.created_at).total_seconds() * 1000),
    }
    if task.status == tasks.WORKING:
        wire["statusMessage"] = WAITING
        wire["pollIntervalMs"] = round(_poll_seconds() * 1000)
    elif task.status == tasks.COMPLETED:
        wire["result"] = {"resultType": "complete", **task.result}
    return wire


def _poll_seconds() -> float:
    if not (rate := conf.MAX_CALLS_PER_KEY):
        return POLL_SECONDS
    allowed, period = rate.split("/")
    thrifty = rates.SECONDS[period[0]] / (int(allowed) * SHARE_OF_RATE)
    return max(POLL_SECONDS, min(thrifty, conf.MAX_CONSUME_SECONDS))
