"""Rendering and repainting through the client, and how it refuses."""

import asyncio
import datetime as dt
import subprocess
import sys
import uuid
from decimal import Decimal

import pytest
from pydantic import BaseModel, ConfigDict, Field

from ggui_sessions.client import (
    AuthenticationError,
    CardExpiredError,
    CardNotFoundError,
    Client,
    Contract,
    ContractError,
    GguiError,
    RefConflictError,
    blocking,
)
from tests.client.participants import ROOT, follow
from tests.support.contracts import BOARD
from tests.support.tab import refusal

pytestmark = pytest.mark.databases("sqlite")


class Line(BaseModel):
    id: int
    price: Decimal
    due: dt.date | None = None


class Order(BaseModel):
    title: str = Field(alias="heading")
    notice: str | None = None
    coupon: str | None
    lines: list[Line] = []


class Folder(BaseModel):
    model_config = ConfigDict(extra="allow")
    name: str
    folders: list["Folder"] = []


ORDER = Contract(props=Order, streams={"lines": Line, "done": {"schema": float, "mode": "replace"}})
LAMP = Order(heading="Lamp", coupon=None, lines=[Line(id=1, price="9.90"), Line(id=2, price=5)])


async def test_models_become_a_contract_that_the_server_takes_without_a_warning(ggui, caplog):
    tree = Folder(name="root", folders=[Folder(name="leaf")])
    folders = await ggui.render("Browse", Contract(props=Folder, actions={"add": Folder}), tree)
    order = await ggui.render("Order", ORDER, LAMP, host_session=("chat", "7"))

    assert (await folders.state()).props == tree.model_dump()
    state = await order.state()
    assert state.props == {
        "heading": "Lamp",
        "coupon": None,
        "lines": [{"id": 1, "price": "9.90", "due": None}, {"id": 2, "price": "5", "due": None}],
    }
    assert state.host_session.host_session_id == "7"
    assert "title" not in ORDER.document["streamSpec"]["lines"]["schema"]
    assert caplog.text == ""


async def test_keywords_change_some_props_and_a_model_replaces_them_all(ggui):
    card = await ggui.render("Order", ORDER, LAMP)

    await card.amend({"heading": "Desk"}, notice="Packed")
    await card.amend_rows("lines", upsert=[{"id": 2, "due": dt.date(2030, 1, 2)}], remove=[1])
    await card.amend_rows("lines", remove=[])
    assert (await card.state()).props == {
        "heading": "Desk",
        "notice": "Packed",
        "coupon": None,
        "lines": [{"id": 2, "price": "5", "due": "2030-01-02"}],
    }

    await card.update(Order(heading="Next", coupon="TEN"))
    state = await card.state()
    assert (state.epoch, state.props) == (1, {"heading": "Next", "coupon": "TEN", "lines": []})
    with pytest.raises(TypeError, match="not both"):
        await card.amend(LAMP, notice="Packed")


async def test_none_clears_a_required_field_and_times_need_no_offset(ggui):
    class Shift(BaseModel):
        id: int
        starts: dt.time
        worker: str | None

    class Rota(BaseModel):
        made: dt.datetime
        lead: str | None
        shifts: list[Shift]

    early, late = (Shift(id=n, starts=dt.time(n), worker="Kim") for n in (6, 14))
    rota = Rota(made="2030-01-02T03:04:05", lead="Kim", shifts=[early])
    card = await ggui.render("Plan", Contract(props=Rota), rota)
    early.worker = late.worker = None

    await card.amend(lead=None)
    await card.amend_rows("shifts", upsert=[early, late])

    assert (await card.state()).props == {
        "made": "2030-01-02T03:04:05",
        "shifts": [{"id": 6, "starts": "06:00:00"}, {"id": 14, "starts": "14:00:00"}],
    }


async def test_stream_items_reach_someone_who_opens_the_card_late(ggui, tabs):
    card = await ggui.render("Order", ORDER, LAMP)
    await card.emit("lines", Line(id=3, price=1))
    await card.emit("done", 0.5)
    await card.emit("done", 1)

    tab = await follow(tabs, await card.link(scope="view"), fromSeq=0)

    items = [item["payload"] for item in await tab.received("data")]
    assert items == [{"id": 3, "price": "1", "due": None}, 1]
    assert refusal(await tab.try_act("anything")) == "FORBIDDEN"


async def test_a_card_comes_back_by_its_ref_or_its_id(ggui):
    card = await ggui.render("Count", BOARD, {"count": 1}, ref=(ref := uuid.uuid4().hex))
    await card.amend(count=2)

    again = await ggui.render("Count", BOARD, {"count": 1}, ref=ref)

    assert (again.id, (await again.state()).props) == (card.id, {"count": 2})
    assert (await ggui.card(card.id)).url == card.url
    with pytest.raises(RefConflictError):
        await ggui.render("Order", ORDER, LAMP, ref=ref)


async def test_each_refusal_has_its_type_and_names_the_cause(ggui, server):
    card = await ggui.render("Count", BOARD, ttl_seconds=5)

    with pytest.raises(ContractError, match="count: must be a whole number") as caught:
        await card.amend(count="many")
    assert [violation.field for violation in caught.value.violations] == ["count"]
    with pytest.raises(GguiError, match="NaN"):
        await card.amend(count=float("nan"))
    with pytest.raises(ContractError, match="actionSpec"):
        await ggui.render("Misspelt", {"actionsSpec": {}})
    with pytest.raises(CardNotFoundError):
        await ggui.card("no such card")
    async with Client(server.url, "ggui_wrong") as stranger:
        with pytest.raises(AuthenticationError):
            await anext(stranger.actions("any"))
    assert [action async for action in card.actions()] == []
    with pytest.raises(CardExpiredError):
        await card.amend(count=1)


async def test_the_url_and_key_come_from_the_environment_as_people_paste_them(agent, monkeypatch):
    monkeypatch.setenv("GGUI_URL", f" {agent.server.url}/mcp/")
    monkeypatch.setenv("GGUI_KEY", f"Bearer {agent.key}\n")
    async with Client() as ggui:
        assert (await ggui.render("Hello", {})).url.startswith(agent.server.url)

    async with Client(f"{agent.server.url}/wrong") as ggui:
        with pytest.raises(GguiError, match="not as a ggui-sessions server does"):
            await ggui.render("Hello", {})
    with pytest.raises(ValueError, match="must start with http"):
        Client("localhost")
    monkeypatch.delenv("GGUI_KEY")
    with pytest.raises(AuthenticationError, match="Set GGUI_KEY"):
        Client(agent.server.url)


async def test_blocking_code_uses_the_same_methods_and_errors(ggui, agent, tabs):
    card = await ggui.render("Count", BOARD)
    tab = await follow(tabs, card.url)
    await tab.act("say", 1)
    await tab.act("say", 2)

    def count():
        with blocking(Client(agent.server.url, agent.key)) as plain:
            for action in plain.card(card.id).actions(idle_seconds=0):
                action.card.amend(count=action.data)
            with pytest.raises(CardNotFoundError):
                plain.card("no such card")
            return plain.card(card.id).state()

    state = await asyncio.to_thread(count)
    assert (state.props, state.pending_actions) == ({"count": 2}, 0)


def test_importing_the_client_and_the_examples_loads_no_django():
    code = "import sys, ggui_sessions.demo.__main__; print('django' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "False\n"
