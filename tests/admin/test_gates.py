"""The inbox of open gates, answering there, and the record of who answered what."""

import asyncio
import json

import pytest
from playwright.async_api import expect

from tests.admin import local
from tests.admin.site import ROOT
from tests.support.card_page import button, field
from tests.support.contracts import BOARD
from tests.support.tab import refusal
from tests.support.waiting import until

RELEASE = {
    "type": "object",
    "required": ["version"],
    "properties": {"version": {"type": "string"}, "replicas": {"type": "integer"}},
}


@pytest.fixture
def approver(staff):
    return staff["approver"]


async def test_only_a_permitted_operator_answers_an_operators_gate(agent, tabs, viewer, approver):
    card = await agent.render(BOARD)
    gate = await agent.ask(card, answeredBy="operator")
    waiting = asyncio.create_task(agent.answer_to(gate))
    tab = await tabs.open(await agent.link(card, subject="approver"))
    assert refusal(await tab.respond(gate, "approve")) == "FORBIDDEN"
    assert (await viewer.post(f"gate/{gate}/answer/", action="approve")).status == 403
    assert await approver.find("gate", q=card.id) == [gate]

    await approver.post(f"gate/{gate}/answer/", action="approve", reason="")

    answer = await waiting
    assert (answer["action"], answer["source"]) == ("approve", "operator")
    assert answer["actor"] == {"via": "login", "subject": "approver"}
    assert await approver.find("gate", q=card.id) == []
    assert await approver.find("gate", q=card.id, state="closed") == [gate]
    assert "approver Answered: approve" in await approver.log("gate", gate)


@pytest.mark.parametrize(
    ("kind", "form", "values"),
    [
        ("permission", {"action": "deny", "reason": " Too risky "}, {"reason": "Too risky"}),
        ("permission", {"action": "approve", "reason": ""}, {}),
        ("ask_user", {"action": "answer", "answer": "One\r\nTwo"}, {"answer": "One\nTwo"}),
        ("form", {"action": "accept", "values": '{"version": "2"}\r\n'}, {"version": "2"}),
        ("form", {"action": "decline", "reason": ""}, {}),
    ],
)
async def test_each_kind_is_answered(agent, approver, kind, form, values):
    schema = {"schema": RELEASE} if kind == "form" else {}
    gate = await agent.ask(await agent.render(BOARD), kind, **schema)

    await approver.post(f"gate/{gate}/answer/", **form)

    answer = await agent.answer_to(gate, timeout=0)
    assert (answer["action"], answer["values"]) == (form["action"], values)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ('{"replicas": 2}', "\u201cversion\u201d is"),
        ("{version: 2", "JSON"),
        ("[1]", "object"),
        ("NaN", "NaN"),
    ],
)
async def test_a_bad_answer_names_its_cause_and_is_kept(agent, approver, typed, cause):
    gate = await agent.ask(await agent.render(BOARD), "form", schema=RELEASE)

    page = await approver.post(f"gate/{gate}/answer/", action="accept", values=typed)

    assert cause in page.text.partition("was not taken")[2].partition("Kind")[0]
    assert f"Values {typed}" in page.text
    assert (await agent.answer_to(gate, timeout=0))["status"] == "open"


async def test_the_first_answer_stands(agent, tabs, approver):
    card = await agent.render(BOARD)
    gate = await agent.ask(card)
    await (await tabs.open(await agent.link(card, subject="customer-7"))).respond(gate, "deny")

    page = await approver.post(f"gate/{gate}/answer/", action="approve")

    assert "Your answer was not taken" in page.text
    assert "Denied by customer-7" in page.text


async def test_a_gate_for_others_is_not_even_a_superusers_to_answer(agent, root):
    gate = await agent.ask(await agent.render(BOARD), answeredBy=["manager-4"])

    assert "Only manager-4 can answer" in (await root.get(f"gate/{gate}/change/")).text
    assert (await root.post(f"gate/{gate}/answer/", action="approve")).status == 403


