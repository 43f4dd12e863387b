"""Changes that travel as changes, and large props, which are stored as their changes."""

import json
import random
from datetime import UTC, datetime

import pytest

from ggui_sessions.protocol.changes import apply_change
from tests.support.stored import update_session

ROW = {
    "type": "object",
    "properties": {"id": {"type": "integer"}, "text": {"type": "string", "maxLength": 60}},
    "required": ["id", "text"],
}
SPEC = {"rows": {"schema": {"type": "array", "items": ROW}}, "note": {"schema": {}}}
TABLE = {"propsSpec": {"properties": SPEC}}


def rows(count):
    return [{"id": n, "text": "é" * 25} for n in range(count)]


def any_repaint(chance, count):
    ids = chance.sample(range(count + 5), 3)
    return chance.choice(
        [
            {"patch": {"note": {chance.choice("ab"): chance.choice([None, chance.random()])}}},
            {"prop": "rows", "upsert": [{"id": n, "text": str(chance.random())} for n in ids]},
            {"prop": "rows", "upsert": [{"id": ids[0], "text": "new"}], "remove": ids[1:]},
        ]
    )


class Follower:
    """A client that follows the manual's rule."""

    def __init__(self, ack):
        self.props, self.seq = ack["session"]["props"], ack["sequence"]

    def take(self, repaint, seq):
        assert repaint.get("baseSeq", 0) <= self.seq < seq
        is_whole = "props" in repaint
        self.props = repaint["props"] if is_whole else apply_change(self.props, repaint["change"])
        self.seq = seq


async def test_patched_props_equal_the_servers_on_two_workers(start_server, tabs):
    count, first = 1000, await start_server()
    second = await start_server(env=first.env)
    agents = [await first.agent(), await second.agent()]
    card = await agents[0].render(TABLE, {"rows": rows(count)})
    tab, chance = await tabs.open(card, patches=True), random.Random(count)
    follower, replayer = Follower(tab.ack), Follower(tab.ack)

    for step in range(40):
        repaint = {"props": {"rows": rows(count + 1)}} if step == 20 else any_repaint(chance, count)
        tool = "ggui_update" if step % 15 == 14 else "ggui_amend"
        if (await chance.choice(agents).call(tool, sessionId=card.id, **repaint))["updated"]:
            sent = (await tab.first(lambda frame: frame["type"].startswith("props_")))["payload"]
            follower.take(sent, sent["seq"])
        assert follower.props == (await chance.choice(agents).session(card))["props"]

    late = await tabs.open(card, patches=True, journal=True, sinceSequence=1)
    for event in await late.received("render_event"):
        if event["type"] == "ui.updated":
            replayer.take(event["data"], event["seq"])
    await second.restart()
    assert replayer.props == follower.props == (await agents[1].session(card))["props"]


async def test_only_those_who_ask_get_the_change_and_it_is_small(agent, tabs, server):
    card = await agent.render(TABLE, {"rows": rows(2000)})
    plain, patched = await tabs.open(card), await tabs.open(card, patches=True)
    both = await tabs.open(card, patches=True, journal=True)

    await agent.amend(card, note="one")
    await agent.amend(card, note="two")

    assert len((await plain.next("props_update"))["props"]["rows"]) == 2000
    first, second = await patched.next("props_patch"), await patched.next("props_patch")
    assert (first["baseSeq"], first["seq"], second["baseSeq"]) == (1, 2, 2)
    assert second["change"] == {"kind": "merge", "patch": {"note": "two"}}
    events = [await both.next("render_event"), await both.next("render_event")]
    assert len(json.dumps(events[1])) < 500
    assert await both.received("props_update") == await both.received("props_patch") == []
    query = {"wsToken": card.slice["wsToken"], "sinceSequence": 2, "patches": "true"}
    assert (await agent.get(f"/api/sessions/{card.id}/events", **query))["events"] == events[1:]


async def test_a_bad_row_among_many_is_named_by_its_place(agent):
    card = await agent.render(TABLE, {"rows": rows(2000)})
    await agent.amend(card, note="kept in memory")

    upsert = [{"id": 1500, "text": None}]
    refused = await agent.refused("ggui_amend", sessionId=card.id, prop="rows", upsert=upsert)

    assert refused.fields == ["rows[1500].text"]
    assert (await agent.session(card))["props"]["rows"] == rows(2000)


