"""The Python API and the signal, inside the caller's transaction."""

import base64
import queue
import re
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Annotated
from unittest.mock import Mock

import pytest
from django import forms
from django.core.exceptions import ImproperlyConfigured
from django.db import transaction
from django.template import Context, RequestContext, Template, TemplateSyntaxError
from pydantic import AfterValidator

from ggui_sessions.client import Contract
from ggui_sessions.local import GguiError, LocalAgent
from ggui_sessions.models import GguiSession
from ggui_sessions.services.access.links import Grant
from ggui_sessions.services.delivery import actions
from ggui_sessions.services.gates import gates
from ggui_sessions.signals import action_queued
from tests.support.card_page import DESK
from tests.support.files import asking
from tests.support.waiting import TIMEOUT_SECONDS

pytestmark = pytest.mark.django_db(transaction=True)

agent = LocalAgent("desk")


def click(card, name="approve", data=None, **options):
    actions.submit_action(grant=Grant(card.session_id), name=name, data=data, **options)


def state_of(card):
    return agent.call("ggui_get_session", session_id=card.session_id)


@pytest.fixture
def signals():
    sent = queue.SimpleQueue()

    def broken(**_):
        raise ConnectionError("The broker is down.")

    def receive(*, signal, sender, **ids):
        sent.put(ids)

    for receiver in (broken, receive):
        action_queued.connect(receiver)
    yield lambda: sent.get(timeout=TIMEOUT_SECONDS)
    for receiver in (broken, receive):
        action_queued.disconnect(receiver)


def test_a_whole_loop_with_the_values_that_django_code_holds(settings):
    settings.GGUI = {"PUBLIC_URL": "https://desk.example.com"}
    card = agent.render("Ask", DESK, {"title": date(2031, 5, 6)}, ttl_seconds=60, queue="refunds")
    click(card)

    [action] = agent.consume(queue="refunds", lease_seconds=30)
    agent.amend(card.session_id, {"body": Decimal("40.10")}, ack=[action.id])
    updated = agent.update(GguiSession.objects.get().pk, {"title": "Paid"})

    assert card.card_url.startswith(f"https://desk.example.com/cards/{card.session_id}?k=")
    assert (action.intent, updated.epoch) == ("approve", 1)
    assert GguiSession.objects.get().epochs.get().props == {"title": "2031-05-06", "body": "40.10"}


def test_a_rollback_undoes_the_render():
    with transaction.atomic():
        agent.render("Ask", DESK)
        transaction.set_rollback(True)

    assert not GguiSession.objects.exists()


def test_a_task_that_fails_leaves_its_actions_for_the_next():
    click(card := agent.render("Ask", DESK, {"title": "First"}))

    with transaction.atomic():
        [first] = agent.consume(card.session_id)
        agent.amend(card.session_id, {"title": "Paid"})
        transaction.set_rollback(True)

    assert state_of(card).props == {"title": "First"}
    assert agent.consume(card.session_id) == [first]
    assert agent.consume(card.session_id) == []


def test_a_refusal_leaves_the_callers_transaction_usable():
    with transaction.atomic():
        card = agent.render("Ask", DESK)
        with pytest.raises(GguiError, match="title: must be a string"):
            agent.amend(card.session_id, {"title": 7})
        agent.amend(card.session_id, {"title": "Seven"})

    assert state_of(card).props == {"title": "Seven"}


def test_a_call_that_would_wait_is_refused_and_changes_nothing():
    card = agent.render("Ask", DESK)

    with pytest.raises(GguiError, match="action_queued"):
        agent.consume(card.session_id, timeout=5)
    with pytest.raises(GguiError, match="action_queued"):
        agent.amend(card.session_id, {"title": "Late"}, consume={"timeout": 5})

    assert state_of(card).props == {}


def test_a_misspelt_option_is_refused_with_the_right_names():
    with pytest.raises(GguiError, match=r"no option `ttl`\. It takes: .*nearest is `ttl_seconds`"):
        agent.render("Ask", DESK, ttl=60)

    assert not GguiSession.objects.exists()


def test_cards_are_grouped_in_a_host_session():
    cards = [agent.render("Ask", DESK, host_session=("tickets", pk)) for pk in (7, 7, 8)]
    agent.render("Ask", DESK)

    listed = agent.call("ggui_list_sessions", host_name="tickets", host_session_id="7").sessions

    assert {row.session_id for row in listed} == {card.session_id for card in cards[:2]}


def test_a_projects_test_can_stand_in_for_a_click():
    card_id, sent = agent.render("Ask", DESK).session_id, {"intent": "approve", "actionData": None}

    agent.call("ggui_runtime_submit_action", session_id=card_id, kind="dispatch", payload=sent)

    [action] = agent.consume(card_id)
    assert (action.intent, action.actor.via, action.actor.subject) == ("approve", "key", None)


@pytest.mark.parametrize(("name", "cause"), [(" ", "blank"), ("x" * 65, "64 characters")])
def test_an_app_name_that_cannot_be_stored_is_refused(name, cause):
    with pytest.raises(GguiError, match=cause):
        LocalAgent(name).render("Ask", DESK)


def test_another_apps_card_looks_missing():
    card = agent.render("Ask", DESK)

    with pytest.raises(GguiError, match="not found"):
        LocalAgent("other").consume(card.session_id)