async def test_a_gate_leaves_the_inbox_when_its_time_is_up(agent, approver):
    card = await agent.render(BOARD)
    gate = await agent.ask(card, timeoutSeconds=1)

    await until(lambda: approver.find("gate", q=card.id, state="closed"))

    assert await approver.find("gate", q=card.id) == []
    page = await approver.post(f"gate/{gate}/answer/", action="approve")
    assert "Denied by the timeout" in page.text


async def test_frozen_history_shows_who_answered_what(agent, approver, viewer, chat):
    card = await agent.render(BOARD, _meta=chat.meta)
    gate = await agent.ask(card, title="Delete the branches?")
    await approver.post(f"gate/{gate}/answer/", action="deny", reason="One is unmerged")
    await agent.update(card, title="Kept")

    frozen = (await viewer.session(card)).text.partition("Frozen cards")[2].partition("Contract")[0]

    for told in (frozen, (await viewer.transcript(chat)).text):
        assert "Delete the branches? Denied by approver (signed in)" in told
        assert "One is unmerged" in told


def test_a_double_click_is_one_answer(operator):
    gate = local.ask(local.render())
    operator.client.post(f"{ROOT}gate/{gate}/answer/", {"action": "approve"})

    second = operator.post(f"gate/{gate}/answer/", action="approve")

    assert (second.html.count("Approved by root"), "not taken" in second.html) == (1, False)
    assert operator.get(f"gate/{gate}/history/").text.count("Answered") == 1
    assert "not taken" in operator.post(f"gate/{gate}/answer/", action="deny").text


def test_a_blank_answer_is_asked_for_in_plain_words(operator):
    gate = local.ask(local.render(), kind="ask_user")

    page = operator.post(f"gate/{gate}/answer/", action="answer", answer=" ")

    assert "not taken. The answer is required." in page.text


def test_a_gate_of_a_deleted_session_says_so(operator):
    gate = local.ask(card := local.render())
    operator.post(f"gguisession/{card}/delete/", post="yes")

    assert "its session was deleted" in operator.post(f"gate/{gate}/answer/", action="approve").html


def test_markdown_is_drawn_and_can_hide_or_load_nothing(operator):
    body = (
        "**All** <b>x</b> [docs](https://example.com/a) "
        "![p](https://example.com/p.png)\nls\n\n[r]: /r"
    )
    page = operator.get(f"gate/{local.ask(local.render(), body=body)}/change/")

    drawn = page.html.partition("ggui-markdown")[2].partition("<details>")[0]

    assert "<strong>All</strong> &lt;b&gt;x&lt;/b&gt; docs (<code>https://example.com/a" in drawn
    assert "Picture: p (<code>https://example.com/p.png</code>)<br" in drawn
    assert ("<img" in drawn, "<a " in drawn, "[r]: /r" in drawn) == (False, False, True)


def test_a_gates_own_card_names_its_question(operator):
    card = local.agent.call("ggui_open_gate", kind="permission", title="Deploy?").session_id

    drawing = json.loads(operator.get(f"gguisession/{card}/card/").html)

    assert drawing["note"] == "This card shows only the agent's question: Deploy?"


async def test_a_form_is_filled_in_from_the_inbox(agent, approver, page):
    card = await agent.render(BOARD)
    gate = await agent.ask(card, "form", "Which release?", schema=RELEASE, answeredBy="operator")
    await approver.visit(page, "gate/")
    await page.get_by_role("link", name="Which release?").click()
    form = page.get_by_title("Answer").content_frame

    await field(form, "Version").fill("2.1")
    await form.get_by_label("Replicas").fill("3")
    await button(form, "Submit").click()

    await expect(page.get_by_text("Submitted by approver")).to_be_visible()
    assert (await agent.answer_to(gate))["values"] == {"version": "2.1", "replicas": 3}


async def test_a_long_number_is_sent_from_the_inbox_digit_for_digit(agent, approver, page):
    order = {"type": "integer", "default": 1234567890123456789}
    schema = {"type": "object", "properties": {"order": order}}
    gate = await agent.ask(await agent.render(BOARD), "form", schema=schema)
    await approver.visit(page, f"gate/{gate}/change/")

    await button(page.get_by_title("Answer").content_frame, "Submit").click()

    assert (await agent.answer_to(gate))["values"] == {"order": 1234567890123456789}
