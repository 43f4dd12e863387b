"""Any order of calls keeps the server equal to a plain model of one card."""

import asyncio
import uuid

import httpx2
import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.support.contracts import BOARD

texts = st.sampled_from(["", "a", "\x00", "é\u2028", '{"a":1}'])
notes = st.dictionaries(st.sampled_from("xyz"), st.none() | texts, max_size=2)
patches = st.fixed_dictionaries(
    {}, optional={"title": st.none() | texts, "count": st.integers(0, 2), "notes": notes}
)


def merged(target, patch):
    if not isinstance(patch, dict):
        return patch
    result = (target or {}) | {k: merged((target or {}).get(k), v) for k, v in patch.items()}
    return {key: value for key, value in result.items() if value is not None}


class OneCard(RuleBasedStateMachine):
    def __init__(self, http):
        super().__init__()
        self.http = http

    def call(self, tool, status=200, **arguments):
        response = self.http.post(f"/api/v1/tools/ggui_{tool}", json=arguments)
        assert response.status_code == status, response.text
        return response.json()

    def send(self, kind, **payload):
        path, frame = f"/api/sessions/{self.id}/frames", {"type": kind, "payload": payload}
        reply = self.http.post(path, params={"wsToken": self.token}, json=frame).json()
        return reply["payload"].get("code") or reply["payload"]["sequence"]

    def read(self, part):
        return self.http.get(f"/api/v1/sessions/{self.id}/{part}/?limit=200").json()["results"]

    @initialize()
    def render(self):
        card = self.call("render", intent="A model", contract=BOARD)
        self.id, self.token = card["sessionId"], card["_meta"]["ai.ggui/render"]["wsToken"]
        self.props, self.tab, self.frozen, self.journal = {}, "all", [], []
        self.pipe, self.leased, self.sent = [], [], []

    @rule(data=texts, tab=st.none() | texts)
    def act(self, data, tab):
        frame = {"payload": {"action": "say", "data": data}, "actionId": str(uuid.uuid4())}
        frame |= {"epoch": len(self.frozen), "uiContext": None if tab is None else {"tab": tab}}
        seq = self.send("action", **frame)
        self.sent.append((frame, seq))
        self.pipe.append((seq, data, {"tab": self.tab if tab is None else tab}, len(self.frozen)))

    @precondition(lambda self: self.sent)
    @rule(choice=st.data())
    def resend(self, choice):
        frame, seq = choice.draw(st.sampled_from(self.sent))
        assert self.send("action", **frame) == seq

    @precondition(lambda self: self.frozen)
    @rule()
    def click_a_frozen_card(self):
        assert self.send("action", payload={"action": "poke"}, epoch=0) == "EPOCH_SUPERSEDED"

    @rule(tab=texts)
    def sync(self, tab):
        assert self.send("context_sync", snapshot={"tab": tab}) == len(self.journal)
        self.tab = tab

    @rule(patch=patches, tool=st.sampled_from(["amend", "update"]), ack=st.booleans())
    def repaint(self, patch, tool, ack):
        props = merged(self.props, patch)
        result = self.call(tool, sessionId=self.id, patch=patch, ack=self.leased if ack else None)
        assert result["updated"] == (props != self.props)
        if tool == "update" and result["updated"]:
            self.frozen.append((self.props, {"tab": self.tab}))
        self.props, self.leased = props, [] if ack else self.leased

    @rule(tool=st.sampled_from(["amend", "update"]))
    def break_the_contract(self, tool):
        self.call(tool, 422, sessionId=self.id, patch={"title": "t", "count": "x"}, ack=self.leased)

    @rule(lease=st.sampled_from([None, 600]), limit=st.integers(1, 3))
    def consume(self, lease, limit):
        events = self.call("consume", sessionId=self.id, leaseSeconds=lease, limit=limit)["events"]
        expected = [] if self.leased else self.pipe[:limit]
        assert [(e["seq"], e["actionData"], e["uiContext"], e["epoch"]) for e in events] == expected
        del self.pipe[: len(expected)]
        self.leased += [event["id"] for event in events if lease]

    @invariant()
    def the_state_is_the_models(self):
        state = self.call("get_session", sessionId=self.id)
        assert (state["props"], state["context"]) == (self.props, {"tab": self.tab})
        assert (state["epoch"], state["pendingActions"]) == (len(self.frozen), len(self.pipe))
        assert [(epoch["props"], epoch["context"]) for epoch in self.read("epochs")] == self.frozen

    @invariant()
    def the_journal_only_grows_has_no_gap_and_ends_on_the_props(self):
        journal = self.read("events")
        assert journal[: len(self.journal)] == self.journal
        assert [event["seq"] for event in journal] == list(range(1, len(journal) + 1))
        assert [e["data"]["props"] for e in journal if "props" in e["data"]][-1] == self.props
        self.journal = journal


@pytest.mark.slow
async def test_the_server_agrees_with_a_model_of_one_card(agent, server):
    quick = settings(
        max_examples=12,
        stateful_step_count=25,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    with httpx2.Client(base_url=server.url, headers=agent.headers, timeout=30) as http:
        await asyncio.to_thread(run_state_machine_as_test, lambda: OneCard(http), settings=quick)
