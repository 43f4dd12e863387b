"""Finding a card from whatever a user reports, and the lists of faults."""

import re
import uuid
from itertools import product

import pytest

from ggui_sessions.models import GguiSession
from tests.admin import local
from tests.support.contracts import BOARD

JUNK = ["%%%", "___", "\\", "'; --", '"', "\x00\x00", "\uffff", "\U0001f9a4", "z" * 3000, "f" * 32]


async def test_a_card_and_its_chat_are_found_by_whatever_is_pasted(agent, viewer, chat):
    word = f"zq{uuid.uuid4().hex[:8]}"
    card = await agent.render(
        BOARD, intent=f"Refund {word} today", ref=f"ref-{word}", _meta=chat.meta
    )
    await agent.render(BOARD)
    chats = await viewer.find("hostsession", q=chat.id)
    pasted = [
        card.id,
        card.id[:8],
        card.id.replace("-", ""),
        f" \u201c{card.id.upper()}\u201d\xa0\n",
        card.result["resourceUri"],
        card.result["resourceUri"] + "#0",
        card.url,
        f"It is <{card.url}>, thanks",
        chat.id,
        f'"{chat.id}" ',
        chat.id[:-6],
        f"today  {word.upper()}",
        f"ref-{word}",
        f"claude: {chat.id}",
        f"claude: {chat.id[:-6]}\N{HORIZONTAL ELLIPSIS}",
        f"{card.id[:8]} refund",
        f"Refund {chat.id}",
        word[1:-1],
    ]

    for text in pasted:
        assert await viewer.find(q=text) == [card.id], text
        assert await viewer.find("hostsession", q=text) == chats != [], text


async def test_words_match_in_any_case_and_any_script(agent, viewer, chat):
    words = f"Sofortüberweisung Überweisung Straße Возврат 退款申请 50%_off a\x00b {chat.id}"
    card = await agent.render({"actionSpec": {chat.id: {"label": "Go"}}}, intent=words)
    gate = await agent.ask(card, title=words)

    for word in ["überweisung", "SOFORTÜBERWEISUNG", "вОЗВРАТ", "退款", "%_OFF", "a\x00b"]:
        text = f"{word} {chat.id}"
        assert await viewer.find(q=text) == [card.id], word
        assert await viewer.find("gate", q=text) == [gate], word
        assert len(await viewer.find("blueprint", q=text)) == 1, word
    for word in ["STRASSE", "uberweisung", "U\N{COMBINING DIAERESIS}berweisung"]:
        assert await viewer.find(q=f"{word} {chat.id}") == [card.id], word
    assert await viewer.find("gate", q=f"{card.id[:8]} straße") == [gate]
    assert await viewer.find(q=f"{card.id[:8]} kettle") == []


def test_a_chat_as_it_is_printed_finds_only_that_chat(operator):
    card, _ = local.render(chat="conv-7"), local.render(chat="conv-70")

    assert operator.find(q="claude: conv-7") == [card]
    assert operator.find(q="other: conv-7") == []


def test_a_word_with_more_matches_than_the_index_gives_finds_them_all(operator, monkeypatch):
    monkeypatch.setattr("ggui_sessions.services.inspection.search.MAX_CANDIDATES", 2)
    cards = [local.render("Refund") for _ in range(3)]
    local.render("Other")

    assert operator.find(q="refund") == cards[::-1]


