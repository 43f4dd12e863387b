"""Actions as forms, and context as controls."""

import datetime as dt
from decimal import Decimal

import pytest
from pydantic import BaseModel, Field, SecretStr

from ggui_sessions.client import Contract
from ggui_sessions.demo import settings
from tests.e2e.card.schemas import DATE, FLAG, NUMBER, TEXT, WHOLE, many, record
from tests.support.contracts import BOARD, FEEDBACK
from tests.support.waiting import until
from tests.terminal.person import attached

pytestmark = pytest.mark.databases("sqlite")


def form_of(schema, **entry):
    return BOARD | {"actionSpec": {"send": {"label": "Send", "schema": schema, **entry}}}


async def sent(agent, card):
    [row] = await agent.consume(card, 20)
    return row["actionData"]


async def test_a_form_is_filled_by_keyboard_and_carries_the_context(agent):
    card = await agent.render(FEEDBACK)
    async with attached(card) as person:
        await person.press("tab", *"bills", "tab", "tab", *"4,5", "tab", *"ok", "ctrl+s")

        [row] = await agent.consume(card)
        assert row["actionData"] == {"rating": 4.5, "comments": "ok"}
        assert row["uiContext"] == {"category": "bills", "draft": ""}


async def test_context_is_mirrored_and_wakes_nobody(agent):
    card = await agent.render({"contextSpec": {"page": {"schema": WHOLE, "default": 1}}})

    async def mirrored():
        return (await agent.session(card))["context"] == {"page": 7}

    async with attached(card) as person:
        await person.fill("Page", "7")
        await until(mirrored)
        await person.fill("Page", "seven")
        await person.sees("Enter a whole number.")

    assert await mirrored()
    assert await agent.consume(card, 0) == []
    async with attached(card) as person:
        await person.sees("Page 7")


async def test_nothing_is_accepted_on_the_persons_behalf(agent):
    schema = record("terms", terms={"const": True}, news={"const": True})
    card = await agent.render(form_of(schema))
    async with attached(card) as person:
        await person.push("Send")
        await person.sees("Fill this in.")
        await person.choose("Terms", "true")
        await person.push("Send")

        assert await sent(agent, card) == {"terms": True}


async def test_each_kind_of_field_sends_its_exact_value_and_an_untouched_one_nothing(agent):
    schema = record(
        "kind",
        kind={"const": "order"},
        day=DATE,
        price=NUMBER,
        gift=FLAG,
        size={"enum": [1, True, "large"]},
        extras=many({"enum": ["bag", "card"]}),
        counts=many(WHOLE),
        anything={},
        left=TEXT,
        address=record("city", city=TEXT),
    )
    card = await agent.render(form_of(schema))
    async with attached(card) as person:
        await person.fill("Day", "31.01.2030")
        await person.fill("Price", "1.234,50")
        await person.go_to("Gift")
        await person.press("space")
        await person.choose("Size", "true")
        await person.go_to("Extras")
        await person.press("end", "space")
        await person.fill("Counts", "1\n\n 2 000 \n")
        await person.fill("Anything", "just text")
        await person.push("Send")

        data = await sent(agent, card)
    assert data.pop("size") is True
    assert data == {
        "kind": "order",
        "day": "2030-01-31",
        "price": 1234.5,
        "gift": True,
        "extras": ["card"],
        "counts": [1, 2000],
        "anything": "just text",
    }


async def test_each_problem_is_named_at_its_field_and_nothing_is_sent_or_lost(agent):
    schema = record("name", name=TEXT, day=DATE, price=NUMBER, guests=WHOLE | {"maximum": 8})
    card = await agent.render(form_of(schema))
    async with attached(card) as person:
        for label, text in ("Day", "01/02/2030"), ("Price", "1,234"), ("Guests", "9"):
            await person.fill(label, text)
        await person.press("enter")
        await person.sees("Fill this in.", "2030-01-02 or 2030-02-01", "Write 1234 or 1.234")

        await person.press(*"Ada")  # The focus has gone to the first problem.
        await person.fill("Day", "1 Feb 2030")
        await person.fill("Price", "1,23")
        await person.press("enter")
        await person.sees("at most 8", "Not sent", but_not=["Fill this in."])
        await person.press("8", "enter")

        assert await sent(agent, card) == {
            "name": "Ada",
            "day": "2030-02-01",
            "price": 1.23,
            "guests": 8,
        }


class Line(BaseModel):
    item: str = Field(max_length=5)
    price: Decimal
    due: dt.date | None = None


class Order(BaseModel):
    lines: list[Line]


async def test_rows_are_added_to_a_list_and_removed(agent):
    card = await agent.render(Contract(actions={"order": Order}).document)
    async with attached(card) as person:
        for row, item in enumerate(["Desk", "Lampshade"]):
            await person.push("+ Add")
            await person.fill("Item", item, row)
            await person.fill("Price", "9,90", row)
        await person.push("Remove", 0)
        await person.push("Order")
        await person.sees("at most 5", but_not=["Desk"])
        await person.press(*"Lamp", "enter")

        assert await sent(agent, card) == {"lines": [{"item": "Lamp", "price": "9.90"}]}


