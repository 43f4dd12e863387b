"""Generated requests, frames and locators are answered or refused, and never fault."""

import asyncio
import json

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error

from tests.support.contracts import BOARD
from tests.support.tab import refusal

pytestmark = pytest.mark.databases("sqlite", "postgresql")
seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
EDGES = [2**31, 2**63, -(2**63) - 1, 10**400, 1e308, "\0", "\ud800", "", " ", "{", "٣", "²"]
scalars = (
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(EDGES)
)
documents = st.recursive(
    scalars, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=5
)


def examples(strategy, count):
    found = []
    settings(seeded, max_examples=count)(given(strategy)(lambda value: found.append(value)))()
    return found


@pytest.mark.slow
async def test_schemathesis_finds_no_fault(server, agent):
    card = await agent.render(BOARD)

    def fuzz():
        schema = schemathesis.openapi.from_url(f"{server.url}/api/v1/schema/")
        operations = [result.ok() for result in schema.get_all_operations()]
        for operation in operations:
            for mode in GenerationMode:
                for index, case in enumerate(cases(operation, mode)):
                    aim(case, at_the_card=index % 2)
                    case.call_and_validate(headers=agent.headers, checks=[not_a_server_error])
        return len(operations)

    def cases(operation, mode):
        try:
            return examples(operation.as_strategy(generation_mode=mode), 8)
        except schemathesis.core.control.SkipTest:  # Nothing about it can be wrong.
            return []

    def aim(case, *, at_the_card):
        """Random ids name nothing, and would stop every call at its first check."""
        body = case.body if isinstance(case.body, dict) else {}
        for waiting in ("timeout", "consume", "wait"):
            body.pop(waiting, None)
        for place, name in ((body, "sessionId"), (case.path_parameters or {}, "id")):
            if at_the_card and name in place:
                place[name] = card.id

    assert await asyncio.to_thread(fuzz) > 15


async def test_any_frame_is_answered(agent, tabs):
    card = await agent.render(BOARD)
    gate = await agent.ask(card, "ask_user")
    gesture = st.fixed_dictionaries({"action": st.just("say") | documents, "data": documents})
    fields = ["actionId", "uiContext", "epoch", "snapshot", "values", "hostContext", "channelName"]
    fields += ["sinceSequence", "fromSeq", "journal", "supportedVersions", "appId"]
    optional = dict.fromkeys(fields, documents) | {"action": st.just("answer") | documents}
    payload = st.fixed_dictionaries(
        {"payload": gesture, "gateId": st.just(gate)}, optional=optional
    )
    kinds = ["action", "context_sync", "gate_response", "host_context_observed", "subscribe"]
    kind = st.sampled_from([*kinds, "channel_subscribe", "ping", "nothing"])
    frames = st.fixed_dictionaries({"type": kind, "payload": payload, "requestId": documents})

    tab = await tabs.open(card)
    for frame in examples(frames, 300) + examples(documents, 30):
        if isinstance(frame, dict) and frame.get("type") == "subscribe":
            fresh = await tabs.connect(card)
            frame["payload"] |= {"sessionId": card.id, "wsToken": card.slice["wsToken"]}
            await fresh.socket.send_str(json.dumps(frame))
            assert (await fresh.first(bool))["type"] in ("ack", "error")
            await fresh.socket.close()
        else:
            await tab.socket.send_str(json.dumps(frame))
            assert (await tab.ask("ping"))["type"] == "pong"
    assert refusal(await tab.try_act("undeclared")) == "CONTRACT_VIOLATION"


async def test_any_locator_is_read_or_refused(server, agent):
    card = await agent.render(BOARD)
    known = [card.id, card.id.upper(), card.result["contractHash"], "/", "#", "%23", "0", "rt-"]
    pieces = st.sampled_from(known + [str(edge) for edge in EDGES]) | st.text(max_size=4)
    tails = examples(st.lists(pieces, max_size=5).map("".join), 150)

    for tail in tails + [f"{card.id}{tail}" for tail in tails]:
        read = {"jsonrpc": "2.0", "id": 1, "method": "resources/read"}
        read["params"] = {"uri": f"ui://ggui/render/{tail}"}
        async with server.http.post("/mcp", json=read, headers=agent.headers) as response:
            assert response.status < 500
            assert (await response.json()).get("error", {}).get("code") != -32603, tail
