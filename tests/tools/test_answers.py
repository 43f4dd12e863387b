"""Answering one action: done, refused, or with an amend that changes nothing."""

from django.utils import timezone

from tests.support.contracts import BOARD
from tests.support.stored import update_session


async def picked_up(agent, tabs, *action_ids, **options):
    card = await agent.render(BOARD)
    tab = await tabs.open(card, journal=True)
    for action_id in action_ids:
        await tab.act("say", action_id, actionId=action_id)
    return card, tab, (await agent.poll(card, **options))["events"]


async def answers_in_journal(agent, card):
    return [
        e["data"]["actions"] for e in await agent.journal(card) if e["type"] == "action.answered"
    ]


def row(event, **said):
    return {"seq": event["seq"], "actionId": event["actionId"], **said}


async def test_an_answer_needs_no_change_and_leaves_other_actions_unanswered(agent, tabs):
    card, tab, (one, two) = await picked_up(agent, tabs, "a", "b")
    said = {"outcome": "refused", "message": "Taken.", "fields": {"guest.name": "Too short."}}

    for _ in range(2):  # The second is a retry.
        result = await agent.call(
            "ggui_amend", sessionId=card.id, answers={"id": one["id"], **said}
        )

    assert (result["updated"], result.get("warning")) == (False, None)
    assert await answers_in_journal(agent, card) == [[row(one, **said)]]
    await tab.first(lambda frame: frame["payload"].get("data") == {"actions": [row(one, **said)]})
    hint = (await agent.poll(card))["hint"]
    assert ('"a"' in hint, '"b"' in hint) == (False, True)
    await agent.amend(card)
    assert (await answers_in_journal(agent, card))[1:] == [[row(two)]]


async def test_an_answer_ends_the_lease_and_comes_before_its_repaint(agent, tabs):
    card, tab, [event] = await picked_up(agent, tabs, "a", leaseSeconds=600)
    await tab.act("say", "next")
    answers = [{"id": event["id"], "outcome": "Done", "fields": {"x": ["One.", "Two."]}}]

    await agent.call("ggui_update", sessionId=card.id, patch={"count": 1}, answers=answers)

    types = [entry["type"] for entry in await agent.journal(card)]
    assert types[-4:] == ["action.acknowledged", "action.answered", "ui.updated", "ui.reminted"]
    said = {"outcome": "done", "fields": {"x": "One. Two."}}
    assert await answers_in_journal(agent, card) == [[row(event, **said)]]
    assert [e["actionData"] for e in await agent.consume(card)] == ["next"]


async def test_an_amend_that_changes_nothing_answers_what_was_picked_up_once(agent, tabs):
    card, tab, _ = await picked_up(agent, tabs, "repainted")
    await agent.amend(card, count=1)
    await tab.act("poke")
    [event] = await agent.consume(card)
    await tab.act("say", "still waiting")

    await agent.amend(card, count=1)
    await agent.amend(card, count=1)

    assert await answers_in_journal(agent, card) == [[row(event)]]


async def test_an_answer_to_an_action_that_was_not_consumed_here_changes_nothing(agent, tabs):
    card, tab, [event] = await picked_up(agent, tabs, "a")
    _, _, [foreign] = await picked_up(agent, tabs, "b")
    waiting = f"{card.id}.{(await tab.act('poke'))['sequence']}"
    ids = [event["id"], foreign["id"], waiting, event["actionId"], f"{card.id}.{'9' * 30}"]
    answers = [{"id": id, "outcome": "done"} for id in ids]

    refusal = await agent.refused(
        "ggui_amend", sessionId=card.id, patch={"count": 1}, answers=answers
    )

    assert refusal.fields == [f"answers[{index}].id" for index in range(1, 5)]
    assert (await agent.session(card))["props"] == {}
    assert await answers_in_journal(agent, card) == []


async def test_an_expired_card_takes_an_answer_but_no_change(agent, tabs):
    card, _, [event] = await picked_up(agent, tabs, "a")
    await agent.server.run(update_session, card.id, expires_at=timezone.now())
    call = {"sessionId": card.id, "answers": [{"id": event["id"], "outcome": "done"}]}

    refusal = await agent.refused("ggui_amend", patch={"count": 1}, **call)
    await agent.call("ggui_amend", **call)

    assert refusal.code == "session_expired"
    assert await answers_in_journal(agent, card) == [[row(event, outcome="done")]]
