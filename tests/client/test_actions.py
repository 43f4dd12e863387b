"""The loop over actions: what it yields, and when it acknowledges."""

import asyncio
import datetime as dt
import threading
import uuid
from decimal import Decimal
from typing import Annotated

import pytest
from pydantic import AfterValidator, BaseModel, ConfigDict, field_validator

from ggui_sessions.client import Client, Contract, ContractError, blocking
from tests.client.participants import answered, follow
from tests.support.waiting import TIMEOUT_SECONDS

pytestmark = pytest.mark.databases("sqlite")


class Visit(BaseModel):
    model_config = ConfigDict(strict=True)
    day: dt.date

    @field_validator("day")
    @classmethod
    def on_a_weekday(cls, day):
        if day.weekday() > 4:
            raise ValueError("must be a weekday")
        return day


class View(BaseModel):
    floor: int = 1


DIARY = Contract(actions={"book": Visit, "count": int, "clear": None}, context=View)


async def drained(actions):
    return [(action.name, action.data) async for action in actions]


async def test_actions_arrive_in_order_typed_and_with_who_took_them(ggui, tabs):
    card = await ggui.render("Diary", DIARY, ref=(ref := uuid.uuid4().hex))
    tab = await follow(tabs, await card.link("ana@example.com"))
    await tab.act("book", {"day": "2030-01-02"}, uiContext={"floor": 3})
    await tab.act("clear")

    book, clear = [action async for action in card.actions(idle_seconds=0)]

    assert (book.data, book.context) == (Visit(day=dt.date(2030, 1, 2)), View(floor=3))
    assert (book.subject, book.ref, book.redelivered) == ("ana@example.com", ref, False)
    assert (clear.name, clear.data, clear.context) == ("clear", None, View())


async def test_only_an_action_whose_body_raised_comes_again(ggui, tabs):
    card = await ggui.render("Diary", DIARY)
    tab = await follow(tabs, card.url)
    for number in 1, 0, 2:
        await tab.act("count", number)
    seen = []

    async def divide():
        async for action in card.actions(lease_seconds=2):
            seen.append(action.id)
            await card.amend(share=6 / action.data)

    with pytest.raises(ZeroDivisionError):
        await divide()

    actions = card.actions()
    again, last = await anext(actions), await anext(actions)
    assert (again.id, again.redelivered, last.data) == (seen[-1], True, 2)


async def test_break_acknowledges_only_after_ack(ggui, tabs):
    card = await ggui.render("Diary", DIARY)
    tab = await follow(tabs, card.url)
    await tab.act("count", 1)
    await tab.act("count", 2)

    async for _ in card.actions(lease_seconds=1):
        break
    async for action in card.actions():
        await action.ack()
        break

    assert (action.data, action.redelivered) == (1, True)
    assert await drained(card.actions(idle_seconds=0)) == [("count", 2)]


async def test_on_request_data_that_a_validator_refuses_raises_in_the_body(ggui, tabs):
    card = await ggui.render("Diary", DIARY)
    tab = await follow(tabs, card.url)
    await tab.act("book", {"day": "2030-01-05"})
    await tab.act("count", 7)
    actions = (await ggui.card(card.id, DIARY)).actions(refuse_unreadable=False)

    saturday = await anext(actions)

    with pytest.raises(ContractError, match="day: must be a weekday"):
        _ = saturday.data
    assert saturday.event.action_data == {"day": "2030-01-05"}
    assert (await anext(actions)).data == 7


async def test_one_waiting_loop_serves_every_card_of_a_queue(ggui, tabs):
    queue = uuid.uuid4().hex
    actions = ggui.actions(queue, DIARY)

    for number in range(2):
        waiting = asyncio.ensure_future(anext(actions))
        card = await ggui.render("Diary", DIARY, queue=queue)
        await (await follow(tabs, card.url)).act("book", {"day": "2030-01-02"})
        action = await asyncio.wait_for(waiting, TIMEOUT_SECONDS)
        await action.card.amend(number=number)

        assert isinstance(action.data, Visit)
        assert (await card.state()).props == {"number": number}
    with pytest.raises(AttributeError, match=r"card\.link"):
        _ = action.card.url


class Line(BaseModel):
    price: Decimal | Visit
    share: Annotated[int, AfterValidator(lambda parts: 6 // parts)] = 1


class Floor(BaseModel):
    floor: Annotated[int, AfterValidator(lambda floor: [1, 2].index(floor))] = 1


TILL = Contract(actions={"book": Visit, "pay": list[Line], "count": int}, context=Floor)


async def serving(ggui, card, queue, how):
    """The data of the first action that reaches the body of a loop."""
    if how != "blocking":
        return (await anext(ggui.actions(queue, TILL) if how == "queue" else card.actions())).data

    def serve():
        with blocking(ggui) as plain:
            return next(plain.card(card.id, TILL).actions(idle_seconds=TIMEOUT_SECONDS)).data

    return await asyncio.to_thread(serve)


@pytest.mark.parametrize("how", ["card", "queue", "blocking"])
async def test_an_unreadable_action_is_refused_and_the_loop_goes_on(agent, ggui, tabs, how):
    card = await ggui.render("Till", TILL, queue=(queue := uuid.uuid4().hex))
    tab = await follow(tabs, card.url, journal=True)
    worker = Client(agent.server.url, agent.key) if how == "blocking" else ggui
    first = asyncio.create_task(serving(worker, card, queue, how))

    saturday = await answered(tab, "book", {"day": "2030-01-05"})
    nested = await answered(tab, "pay", [{"price": 1}, {"price": {"day": "2030-01-05"}}])
    crashed = await answered(tab, "pay", [{"price": 1, "share": 0}])
    context = await answered(tab, "count", 1, uiContext={"floor": 9})
    await tab.act("count", 7)

    assert await first == 7
    assert saturday == {"outcome": "refused", "fields": {"day": "Must be a weekday."}}
    assert nested["fields"] == {"[1].price.day": "Must be a weekday."}
    assert crashed == {"outcome": "refused", "message": "The agent could not read this."}
    assert context["message"].startswith("floor: ")


async def test_a_blocking_loop_runs_validators_in_the_callers_thread(agent, ggui, tabs):
    contract = Contract(
        actions={"go": Annotated[int, AfterValidator(lambda _: threading.get_ident())]}
    )
    card = await ggui.render("Go", contract)
    await (await follow(tabs, card.url)).act("go", 1)

    def serve():
        with blocking(Client(agent.server.url, agent.key)) as plain:
            return next(plain.card(card.id, contract).actions()).data == threading.get_ident()

    assert await asyncio.to_thread(serve)


async def test_an_answer_reaches_the_journal_with_its_repaint_and_ends_the_lease(ggui, tabs):
    card = await ggui.render("Diary", DIARY)
    tab = await follow(tabs, card.url, journal=True)

    async def serve():
        await (await anext(card.actions())).refuse("No.", fields={"day": ["Full.", "Sorry."]})
        await (await anext(card.actions())).done("Counted.", amend={"count": 1})

    task = asyncio.create_task(serve())
    refused, done = await answered(tab, "clear"), await answered(tab, "count", 1)
    await task

    assert refused == {"outcome": "refused", "message": "No.", "fields": {"day": "Full. Sorry."}}
    assert done == {"outcome": "done", "message": "Counted."}
    assert (await card.state()).props == {"count": 1}