def test_days_are_picked_in_the_admins_time_zone(operator, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    cards = [local.render("Refund") for _ in range(3)]
    for card, moment in zip(cards, ["01T14:59", "01T15:00", "03T14:59"], strict=True):
        GguiSession.objects.filter(pk=card).update(created_at=f"2026-03-{moment}Z")

    def found(first, last):
        return operator.find(**{"from": first, "to": last})[::-1]

    assert found("2026-03-01", "2026-03-01") == cards[:1]
    assert found("2026-03-02", "2026-03-03") == found("2026-03-03", "2026-03-02") == cards[1:]
    assert found("", "2026-03-02") == cards[:2]
    form = operator.get("gguisession/", q="refund").html.partition("ggui-days")[2]
    assert 'name="q" value="refund"' in form


@pytest.mark.parametrize("model", ["gguisession", "hostsession", "gate", "action"])
def test_any_day_is_no_server_error(operator, settings, model):
    settings.TIME_ZONE = "Asia/Tokyo"
    for day in ["0001-01-01", "9999-12-31", "2026-02-30", "\x00", "today"]:
        assert 'type="date"' in operator.get(f"{model}/", **{"from": day, "to": day}).html


async def test_junk_finds_nothing_without_an_error(start_server, sign_in):
    server = await start_server()
    agent, viewer = await server.agent(), (await sign_in(server))["viewer"]
    meta = {"ai.ggui/host-session": {"hostName": "claude", "hostSessionId": "plain"}}
    await agent.ask(await agent.render(BOARD, _meta=meta))

    for model, junk in product(["gguisession", "hostsession", "gate", "action", "blueprint"], JUNK):
        page = await viewer.get(f"{model}/", q=junk)
        assert (page.ids(model), "errorlist" in page.html) == ([], False), (model, junk)


async def test_a_card_moves_through_both_faults_and_out(agent, tabs, viewer, chat):
    card = await agent.render(BOARD, _meta=chat.meta)

    async def faults():
        names = ("waiting", "not-repainted")
        cards = [name for name in names if await viewer.find(q=chat.id, fault=name)]
        chats = [name for name in names if await viewer.find("hostsession", q=chat.id, fault=name)]
        assert cards == chats
        return cards

    assert await faults() == []
    await (await tabs.open(card)).act("poke")
    assert await faults() == ["waiting"]
    await agent.consume(card)
    assert await faults() == ["not-repainted"]
    await agent.amend(card, title="Poked")
    assert await faults() == []


async def test_the_other_filters(agent, stranger, root, chat):
    word = uuid.uuid4().hex + "z"
    grouped = await agent.render(BOARD, intent=word, _meta=chat.meta)
    alone = await stranger.render(BOARD, intent=word)
    await root.do("gguisession", "expire", alone.id)
    listed = await root.get("gguisession/")
    app = re.search(r'app__id__exact=(\d+)">strangers', listed.html)[1]

    async def found(**query):
        return await root.find(q=word, **query)

    assert await found() == [alone.id, grouped.id]
    for query in [{"chat": "none"}, {"status": "expired"}, {"app__id__exact": app}]:
        assert await found(**query) == [alone.id], query
    for query in [{"chat": "any"}, {"status": "active"}, {"host": "claude"}]:
        assert await found(**query) == [grouped.id], query
    assert await found(created_at__lt="2020-01-01 00:00:00+00:00") == []


async def test_the_overview_counts_traffic_and_faults(start_server, sign_in, tabs):
    server = await start_server()
    agent, viewer = await server.agent(), (await sign_in(server))["viewer"]
    assert "no action consumed lately" in (await viewer.get()).text
    cards = [await agent.render(BOARD) for _ in range(4)]
    for card, clicks in zip(cards, [3, 2, 1], strict=False):
        tab = await tabs.open(card)
        for _ in range(clicks):
            await tab.act("poke")
    await agent.consume(cards[2])
    await agent.ask(cards[3])

    overview = await viewer.get()

    for figure in ["Waiting for an agent 2", "Not repainted 1", "Backlog 5", "Open gates 1"]:
        assert figure in overview.text
    assert "of the last 1" in overview.text
    days = re.findall(r": (\d+) cards?, (\d+) actions?", overview.html)
    assert [sum(map(int, counts)) for counts in zip(*days, strict=True)] == [4, 6]
    assert re.search(r" 4 3 \d{4}-", (await viewer.get("blueprint/")).text), "4 cards, 3 reuses"
