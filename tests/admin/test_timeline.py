"""What a session's page and a chat's transcript tell."""

import re

import pytest

from tests.support.card_page import LIST, rows
from tests.support.contracts import BOARD, FEEDBACK
from tests.support.waiting import until


def entries(page):
    return [int(seq) for seq in re.findall(r'id="entry-(\d+)"', page.html)]


def turns(page):
    """Each card of a transcript as its session and epoch, and each action as its payload."""
    found = re.findall(r"/([\w-]+)/card/\?epoch=(\d+)|Payload</dt><dd><pre>(\d+)", page.html)
    return [int(said) if said else (card, int(epoch)) for card, epoch, said in found]


async def test_an_action_shows_its_actor_payload_context_and_timings(agent, tabs, viewer):
    card = await agent.render(BOARD, {"title": "Before"})
    tab = await tabs.open(await agent.link(card, subject="manager-4"))
    await tab.sync(tab="billing")
    await tab.act("say", {"word": "hello"})
    await agent.consume(card)
    await agent.amend(card, title="After")

    text = (await viewer.session(card)).text

    assert "Say (say), by manager-4 (with a link)" in text
    assert '{"word": "hello"}' in text
    assert '{"tab": "billing"}' in text
    assert re.search(r"Picked up after [\d.]+ m?s Repainted [\d.]+ m?s later", text)
    assert 'title "Before" "After"' in text
    assert "manager-4" in (await viewer.get("action/", q=card.id)).text


async def test_an_amend_that_changes_nothing_is_no_fault(agent, tabs, viewer, chat):
    card = await agent.render(BOARD, {"title": "Same"}, _meta=chat.meta)
    await (await tabs.open(card)).act("poke")
    await agent.consume(card)
    await agent.amend(card, title="Same")

    for page in (await viewer.session(card), await viewer.transcript(chat)):
        assert "Answered with no change" in page.text
        assert "Nothing is outstanding" in page.text


async def test_an_answer_shows_with_its_action_and_as_a_step(agent, tabs, viewer, chat):
    card = await agent.render(BOARD, _meta=chat.meta)
    await (await tabs.open(card)).act("poke")
    [event] = await agent.consume(card)
    answer = {"outcome": "refused", "message": "<b>Too late</b>", "fields": {"day": "Closed."}}
    await agent.call("ggui_amend", sessionId=card.id, answers=[{"id": event["id"], **answer}])

    for page in (await viewer.transcript(chat), await viewer.session(card)):
        assert "Refused by the agent" in page.text
        assert "&lt;b&gt;Too late" in page.html
        assert '{"day": "Closed."}' in page.text
        assert "Nothing is outstanding" in page.text
    assert f"Action #{event['seq']}: refused" in page.text


async def behind_a_lease(agent, tabs, seconds):
    card = await agent.render(BOARD)
    tab = await tabs.open(card)
    await tab.act("poke")
    await agent.poll(card, leaseSeconds=seconds)
    await tab.act("poke")
    return card


async def test_a_lease_that_holds_up_later_actions_is_named(agent, tabs, viewer):
    card = await behind_a_lease(agent, tabs, 600)

    assert "An earlier action is out on a lease" in (await viewer.session(card)).text


async def test_a_lease_that_ran_out_holds_up_nothing(agent, tabs, viewer):
    card = await behind_a_lease(agent, tabs, 0.001)

    async def lapsed():
        text = (await viewer.session(card)).text
        return "the next consume delivers it again" in text and text

    assert "is out on a lease" not in await until(lapsed)


async def test_an_open_gate_is_outstanding_until_it_closes(agent, viewer, chat):
    card = await agent.render(BOARD, _meta=chat.meta)
    gate = await agent.ask(card, title="Refund?", answeredBy="operator")

    for page in (await viewer.session(card), await viewer.transcript(chat)):
        assert re.search(r"Waiting for a person\. The agent asked Refund\? .*: operator", page.text)
        assert "Nothing is outstanding" not in page.text

    await agent.call("ggui_cancel_gate", gateId=gate)
    assert "Waiting for a person" not in (await viewer.transcript(chat)).text


@pytest.mark.parametrize(
    ("action", "cause"), [("expire", "Expired by an operator."), ("revoke_links", "Links revoked.")]
)
async def test_the_diagnosis_names_what_refuses_clicks(agent, root, chat, action, cause):
    card = await agent.render(BOARD, intent="Refund", _meta=chat.meta)
    await agent.render(BOARD, _meta=chat.meta)

    await root.do("gguisession", action, card.id)

    assert f"{cause} The card" in (await root.session(card)).text
    assert f"{cause} Refund: the card" in (await root.transcript(chat)).text


async def test_a_diff_names_only_the_rows_that_changed(agent, viewer):
    card = await agent.render(LIST, {"rows": rows(range(1, 30))})
    changed = rows(range(30))
    changed[20]["name"] = "Renamed"
    await agent.amend(card, rows=changed)

    repaint = (await viewer.session(card)).html.split('id="entry-')[1]

    assert re.findall(r'<th scope="row">(.*)</th>', repaint) == ["rows[0]", "rows[20].name"]


async def test_the_contract_is_readable_and_raw_json_is_a_link_away(agent, viewer):
    card = await agent.render(FEEDBACK)

    page = await viewer.session(card)

    assert "submit { rating?: number, comments?: string }" in page.text
    assert f"gguisession/{card.id}/json/" in page.html
    assert (await viewer.json(f"gguisession/{card.id}/json/"))["contract"] == FEEDBACK


async def test_a_long_session_is_paged_and_every_moment_has_its_props(agent, viewer):
    card = await agent.render(BOARD, {"count": 0})
    for count in range(1, 61):
        await (agent.amend if count % 5 else agent.update)(card, count=count)
    repaints = [event for event in await agent.journal(card) if "props" in event["data"]]

    first, second = await viewer.session(card), await viewer.session(card, journal=2, history=2)

    assert entries(first) + entries(second) == list(range(73, 0, -1))
    assert [epoch for _, epoch in turns(first) + turns(second)] == list(range(11, -1, -1))
    assert "count 19 20" in first.text, "the last entry of a page has its diff too"
    for event in repaints[::4]:
        view = (await viewer.json(f"gguisession/{card.id}/card/", seq=event["seq"]))["view"]
        assert (view["props"], view["epoch"]) == (event["data"]["props"], event["data"]["epoch"])


async def test_a_transcript_interleaves_siblings_across_its_pages(agent, tabs, viewer, chat):
    cards = [await agent.render(BOARD, _meta=chat.meta) for _ in range(2)]
    await agent.render(BOARD)
    opened = [await tabs.open(card) for card in cards]
    happened = [(card.id, 0) for card in cards]
    for turn in range(24):
        await opened[turn % 2].act("say", turn)
        await agent.update(cards[turn % 2], count=turn)
        happened += [turn, (cards[turn % 2].id, turn // 2 + 1)]

    latest, earlier = await viewer.transcript(chat), await viewer.transcript(chat, page=2)

    assert turns(earlier) + turns(latest) == happened
    assert "Earlier in this chat" in latest.text
    assert "Earlier in this chat" not in earlier.text
