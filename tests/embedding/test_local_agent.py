"""The Python API and the signal, inside the caller's transaction."""

import queue
from datetime import date
from decimal import Decimal

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import transaction
from django.template import Context, RequestContext, Template, TemplateSyntaxError

from ggui_sessions.local import GguiError, LocalAgent
from ggui_sessions.models import GguiSession
from ggui_sessions.services import actions
from ggui_sessions.services.links import Grant
from ggui_sessions.signals import action_queued
from tests.cast.card_page import DESK
from tests.cast.waiting import PATIENCE

pytestmark = pytest.mark.django_db(transaction=True)

agent = LocalAgent("desk")


def click(card, name="approve", **options):
    actions.submit_action(grant=Grant(card.session_id), name=name, data=None, **options)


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
    yield lambda: sent.get(timeout=PATIENCE)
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