async def test_a_union_shows_the_chosen_variant_and_keeps_the_other(agent):
    props = settings.initial_props().model_dump(mode="json", exclude_none=True)
    card = await agent.render(settings.CONTRACT.document, props)
    async with attached(card) as person:
        await person.fill("Recipients", "a@example.com\nnobody")
        await person.press("ctrl+s")
        await person.sees("Item 2 must")
        await person.fill("Recipients", "a@example.com")
        await person.choose("Alerts", "Chat")
        await person.fill("Channel", "#ops")
        await person.push("Save settings")
        chat = await sent(agent, card)
        await person.sees("Sent.")
        await person.choose("Alerts", "Email")
        await person.push("Save settings")
        email = await sent(agent, card)

    assert chat == props["settings"] | {"alerts": {"kind": "chat", "channel": "#ops"}}
    assert email["alerts"] == {"kind": "email", "recipients": ["a@example.com"]}


async def test_a_schema_that_refers_to_itself_makes_a_finite_form(agent):
    node = record(name=TEXT, **{f"link{n}": {"$ref": "#/$defs/node"} for n in range(4)})
    card = await agent.render(form_of({"$ref": "#/$defs/node", "$defs": {"node": node}}))
    async with attached(card) as person:
        await person.fill("Link 0", '{"name": "leaf"')
        await person.press("ctrl+s")
        await person.sees("Not sent")
        await person.fill("Link 0", '{"name": "leaf"}')
        await person.press("ctrl+s")

        assert await sent(agent, card) == {"link0": {"name": "leaf"}}


AWKWARD = [
    *({}, {"type": "null"}, {"type": ["integer", "boolean"]}, {"const": None}, {"enum": [None]}),
    *({"enum": [{"a": 1}, [1]]}, {"type": "array"}, {"type": "object"}, many(FLAG), many(True)),
    {"type": "array", "prefixItems": [TEXT, WHOLE]},
    {"anyOf": [TEXT, WHOLE, {"type": "null"}], "default": 3},
    {"anyOf": [many(TEXT), TEXT], "default": []},
    {"allOf": [TEXT, {"maxLength": 3}]},
    {"oneOf": [{"const": 1, "title": "One"}, {"const": 2, "title": "Two"}]},
    many(record(a=TEXT), default=[{"a": "x"}]),
    many(record(a=TEXT), default=[{"a": "x"}] * 500),
]


async def test_awkward_schemas_make_fields_and_options_that_can_be_left_alone(agent):
    schemas = {f"f{number}": schema for number, schema in enumerate(AWKWARD)}
    slots = {f"slot_{name}": {"schema": schema} for name, schema in schemas.items()}
    card = await agent.render(form_of(record(**schemas)) | {"contextSpec": slots})
    async with attached(card) as person:
        await person.push("Send")
        defaults = {name: one["default"] for name, one in schemas.items() if "default" in one}
        assert await sent(agent, card) == defaults


async def test_amends_keep_typed_text_the_focus_and_the_caret(agent):
    card = await agent.render(form_of(record(name=TEXT, city=TEXT)))
    async with attached(card) as person:
        await person.go_to("Name")
        await person.press(*"Aa", "left")
        await agent.amend(card, count=1, notes={"name": "Bo", "city": "Oslo"})
        await person.sees("Count 1")
        await agent.update(card, count=2)
        await person.sees("Count 2")
        await person.press("d", "enter")

        assert await sent(agent, card) == {"name": "Ada"}


async def test_an_untouched_form_follows_the_prop_that_it_edits(agent):
    notes = {"name": "Bo", "city": "Oslo"}
    view = {"actions": {"send": {"fields": {k: {"initial": f"props.notes.{k}"} for k in notes}}}}
    card = await agent.render(form_of(record(name=TEXT, city=TEXT)), {"notes": notes}, view=view)
    async with attached(card) as person:
        await person.go_to("City")
        await agent.amend(card, notes={"city": "Lima"})
        await person.sees("Lima", but_not=["Oslo"])
        await person.press("enter")

        assert await sent(agent, card) == {"name": "Bo", "city": "Lima"}


async def test_a_confirmed_action_is_sent_only_on_yes_and_only_to_the_card_that_was_seen(agent):
    card = await agent.render(form_of(WHOLE, confirm=True))
    async with attached(card) as person:
        for number, key in ("1", "n"), ("2", "y"), ("3", "y"):
            await person.fill("Value", number)
            await person.press("enter")
            await person.sees("are you sure?")
            if number == "2":
                await agent.update(card, count=1)
                await until(lambda: person.app.agent.state.epoch == 1)
            await person.press(key)
            await person.sees(*["replaced meanwhile"] * (number == "2"), but_not=["you sure?"])

        assert await sent(agent, card) == 3


class SignIn(BaseModel):
    password: SecretStr


async def test_a_secret_is_shown_neither_in_its_field_nor_in_the_history(agent):
    card = await agent.render(Contract(actions={"enter": SignIn}).document)
    async with attached(card, size=(140, 30)) as person:
        await person.fill("Password", "hunter2")
        await person.press("enter")

        await person.sees("Password ••••••", "Sent.", but_not=["hunter2"])
        assert await sent(agent, card) == {"password": "hunter2"}
