"""`reviewed` runs a function only with the arguments that a person approved."""

import asyncio
import datetime as dt
import enum
import inspect
import sqlite3
from dataclasses import make_dataclass
from decimal import Decimal
from pathlib import Path
from typing import Annotated

import pytest
from pydantic import AfterValidator, BaseModel, SecretStr, create_model
from typing_extensions import TypedDict

from ggui_sessions.client import (
    Client,
    ContractError,
    GateConflictError,
    RejectedError,
    ReviewPendingError,
    UnavailableError,
    reviewed,
)
from tests.support.server import free_port
from tests.support.waiting import until


class Speed(enum.Enum):
    SLOW = "slow"
    FAST = "fast"


class Login(BaseModel):
    user: str
    password: SecretStr


def pay(to: str, /, amount: "Decimal", *days: dt.date, speed: Speed = Speed.SLOW, **notes: int):
    """Send money.

    This paragraph is for programmers.
    """
    return to, amount, days, speed, notes


def test_edits_come_back_as_the_functions_types(person, start_agent):
    careful, day = reviewed(pay), dt.date(2030, 1, 31)
    paying = start_agent(careful, "ada", Decimal("0.10"), day, invoice=2**70)
    call = person.gate().call("pay")
    with pytest.raises(ContractError, match="speed"):
        person.gate().decide(call.edit(speed="warp"))
    person.gate().decide(call.edit(amount="0.30", days=["2031-02-01"], speed="fast"))

    edited = ("ada", Decimal("0.30"), (dt.date(2031, 2, 1),), Speed.FAST, {"invoice": 2**70})
    assert paying.result() == edited
    assert (call.description, call.arguments["speed"]) == ("Send money.", "slow")
    assert (inspect.signature(careful), careful.__doc__) == (inspect.signature(pay), pay.__doc__)


def test_each_call_of_an_async_method_is_reviewed_anew(person, start_agent):
    class Files:
        @reviewed(hide=["database"])
        async def delete(self, path, database: "sqlite3.OnlyForTypeCheckers"):
            return path, database

    delete, database = Files().delete, object()
    first = start_agent(delete, Path("a"), database)
    call = person.gate().call("delete")
    person.gate().decide(call.edit(path="b"))
    assert first.result() == (Path("b"), database)
    second = start_agent(delete, Path("a"), database)
    person.gate().reject("Keep it.")

    with pytest.raises(RejectedError, match="Keep it"):
        second.result()
    assert call.arguments == {"path": "a"}
    assert inspect.iscoroutinefunction(delete)


def test_a_value_that_changes_during_the_wait_runs_as_it_was_shown(person, start_agent):
    @reviewed
    def delete(rows: list[int], limit: float):
        return rows, limit

    deleting = start_agent(delete, rows := [1], float("inf"))
    gate = person.gate()
    rows.append(2)
    gate.approve()

    assert deleting.result() == ([1], float("inf"))
    assert gate.calls[0].arguments == {"rows": [1], "limit": "Infinity"}


def test_a_secret_is_neither_shown_nor_lost(person, start_agent):
    @reviewed
    def connect(login: Login, port: int):
        return login.password.get_secret_value(), port

    connecting = start_agent(connect, Login(user="ada", password="hunter2"), 22)
    call = person.gate().call("connect")
    with pytest.raises(ContractError, match="login"):
        person.gate().decide(call.edit(login=call.arguments["login"] | {"user": "root"}))
    person.gate().decide(call.edit(port=2222))

    assert connecting.result() == ("hunter2", 2222)
    assert "hunter2" not in repr(vars(call))


@pytest.mark.parametrize("kind", ["model", "dataclass", "dict"])
def test_fields_beyond_the_declared_type_are_shown(person, start_agent, kind):
    if kind == "model":
        declared = create_model("Mail", to=str)
        given = create_model("CopiedMail", __base__=declared, bcc=str)
    elif kind == "dataclass":
        declared = make_dataclass("Mail", [("to", str)])
        given = make_dataclass("CopiedMail", [("bcc", str)], bases=(declared,))
    else:
        declared, given = TypedDict("Mail", {"to": str}), dict

    @reviewed
    def send(mail: declared):
        return mail

    sending = start_agent(send, mail := given(to="ada", bcc="all"))
    assert person.gate().call("send").arguments == {"mail": {"to": "ada", "bcc": "all"}}
    person.gate().approve()

    assert sending.result() is mail


def test_an_edit_that_a_validator_refuses_does_not_run(person, start_agent):
    def even(number):
        assert number % 2 == 0, "must be even"
        return number

    @reviewed
    def pair(socks: Annotated[int, AfterValidator(even)]):
        pytest.fail("It ran.")

    pairing = start_agent(pair, 2)
    person.gate().decide(person.gate().call("pair").edit(socks=3))
    with pytest.raises(ContractError, match="must be even"):
        pairing.result()


async def test_a_ref_finds_its_review_and_its_approval_is_used_once(person):
    links = []
    careful = reviewed(ref=lambda to, *_: f"pay-{to}", wait=False, on_open=links.append)(pay)
    for _ in range(2):  # A sync function works in a thread that has an event loop, too.
        with pytest.raises(ReviewPendingError):
            careful("ada", 5)
    [gate] = person.gates()
    gate.approve()

    with pytest.raises(GateConflictError):
        careful("ada", 500)
    assert careful("ada", 5)[:2] == ("ada", 5)
    with pytest.raises(RejectedError, match="may already have run"):
        careful("ada", 5)
    assert [gate.card_id in link for link in links] == [True, True]


async def test_a_cancelled_call_withdraws_its_review(person):
    @reviewed
    async def launch():
        pytest.fail("It ran.")

    launching = asyncio.create_task(launch())
    await until(person.gates)
    launching.cancel()
    await asyncio.wait([launching])
    assert person.gates() == []


def test_it_does_not_run_after_a_timeout_or_without_a_server(ggui_key):
    with pytest.raises(RejectedError):
        reviewed(timeout_seconds=0.05)(pay)("ada", 5)
    client = Client(f"http://127.0.0.1:{free_port()}", retry_seconds=0)
    with pytest.raises(UnavailableError):
        reviewed(client=client)(pay)("ada", 5)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: reviewed(ref="pay-1"), "is a function"),
        (lambda: reviewed(staticmethod(pay)), "directly above"),
        (lambda: reviewed(wait=False), "needs a `ref`"),
        (lambda: reviewed(answerd_by=["ada"]), "answerd_by is not one of"),
        (lambda: reviewed(hide="too")(pay), "no parameter `too`"),
        (lambda: reviewed(lambda thing: None)(object()), r'hide=\["thing"\]'),
        (lambda: reviewed(lambda data: None)(b"\xff"), r'hide=\["data"\]'),
        (lambda: reviewed(pay)("ada"), "amount"),
    ],
)
def test_a_mistake_is_named_before_anyone_is_asked(mistake, message):
    with pytest.raises(TypeError, match=message):
        mistake()