@pytest.mark.databases("sqlite")
async def test_the_limit_is_exact_after_many_changes(start_server):
    agent = await (await start_server(env={"GGUI_MAX_PROPS_BYTES": "100000"})).agent()
    card, chance = await agent.render(TABLE, {"rows": rows(1000)}), random.Random(1)
    for _ in range(10):
        await agent.call("ggui_amend", sessionId=card.id, **any_repaint(chance, 1000))
    await agent.amend(card, note="")
    text = json.dumps((await agent.session(card))["props"], separators=",:", ensure_ascii=False)
    room = 100_000 - len(text.encode())

    await agent.amend(card, note="x" * room)
    refused = await agent.refused("ggui_amend", sessionId=card.id, patch={"note": "x" * room + "y"})

    assert "100,001 bytes" in refused.message


async def test_large_props_outlive_the_sweep_of_their_journal(agent, server):
    card = await agent.render(TABLE, {"rows": rows(2000)}, ttlSeconds=60)
    await agent.amend(card, note="last")
    await agent.ask(card)
    await server.run(update_session, card.id, expires_at=datetime(2020, 1, 1, tzinfo=UTC))

    await server.manage("sweepsessions")
    assert await agent.journal(card) == []
    assert (await agent.session(card))["props"] == {"rows": rows(2000), "note": "last"}

    await server.run(update_session, card.id, expires_at=None)
    await agent.amend(card, note="again")
    assert (await agent.session(card))["props"] == {"rows": rows(2000), "note": "again"}


TEXTS = {
    "propsSpec": {"properties": {"note": {"schema": {}}}},
    "streamSpec": {
        "answer": {"schema": {"type": "string"}},
        "log": {"schema": {"type": "string"}, "replay": "all"},
    },
}


async def test_a_long_text_is_whole_after_a_reload_and_when_frozen(agent, tabs):
    card, pieces = await agent.render(TEXTS), [f"{n} " for n in range(300)]
    for piece in pieces:
        await agent.emit(card, "answer", piece)
        if piece == "99 ":
            await agent.emit(card, "log", "a line")

    async def replayed(**options):
        items = await (await tabs.open(card, **options)).received("data")
        return [(item["seq"], item["payload"]) for item in items]

    head, tail = "".join(pieces[:100]), "".join(pieces[100:])
    assert await replayed(fromSeq=0, patches=True) == [(100, head), (101, "a line"), (301, tail)]
    assert await replayed(fromSeq=299, patches=True) == [(300, "298 "), (301, "299 ")]
    assert await replayed(fromSeq=0) == [(101, "a line")]
    await agent.update(card, note="next")
    frozen = (await agent.epochs(card))[0]["streams"]["answer"]
    assert [item["payload"] for item in frozen] == [head + tail]


@pytest.mark.databases("sqlite")
async def test_a_text_past_its_limit_keeps_its_end_and_says_so(agent, tabs):
    card = await agent.render(TEXTS)
    for letter in "abcdefghijklmnopqrstuv":
        await agent.emit(card, "answer", letter * 200_000)

    tab = await tabs.open(card, fromSeq=0, patches=True)

    assert tab.ack["replayTruncated"]
    assert (
        "".join(item["payload"][0] for item in await tab.received("data")) == "cdefghijklmnopqrstuv"
    )


@pytest.mark.databases("sqlite")
async def test_joining_pieces_loses_none_of_their_other_fields(agent, tabs):
    fields = {"delta": {"type": "string"}, "index": {"type": "integer"}, "by": {"type": "string"}}
    answer = {"schema": {"type": "object", "properties": fields}, "replay": "all"}
    card = await agent.render({"streamSpec": {"answer": answer}})
    for index in range(260):
        await agent.emit(card, "answer", {"delta": "x", "index": index, "by": "ab"[index > 9]})

    items = await (await tabs.open(card, fromSeq=0)).received("data")

    assert [item["payload"] for item in items] == [
        {"delta": "x" * 10, "index": 9, "by": "a"},
        {"delta": "x" * 250, "index": 259, "by": "b"},
    ]
