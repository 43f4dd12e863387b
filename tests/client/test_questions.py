"""Asking a person, and waiting for the answer."""

import asyncio
import datetime as dt
import signal
from decimal import Decimal
from typing import Annotated, Literal

import pytest
from pydantic import AfterValidator, BaseModel, SecretStr

from ggui_sessions.client import Answer, Client, GateConflictError, GguiError, blocking
from tests.client.participants import follow, program
from tests.support.contracts import BOARD
from tests.support.tab import acked, refusal
from tests.support.waiting import until

pytestmark = pytest.mark.databases("sqlite")


class Address(BaseModel):
    city: Literal["Oslo", "Lima"]


class Delivery(BaseModel):
    to: Address
    reason: str


@pytest.fixture
async def card(ggui):
    return await ggui.render("Ask", BOARD)


@pytest.fixture
async def tab(card, tabs):
    return await follow(tabs, await card.link("ada"))


async def open_gates(card, count=1):
    async def enough():
        return len(gates := (await card.state()).open_gates or []) == count and gates

    return await until(enough)


async def answered(card, tab, asking, action, /, **values):
    waiting = asyncio.ensure_future(asking)
    [gate] = await open_gates(card)
    acked(await tab.respond(gate["gateId"], action, **values))
    return await waiting


async def test_a_permission_is_true_only_when_approved(card, tab):
    yes = await answered(card, tab, card.ask_permission("May I?"), "approve")
    no = await answered(card, tab, card.ask_permission("May I?"), "deny", reason="Too costly")
    silence = await card.ask_permission("May I?", timeout_seconds=0.1)

    assert [bool(answer) for answer in (yes, no, silence)] == [True, False, False]
    assert yes == Answer("approve", "user", "ada")
    assert no == Answer("deny", "user", "ada", reason="Too costly")
    assert silence == Answer("deny", "policy")


@pytest.mark.parametrize(
    ("schema", "sent", "value"),
    [
        (None, "main", "main"),
        (bool, False, False),
        (dt.date, "2030-01-31", dt.date(2030, 1, 31)),
        (Literal["a", "b"], "b", "b"),
        (list[Address], [{"city": "Lima"}], [Address(city="Lima")]),
        ({"type": "integer"}, 0, 0),
    ],
)
async def test_an_answer_arrives_as_the_type_that_was_asked_for(card, tab, schema, sent, value):
    answer = await answered(card, tab, card.ask_user("Which?", schema), "answer", answer=sent)
    assert (bool(answer), answer.value) == (True, value)


async def test_a_form_gives_its_model_or_is_declined(card, tab):
    values = {"to": {"city": "Oslo"}, "reason": "A gift"}
    sent = await answered(card, tab, card.ask_form("Where?", Delivery), "accept", **values)
    declined = await answered(card, tab, card.ask_form("Where?", Delivery), "decline")

    assert (bool(sent), sent.value, sent.reason) == (True, Delivery(**values), None)
    assert (bool(declined), declined.value) == (False, None)


async def test_the_terms_reach_the_gate_and_a_misspelt_one_opens_none(card, tab):
    with pytest.raises(TypeError, match="answerd_by"):
        await card.ask_permission("May I?", answerd_by="operator")
    terms = {"body": "Why", "loop_id": "main", "tool_execution_id": "7", "answered_by": ("bo",)}
    waiting = asyncio.create_task(card.ask_permission("May I?", timeout_seconds=0, **terms))

    [gate] = await open_gates(card)

    assert (gate["body"], gate["loopId"], gate["toolExecutionId"]) == ("Why", "main", "7")
    assert "expiresAt" not in gate
    assert refusal(await tab.respond(gate["gateId"], "approve")) == "FORBIDDEN"
    waiting.cancel()
    with pytest.raises(GguiError, match="ask_user"):
        await card.ask_form("How many?", int)


async def test_three_waiting_calls_get_their_own_answers_and_the_loop_only_the_click(card, tab):
    calls = [("main", "call-1"), ("helper", "call-1"), ("main", "call-2")]
    click = asyncio.ensure_future(anext(card.actions()))
    waiting = asyncio.gather(
        *(card.ask_user("Which?", loop_id=loop, tool_execution_id=call) for loop, call in calls)
    )

    for gate in reversed(await open_gates(card, 3)):
        await tab.respond(gate["gateId"], "answer", answer=gate["loopId"] + gate["toolExecutionId"])
    await tab.act("poke")

    assert [answer.value for answer in await waiting] == ["".join(call) for call in calls]
    assert (await click).name == "poke"


async def test_a_loop_hears_answers_only_if_it_asks_for_them(agent, card, tab):
    heard = []
    for gates in False, True:
        await tab.respond(await agent.ask(card), "approve")
        heard.append([a.data["action"] async for a in card.actions(idle_seconds=0, gates=gates)])
    assert heard == [[], ["approve"]]


async def test_a_cancelled_wait_withdraws_its_question_unless_it_can_be_resumed(card, tab):
    waits = [
        asyncio.create_task(card.ask_permission("May I?", **terms))
        for terms in ({}, {"tool_execution_id": "call"})
    ]
    await open_gates(card, 2)
    await card.state()

    for wait in waits:
        wait.cancel()
    await asyncio.wait(waits)

    [gate] = (await card.state()).open_gates
    await tab.respond(gate["gateId"], "approve")
    assert await card.ask_permission("May I?", tool_execution_id="call")


