"""Finding, exporting and erasing a person's data, deleting a card, and an app's retention time."""

import json
import re
import uuid
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from ggui_sessions.models import App, Blueprint, Generation, GguiSession, WaitTask
from tests.admin import local
from tests.support.contracts import BOARD
from tests.support.stored import update_session
from tests.support.tab import acked

CALL = {"id": "a", "name": "pay", "arguments": {"memo": "rent"}}


def whole_database():
    call_command("dumpdata", "ggui_sessions", "admin", stdout=(printed := StringIO()))
    return printed.getvalue()


async def test_a_person_is_exported_then_erased_without_a_gap(server, agent, tabs, root):
    name, typed = f"zoë-{uuid.uuid4().hex}", uuid.uuid4().hex
    card = await agent.render(BOARD)
    own, other = [await tabs.open(await agent.link(card, subject=s)) for s in (name, "bob")]
    await own.act("say", typed, uiContext={"tab": typed})
    [event] = await agent.consume(card)
    refused = {"id": event["id"], "outcome": "refused", "message": f"Not {typed}"}
    await agent.call("ggui_amend", sessionId=card.id, answers=[refused])
    await own.try_act("undeclared")
    question = await agent.ask(card, "ask_user", answeredBy=[name])
    acked(await own.respond(question, "answer", answer=typed))
    review = await agent.ask(card, "review", calls=[CALL], answeredBy=[name, "bob"], quorum=2)
    edit = {"id": "a", "type": "edit", "arguments": {"memo": typed}}
    for tab in own, other:
        acked(await tab.respond(review, "decide", decisions=[edit]))
    await other.act("say", "Bob's own")
    await own.sync(tab=typed)
    await agent.update(card, count=1)
    half_approved = await agent.ask(card, quorum=2)
    acked(await own.respond(half_approved, "approve", reason=typed))
    excepting = await agent.ask(card, answeredBy={"except": [name]})
    await own.act("say", typed)

    printed = (await server.manage("exportperson", name)).stdout
    records = [json.loads(line) for line in printed.splitlines()]
    assert [record["data"] for record in records if record["record"] == "action"] == [typed] * 2
    assert ("Bob's own" in printed, records[0]["counts"]["Gates answered"]) == (False, 3)
    assert (
        "Actions 2 Refused actions 1" in (await root.get("personaldata/", subject=f" {name}")).text
    )

    assert "an agent put in props" in (await server.manage("eraseperson", name)).stdout

    stored = await server.run(whole_database)
    assert [row for row in json.loads(stored) if re.search(f"{name[4:]}|{typed}", str(row))] == []
    journal = await agent.journal(card)
    assert [event["seq"] for event in journal] == list(range(1, len(journal) + 1))
    assert [e["actionData"] for e in await agent.consume(card) if e["intent"] == "say"] == [
        "Bob's own"
    ]
    assert (await agent.session(card))["pendingActions"] == 0
    assert "arguments" not in (await agent.answer_to(review))["values"]["decisions"][0]
    for gate in half_approved, excepting:
        assert (await agent.answer_to(gate))["action"] == "deny"
    assert "erased-" in (await root.session(card)).text
    assert len(await agent.epochs(card)) == 1
    for gate in question, review, half_approved:
        await root.get(f"gate/{gate}/change/")


@pytest.mark.databases("sqlite")
async def test_the_admin_exports_and_erases_with_permission(agent, tabs, root, viewer):
    card, name = await agent.render(BOARD), f"<b>{uuid.uuid4().hex}"
    await (await tabs.open(await agent.link(card, subject=name))).act("say", "Private words")

    assert (await viewer.post("personaldata/", subject=name, erase="")).status == 403
    assert "cannot be undone" in (await root.post("personaldata/", subject=name, ask="")).text
    assert "Private words" in (await root.post("personaldata/", subject=name, export="")).html
    assert "Cards changed: 1" in (await root.post("personaldata/", subject=name, erase="")).text
    assert f"Nothing was found for {name}" in (await root.get("personaldata/", subject=name)).text


def test_a_tokens_user_is_erased_from_blueprints_and_tasks(operator):
    local.render()
    blueprint, now = Blueprint.objects.get(), timezone.now()
    Blueprint.objects.update(owner="zoe-oauth")
    Generation.objects.create(blueprint=blueprint, owner="zoe-oauth")
    task = {"app": blueprint.app, "waits_until": now, "kept_until": now, "arguments": {}}
    for owner in "zoe-oauth", "bob":
        WaitTask.objects.create(**task, owner=owner, result={"actionData": f"From {owner}"})

    call_command("eraseperson", "zoe-oauth", stdout=StringIO())

    stored = whole_database()
    assert ("zoe-oauth" in stored, "From bob" in stored) == (False, True)


async def test_an_agent_deletes_its_own_card(agent, tabs):
    card = await agent.render(BOARD)
    tab, gate = await tabs.open(card), await agent.ask(card)

    assert await agent.call("ggui_delete_session", sessionId=card.id) == {"deleted": True}

    assert await tab.close_code() == 1008
    assert (await agent.refused("ggui_await_gate", gateId=gate)).code == "gate_not_found"
    assert (await agent.refused("ggui_get_session", sessionId=card.id)).code == "session_not_found"


def test_the_sweep_deletes_cards_that_are_idle_past_their_apps_retention(operator):
    long_ago = timezone.now() - timedelta(days=31)
    idle, in_use, of_another_app = (local.render() for _ in range(3))
    update_session(idle, created_at=long_ago, last_activity_at=long_ago)
    update_session(in_use, created_at=long_ago)
    another = App.objects.create(name="another")
    update_session(of_another_app, created_at=long_ago, last_activity_at=long_ago, app=another)
    path = f"app/{App.objects.get(name='local').pk}/retention/"
    assert "greater than or equal to 1" in operator.post(path, retention_days=0).text
    operator.post(path, retention_days=30)

    call_command("sweepsessions", stdout=StringIO())

    assert {str(card) for card in GguiSession.objects.all()} == {in_use, of_another_app}
