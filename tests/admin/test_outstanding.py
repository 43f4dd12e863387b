"""The admin calls a card stuck, or clear, only when it is."""

import re

import pytest
from django.core.management import call_command
from django.db.models import F

from ggui_sessions.models import Gate, GguiSession
from tests.admin.local import agent, ask, click, render


def end_leases():
    GguiSession.objects.exclude(leased_until=None).update(leased_until=F("created_at"))


def test_a_lease_that_ran_out_after_a_repaint_is_a_fault(operator):
    card = render()
    click(card)
    [event] = agent.consume(card, lease_seconds=600)
    agent.amend(card, {"title": "Working…"})
    for page in operator.pages_of(card):
        assert ("On lease." in page.text, "Nothing is outstanding" in page.text) == (True, False)
    assert operator.find("action", state="leased") != []

    end_leases()

    for page in operator.pages_of(card):
        assert "Lease ran out." in page.text
        assert "Lease ran out, never acknowledged" in page.text
        assert not re.search("On lease|Nothing is outstanding", page.text)
    assert "Lease ran out 1" in operator.get().text
    for model in ("gguisession", "hostsession"):
        assert 'ggui-bad">Lease ran out' in operator.get(f"{model}/", fault="lease-ran-out").html
    assert operator.find("action", state="leased") == []
    assert 'ggui-bad">Lease ran out' in operator.get("action/", state="lease-ran-out").html

    agent.consume(card, ack=[event.id])
    assert "Nothing is outstanding" in operator.pages_of(card)[0].text


@pytest.mark.parametrize("ending", ["cancelled", "timed out"])
def test_a_gate_that_no_person_answered_leaves_nobody_waiting(operator, ending):
    card = render()
    if ending == "cancelled":
        agent.call("ggui_cancel_gate", gate_id=ask(card))
    else:
        ask(card)
        Gate.objects.update(deadline=F("opened_at"))
        GguiSession.objects.update(gate_deadline=F("created_at"))
        agent.call("ggui_runtime_pull", session_id=card)
    assert GguiSession.objects.get().pending_actions == 1

    lists = [operator.get(f"{model}/") for model in ("gguisession", "hostsession", "action")]
    for page in [operator.get(), *operator.pages_of(card), *lists]:
        assert "ggui-bad" not in page.html.replace("ggui-badge", "")
    assert "Backlog 0" in operator.get().text

    operator.post(f"gate/{ask(card)}/answer/", action="approve")
    assert "Waiting for an agent. 1 action reached" in operator.pages_of(card)[0].text


def test_what_the_sweep_deleted_is_not_denied(operator):
    card = render(ttl_seconds=60)
    click(card, "missing")
    for lease in (None, 600):
        click(card)
        agent.consume(card, lease_seconds=lease)
    cleared = render(ttl_seconds=60, chat="another")
    GguiSession.objects.update(expires_at=F("created_at"))

    call_command("sweepsessions", grace=0)

    for page in [*operator.pages_of(card), *operator.pages_of(cleared)]:
        assert "History swept." in page.text
        assert not re.search("never reached the server|Answered with no|Refused", page.text)
    assert "What followed was swept" in operator.pages_of(card)[1].text


def test_a_transcript_accounts_for_every_stuck_card_and_open_gate(operator):
    def stuck(count):
        for card in [render() for _ in range(count)]:
            click(card)
            ask(card)
        return operator.pages_of(card)[1].text

    seven = stuck(7)
    assert (seven.count("Waiting for an agent."), seven.count("Waiting for a person.")) == (7, 7)
    many = stuck(15)
    assert "2 more cards with unfinished actions" in many
    assert "2 more open gates" in many


def test_an_open_page_can_tell_that_it_is_outdated(operator):
    card = render()
    changes = [
        lambda: click(card, "missing"),
        lambda: click(card),
        lambda: agent.consume(card, lease_seconds=600),
        end_leases,
    ]
    for change in changes:
        watched = [
            re.search(r'data-version="(.*?)" data-url="/admin/\w+/(.*?)"', page.html).groups()
            for page in operator.pages_of(card)
        ]
        assert all(f'"{version}"' in operator.get(url).html for version, url in watched)
        change()
        assert not any(f'"{version}"' in operator.get(url).html for version, url in watched)