async def test_a_lost_reply_opens_no_second_gate(proxy, tabs):
    card = await proxy.ggui.render("Ask", BOARD)
    tab = await follow(tabs, card.url, journal=True)
    proxy.faults = ["lose the reply"]

    waiting = asyncio.create_task(card.ask_permission("May I?"))
    await tab.respond((await tab.next("render_event"))["data"]["gateId"], "approve")

    assert await waiting


async def test_a_wait_outlasts_a_restart(start_server, tabs, caplog):
    server = await start_server()
    async with Client(server.url, await server.key(), retry_seconds=0) as ggui:
        card = await ggui.render("Ask", BOARD)
        waiting = asyncio.create_task(card.ask_permission("May I?"))
        [gate] = await open_gates(card)
        await card.state()

        await server.restart()
        await (await follow(tabs, card.url)).respond(gate["gateId"], "approve")

        assert await waiting
        assert "ggui_await_gate got no answer" in caplog.text


async def test_blocking_code_sees_a_denial_as_false(agent, card, tab):
    def may_i():
        with blocking(Client(agent.server.url, agent.key)) as plain:
            return bool(plain.card(card.id).ask_permission("May I?"))

    assert await answered(card, tab, asyncio.to_thread(may_i), "deny") is False


async def test_ctrl_c_in_blocking_code_withdraws_the_question(agent, card):
    script = f"""
import signal
from ggui_sessions.client import Client, blocking
signal.signal(signal.SIGINT, signal.default_int_handler)
with blocking(Client()) as ggui:
    ggui.card({card.id!r}).ask_permission("May I?")
"""
    async with program(agent, "-c", script) as asker:
        await open_gates(card, 1)
        asker.send_signal(signal.SIGINT)
        await asker.wait()

    assert not (await card.state()).open_gates


async def test_an_answer_that_its_type_cannot_read_is_asked_for_again(card, tab):
    def ask(title="How much?"):
        amount = Annotated[str, AfterValidator(float)]
        return card.ask_user(title, amount, body="In EUR.", tool_execution_id="call")

    waiting = asyncio.ensure_future(ask())
    [first] = await open_gates(card)
    acked(await tab.respond(first["gateId"], "answer", answer="*ten*"))
    [second] = await open_gates(card)
    acked(await tab.respond(second["gateId"], "answer", answer="10"))

    assert second["body"].startswith("**The last answer was not accepted.**")
    assert second["body"].endswith("\\*ten\\*\\'\n\nIn EUR.")
    assert (await waiting).value == (await ask()).value == 10
    with pytest.raises(GateConflictError):
        await ask("How many?")


class Login(BaseModel):
    user: str
    token: SecretStr | None = None


class Split(BaseModel):
    shares: Annotated[Decimal, AfterValidator(lambda shares: 1 / shares)]
    note: str
    password: str = ""
    logins: list[Login] = []


async def test_a_validator_that_fails_asks_again_with_what_was_typed_but_no_secret(
    card, tab, caplog
):
    def ask():
        return card.ask_form("Split?", Split, tool_execution_id="t1")

    waiting = asyncio.ensure_future(ask())
    secrets = {"password": "hunter2", "logins": [{"user": "ada", "token": "hunter2"}]}
    for values in {"shares": 0, "note": "Long", **secrets}, {"shares": 4, "note": "Longer"}:
        [gate] = await open_gates(card)
        acked(await tab.respond(gate["gateId"], "accept", **values))

    assert gate["schema"]["default"] == {"shares": 0, "note": "Long", "logins": [{"user": "ada"}]}
    assert "The agent could not read this" in gate["body"]
    assert "DivisionByZero" in caplog.text
    assert (await waiting).value.shares == (await ask()).value.shares == Decimal("0.25")


@pytest.mark.parametrize(
    ("kind", "typed"), [(SecretStr, "hunter2"), (str, "x" * 400_000)], ids=["secret", "huge"]
)
async def test_a_secret_or_a_huge_answer_is_asked_for_again_from_blank(card, tab, kind, typed):
    wanted = Annotated[kind, AfterValidator(lambda text: 1 / (len(text) == 2))]
    waiting = asyncio.ensure_future(card.ask_user("Which?", wanted))
    for answer in typed, "ok":
        [gate] = await open_gates(card)
        acked(await tab.respond(gate["gateId"], "answer", answer=answer))

    assert "default" not in gate["schema"]
    assert await waiting


@pytest.mark.databases("sqlite", "postgresql")
async def test_one_caller_claims_an_answer_and_only_once_it_is_there(ggui, proxy):
    gate = await ggui.open_gate("permission", "May I?")
    assert not await gate.claim()
    await gate.cancel()
    assert sorted(await asyncio.gather(*(gate.claim() for _ in range(8)))) == [False] * 7 + [True]

    gate = await proxy.ggui.open_gate("permission", "May I?")
    await gate.cancel()
    proxy.faults = ["lose the reply"]
    assert [await gate.claim(), await gate.claim()] == [True, False]
