"""A click that the server refuses is shown to operators, and to nobody else."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from ggui_sessions.local import LocalAgent
from ggui_sessions.models import Refusal
from tests.admin import local
from tests.support.contracts import BOARD, FEEDBACK
from tests.support.tab import refusal


async def test_refused_frames_are_shown_with_time_action_and_reason(agent, tabs, viewer, chat):
    card = await agent.render(FEEDBACK, _meta=chat.meta)
    tab = await tabs.open(await agent.link(card, subject="customer-7"))
    await agent.update(card, title="Newer")
    gate = await agent.ask(card)
    await agent.call("ggui_cancel_gate", gateId=gate)
    watcher, journal = await tabs.open(card, journal=True), await agent.journal(card)

    assert refusal(await tab.try_act("submit", {}, epoch=0)) == "EPOCH_SUPERSEDED"
    assert refusal(await tab.try_act("submit", {"rating": "five"})) == "CONTRACT_VIOLATION"
    assert refusal(await tab.respond(gate, "approve")) == "GATE_NOT_OPEN"
    assert refusal(await tab.try_act("<i>\x00\ud800")) == "INVALID_JSON"
    assert refusal(await tab.ask("action", payload=[])) == "INVALID_MESSAGE"

    for page in (await viewer.session(card), await viewer.transcript(chat)):
        assert "Nothing is outstanding" not in page.text
        assert re.search(
            r"\d\d:\d\d:\d\d[^:]* Send feedback \(submit\), by customer-7 \(with a link\) "
            "Refused: EPOCH_SUPERSEDED This card was replaced",
            page.text,
        )
        for told in ["rating: must be a number", "already closed", "<i>\x00?", "named no action"]:
            assert told in page.text
    assert await viewer.find(q=chat.id, fault="refused") == [card.id]
    await watcher.ask("ping")
    assert watcher.unread == []
    assert await agent.journal(card) == journal


async def test_a_link_for_viewing_stores_no_refusal(agent, tabs, viewer):
    card = await agent.render(BOARD)
    tab = await tabs.open(await agent.link(card, scope="view"))

    assert refusal(await tab.try_act("poke")) == "FORBIDDEN"

    assert await viewer.find(q=card.id, fault="refused") == []


def test_another_app_stores_no_refusal(db):
    card = local.render()

    sent = {"session_id": card, "kind": "dispatch", "payload": {}}
    assert LocalAgent("other").call("ggui_runtime_submit_action", **sent).code

    assert not Refusal.objects.exists()


def test_a_refusal_stops_being_a_fault_once_the_click_is_stored(operator):
    card = local.render()
    local.agent.update(card, {"title": "Newer"})
    local.click(card, epoch=0)
    lists = ["gguisession", "hostsession"]
    for model in lists:
        assert 'ggui-bad">Refused a click' in operator.get(f"{model}/", fault="refused").html

    local.click(card, epoch=1)
    local.agent.consume(card)
    local.agent.amend(card, {"title": "Done"})

    for page in operator.pages_of(card):
        assert "Sent again, and stored" in page.text
        assert "Nothing is outstanding" in page.text
    assert [operator.find(model, fault="refused") for model in lists] == [[], []]


def test_a_corrected_answer_to_a_gate_is_no_fault(operator):
    card = local.render()
    answer = {"session_id": card, "gate_id": local.ask(card, kind="ask_user"), "action": "answer"}

    for values in ({}, {"answer": "Yes"}):
        local.agent.call("ggui_runtime_respond_gate", **answer, values=values)

    assert "Sent again, and stored" in operator.pages_of(card)[0].text


def test_a_flood_is_bounded_in_rows_bytes_and_queries(operator):
    card, costs = local.render(), set()
    for number in range(40):
        with CaptureQueriesContext(connection) as queries:
            local.click(card, f"{number}-{'x' * 200}", "y" * 50_000)
        costs.add(len(queries))
    for _ in range(30):
        local.click(card, "missing")

    kept = Refusal.objects.all()
    assert (len(kept), len(costs)) == (20, 1)
    assert max(len(row.name + row.reason) for row in kept) <= 600
    text = operator.pages_of(card)[0].text
    assert "(missing), by the app's key, 30 times" in text
    assert ("(39-x" in text, "(20-x" in text) == (True, False)