def test_the_signal_carries_ids_once_for_each_committed_action(signals):
    card = agent.render("Ask", DESK, queue="refunds")
    with transaction.atomic():
        click(agent.render("Undone", DESK))
        transaction.set_rollback(True)
    for action_id in ("first", "first", "second"):
        click(card, action_id=action_id)

    sent = [signals(), signals()]

    assert sent == [
        {"app": "desk", "session_id": card.session_id, "action_id": action.id, "queue": "refunds"}
        for action in agent.consume(card.session_id)
    ]


def test_a_resolved_gate_sends_the_signal_too(signals):
    gate = agent.call("ggui_open_gate", kind="permission", title="May I?")

    agent.call("ggui_cancel_gate", gate_id=gate.gate_id)

    assert signals()["session_id"] == gate.session_id


def test_the_tag_names_its_misuse(rf):
    with pytest.raises(ImproperlyConfigured, match=r"needs request\.user"):
        Template("{% load ggui %}{% ggui_card id %}").render(Context())
    with pytest.raises(TemplateSyntaxError, match='"act" or "view"'):
        Template("{% load ggui %}{% ggui_card id scope='edit' %}").render(
            RequestContext(rf.get("/"))
        )


def test_a_setting_that_is_no_dict_is_named(settings):
    settings.GGUI = None

    with pytest.raises(ImproperlyConfigured, match="GGUI: Input should be a valid dictionary"):
        agent.render("Ask", DESK)


def answers_on(card):
    entries = GguiSession.objects.get(pk=card.session_id).journal.filter(type="action.answered")
    return [entry.data["actions"][0] for entry in entries.order_by("seq")]


def test_the_manuals_task_books_an_approval_and_not_a_denied_gate():
    manual = (Path(__file__).parents[2] / "docs" / "guides" / "django.md").read_text()
    task = re.search(r"def answer\(session_id\):.*?(?=```)", manual, re.DOTALL)[0]
    exec(task, names := {"agent": agent, "Refund": (refunds := Mock())})
    card = agent.render("Ask", {**DESK, "propsSpec": {"properties": {"notice": "string"}}})
    gate = agent.call("ggui_open_gate", session_id=card.session_id, kind="permission", title="OK?")
    gates.answer_gate(grant=Grant(card.session_id), gate_id=gate.gate_id, action="deny", values={})

    names["answer"](card.session_id)
    assert refunds.mock_calls == []
    assert agent.call("ggui_await_gate", gate_id=gate.gate_id).action == "deny"

    click(card)
    names["answer"](card.session_id)
    refunds.objects.filter().update.assert_called_once()
    assert state_of(card).props == {"notice": "Approved."}


@pytest.mark.parametrize("lease_seconds", [None, 600])
def test_an_unreadable_action_is_refused_and_the_next_one_is_handled(lease_seconds):
    contract = Contract(actions={"pay": Annotated[str, AfterValidator(float)]})
    card = agent.render("Pay", contract.document, queue="till")
    for amount in "ten", "10", "12.5":
        click(card, "pay", amount)

    with transaction.atomic():
        found = agent.actions(contract=contract, queue="till", lease_seconds=lease_seconds)
        assert [action.data for action in found] == [10, 12.5]

    [answer] = answers_on(card)
    assert (answer["outcome"], "'ten'" in answer["message"]) == ("refused", True)
    assert not GguiSession.objects.get().leased_until


def test_a_django_forms_errors_become_the_refusal():
    class Guest(forms.Form):
        email = forms.EmailField()

    form = Guest({"email": "nowhere"})
    form.add_error(None, "Try again.")
    click(card := agent.render("Ask", DESK))

    next(agent.actions(card.session_id)).refuse(fields=form.errors)

    [answer] = answers_on(card)
    assert answer["fields"] == {"email": "Enter a valid email address."}
    assert answer["message"] == "Try again."


def test_an_unknown_key_inside_an_option_gives_a_warning():
    card = agent.render("Ask", DESK)
    result = agent.amend(card.session_id, {"title": "New"}, consume={"lease_second": 5})
    assert "Did you mean `consume.leaseSeconds`?" in result.warning


def test_a_file_is_attached_from_a_path_or_bytes_and_offered_in_props(settings, tmp_path):
    storage = {"BACKEND": "django.core.files.storage.InMemoryStorage"}
    settings.STORAGES = settings.STORAGES | {"ggui": storage}
    (path := tmp_path / "totals.csv").write_bytes(b"a,1\n")
    with transaction.atomic():
        card = agent.render("Totals", asking({"format": "file"}))
        file = agent.attach(card.session_id, path)
        empty = agent.attach(card.session_id, b"", name="e")
        agent.amend(card.session_id, {"out": file})
        with pytest.raises(GguiError, match="not found"):
            LocalAgent("another").attach(card.session_id, path)

    assert (file.name, file.media_type, empty.size) == ("totals.csv", "text/csv", 0)
    assert GguiSession.objects.get(pk=card.session_id).props == {"out": file.model_dump()}
    read = agent.call(
        "ggui_runtime_read_file", session_id=card.session_id, file_id=file.file_id, offset=0
    )
    assert base64.b64decode(read.data) == b"a,1\n"
