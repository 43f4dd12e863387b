"""Amend and update."""

import asyncio

import pytest

from ggui_sessions.models import JournalEntry
from tests.support.contracts import BOARD, FEEDBACK
from tests.support.tab import refusal


async def test_an_amend_repaints_in_place_with_full_props(agent, tabs):
    card = await agent.render(BOARD, {"title": "Tasks", "count": 1})
    tab = await tabs.open(card)

    result = await agent.amend(card, count=2)

    props = {"title": "Tasks", "count": 2}
    assert await tab.next("props_update") == {"sessionId": card.id, "epoch": 0, "props": props}
    assert (result["updated"], result["resourceUri"]) == (True, card.result["resourceUri"])
    assert not {"_meta", "epoch"} & result.keys()


async def test_a_merge_follows_rfc_7396(agent):
    card = await agent.render(
        BOARD, {"title": "x", "notes": {"keep": 1, "drop": 2, "list": [1, 2]}}
    )

    await agent.amend(card, title=None, notes={"drop": None, "list": [3], "new": {"a": None}})

    assert (await agent.session(card))["props"] == {"notes": {"keep": 1, "list": [3], "new": {}}}


async def test_an_update_freezes_the_card_for_good(agent, tabs):
    card = await agent.render(BOARD, {"count": 1})
    tab = await tabs.open(card)
    await tab.sync(tab="mine")
    for channel, payload in [("chatter", "a"), ("chatter", "b"), ("progress", 1), ("progress", 2)]:
        await agent.emit(card, channel, payload)

    result = await agent.update(card, count=2)
    await agent.amend(card, count=3)
    await agent.emit(card, "progress", 3)
    await tab.sync(tab="later")

    [frozen] = await agent.epochs(card)
    streams = {name: [e["payload"] for e in items] for name, items in frozen["streams"].items()}
    assert (frozen["epoch"], frozen["props"], frozen["context"]) == (
        0,
        {"count": 1},
        {"tab": "mine"},
    )
    assert streams == {"chatter": ["a", "b"], "progress": [2]}
    assert (result["epoch"], result["resourceUri"]) == (1, card.result["resourceUri"] + "#1")
    assert result["_meta"]["ai.ggui/render"]["epoch"] == 1
    assert (await tab.next("props_update"))["epoch"] == 1
    assert refusal(await tab.try_act("poke", epoch=0)) == "EPOCH_SUPERSEDED"
    assert refusal(await tab.ask("context_sync", snapshot={}, epoch=0)) == "EPOCH_SUPERSEDED"


@pytest.mark.parametrize("tool", ["ggui_amend", "ggui_update"])
async def test_a_repaint_that_changes_nothing_writes_nothing(agent, tool):
    card = await agent.render(BOARD, {"title": "a", "count": 1})
    before = await agent.session(card)

    result = await agent.call(tool, sessionId=card.id, props={"count": 1.0, "title": "a"})

    assert (result["updated"], result["warning"][:6]) == (False, "NO-OP:")
    assert "_meta" not in result
    assert await agent.session(card) == before


async def test_true_is_not_one(agent):
    card = await agent.render(BOARD, {"notes": {"flag": 1}})
    assert (await agent.amend(card, notes={"flag": True}))["updated"]


@pytest.mark.parametrize(
    ("arguments", "field"),
    [
        ({"patch": {"count": "x"}}, "count"),
        ({"patch": {"colour": "red"}}, "colour"),
        ({"kind": "merge", "props": {}}, "patch"),
        ({"kind": "replace", "props": {}, "patch": {}}, "patch"),
        ({"kind": "replace"}, "props"),
        ({}, "patch"),
    ],
)
async def test_a_wrong_repaint_names_its_field_and_changes_nothing(agent, arguments, field):
    card = await agent.render(BOARD, {"count": 1})
    before = await agent.session(card)

    refused = await agent.refused("ggui_update", sessionId=card.id, **arguments)

    assert refused.message.startswith(f"Contract violation in ggui_update:\n- {field}: ")
    assert await agent.session(card) == before


async def test_a_card_that_declares_no_props_can_still_be_answered(agent):
    card = await agent.render(FEEDBACK)
    await agent.amend(card, notice="Thanks")
    assert (await agent.session(card))["props"] == {"notice": "Thanks"}


async def test_concurrent_merges_keep_every_key(agent):
    card = await agent.render(BOARD, {"notes": {}})

    await asyncio.gather(*(agent.amend(card, notes={f"k{n}": n}) for n in range(40)))

    assert (await agent.session(card))["props"]["notes"] == {f"k{n}": n for n in range(40)}
    assert [event["seq"] for event in await agent.journal(card)] == list(range(1, 42))


def entries_with_full_props(session_id):
    entries = JournalEntry.objects.filter(session=session_id, props__isnull=False)
    return sorted(entry.seq for entry in entries)


async def test_small_merges_do_not_store_large_props_again(server, agent):
    card = await agent.render(BOARD, {"title": "x" * 30_000})
    for count in range(1, 202):
        await agent.amend(card, count=count)

    assert await server.run(entries_with_full_props, card.id) == [1, 201]
    assert (await agent.journal(card))[150]["data"]["props"]["count"] == 150


async def test_the_journal_gives_full_props_from_any_point_across_checkpoints(agent, tabs):
    card = await agent.render(BOARD, {"title": "kept", "count": 0})
    for count in range(1, 131):
        await agent.amend(card, count=count)

    tab = await tabs.open(card, sinceSequence=57)

    replayed = [event["data"]["props"] for event in await tab.received("render_event")]
    assert replayed == [{"title": "kept", "count": count} for count in range(57, 131)]


async def test_nul_and_key_order_round_trip(agent, tabs):
    notes = {"z": "a\0b", "\0": "\uffff0", "a": "é😀"}
    contract = {**BOARD, "actionSpec": {"s\0": {"label": "\0", "schema": {}}}}
    card = await agent.render(contract, {"notes": notes}, intent="in\0tent \uffff1")
    await (await tabs.open(card)).act("s\0", notes, actionId="\0")

    [event] = await agent.consume(card)
    stored = await agent.get(f"/api/v1/sessions/{card.id}/")

    assert list(stored["props"]["notes"].items()) == list(notes.items())
    assert list(event["actionData"].items()) == list(notes.items())
    assert (stored["intent"], event["intent"], event["actionId"]) == (
        "in\0tent \uffff1",
        "s\0",
        "\0",
    )
