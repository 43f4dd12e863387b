"""Streams: emit, and what a late viewer is replayed."""

import pytest

from tests.support.contracts import BOARD


def payloads(envelopes):
    return [envelope["payload"] for envelope in envelopes]


async def test_a_viewer_gets_every_item_in_order(agent, tabs):
    tab = await tabs.open(card := await agent.render(BOARD))

    await agent.emit(card, "progress", 0.5)
    await agent.emit(card, "log", None, complete=True)

    common = {"sessionId": card.id, "schemaVersion": "draft-2026-08-19"}
    assert [await tab.next("data"), await tab.next("data")] == [
        {**common, "seq": 1, "channel": "progress", "mode": "replace", "payload": 0.5},
        {**common, "seq": 2, "channel": "log", "mode": "append", "payload": None, "complete": True},
    ]
    assert (await agent.session(card))["eventSequence"] == 1


async def test_each_channel_replays_by_its_own_policy(agent, tabs):
    card = await agent.render(BOARD)
    for number in (1, 2):
        await agent.emit(card, "log", f"log {number}")
        await agent.emit(card, "chatter", f"chatter {number}")
        await agent.emit(card, "progress", number)

    async def replayed(**options):
        return payloads(await (await tabs.open(card, **options)).received("data"))

    assert await replayed(fromSeq=0) == ["log 1", "log 2", 2]
    assert await replayed(fromSeq=4) == [2]
    assert await replayed(fromSeq=10**30) == []
    assert await replayed() == []


async def test_a_replay_says_when_the_ring_has_dropped_items(agent, tabs):
    card = await agent.render(BOARD)
    for number in range(1, 261):
        await agent.emit(card, "log", number)

    late, just_in_time = await tabs.open(card, fromSeq=3), await tabs.open(card, fromSeq=4)
    await agent.update(card, count=1)

    assert (late.ack["replayTruncated"], late.ack["streamSeq"]) == (True, 260)
    assert "replayTruncated" not in just_in_time.ack
    assert payloads(await late.received("data")) == list(range(5, 261))
    assert payloads((await agent.epochs(card))[0]["streams"]["log"]) == list(range(5, 261))


@pytest.mark.parametrize(
    ("item", "start"),
    [
        ({"channel": "nope", "payload": 1}, "Channel 'nope' is not declared"),
        ({"channel": "_ggui:lifecycle", "payload": 1}, "Channel '_ggui:lifecycle' is not declared"),
        (
            {"channel": "progress", "payload": "half"},
            "Contract violation in ggui_emit:\n- progress.",
        ),
        (
            {"channel": "chatter", "payload": "", "complete": True},
            "Channel 'chatter' was not declared",
        ),
        ({"channel": "log", "payload": "more"}, "Channel 'log' is complete"),
    ],
)
async def test_a_wrong_item_is_refused_and_uses_no_number(agent, tabs, item, start):
    card = await agent.render(BOARD)
    await agent.emit(card, "log", "last", complete=True)

    assert (await agent.refused("ggui_emit", sessionId=card.id, **item)).message.startswith(start)
    assert (await tabs.open(card)).ack["streamSeq"] == 1
