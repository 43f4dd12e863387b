"""Nothing is sent that the person could not see, and nothing that they saw is altered."""

import pytest

from ggui_sessions.protocol.views.actions.row_choices import MAX_ENTRIES
from ggui_sessions.terminal.fields import Field
from tests.e2e.card.schemas import NUMBER, TEXT, WHOLE, many, record
from tests.support.random_fields import exact
from tests.terminal.person import attached

pytestmark = pytest.mark.databases("sqlite")
DECIMAL = {"anyOf": [NUMBER | {"minimum": 0}, TEXT]}


async def render(agent, schema):
    return await agent.render({"actionSpec": {"send": {"label": "Send", "schema": schema}}})


async def expect_sent(agent, card, data):
    [row] = await agent.consume(card, 20)
    assert exact(row["actionData"]) == exact(data)


async def test_conditions_and_dependencies_decide_what_is_shown_and_sent(agent):
    rules = {
        "if": record("plan", plan={"const": "paid"}),
        "then": record(billed={"const": "yearly", "default": "yearly"}, seats={"default": 55}),
        "dependencies": {"street": record("zip", zip=TEXT)},
    }
    plan = {"enum": ["f", "paid"], "enumNames": ["Gratis", "Premium"]}
    card = await render(agent, record(plan=plan, seats=WHOLE, street=TEXT) | rules)
    async with attached(card) as person:
        await person.choose("Plan", "Premium")
        await person.sees("Billed yearly", "Seats 55", but_not=["Zip"])
        await person.choose("Plan", "Gratis")
        await person.fill("Street", "Main")
        await person.sees("Zip*", but_not=["Billed", "55"])
        await person.fill("Zip", "10001")
        await person.push("Send")

        await expect_sent(agent, card, {"plan": "f", "street": "Main", "zip": "10001"})


async def test_blanks_locked_fields_hints_and_groups(agent):
    schema = record(
        "replacement",
        "options",
        replacement=TEXT,
        options=record(),
        owner={"type": ["string", "null"]},
        city=TEXT | {"examples": ["Oslo"]},
        tags=many(TEXT, readOnly=True, default=["x"]),
        billing=record("town", town=TEXT, land=TEXT | {"default": "NO"}),
        shipping=record("port", port=TEXT, sea=TEXT | {"default": "North"}),
    )
    card = await render(agent, schema)
    async with attached(card) as person:
        await person.fill("Town", "Bergen")
        await person.push("Send")
        await person.sees("To leave it empty, press F3.", "e.g. Oslo", but_not=["Options"])
        await person.press("f3")
        await person.go_to("Owner")
        await person.press("f3", "f3")
        await person.sees("Empty.", "Set to none.")
        [tags] = [field for field in person.app.query(Field) if field.spec.key == "tags"]
        assert not tags.control.focusable
        await person.push("Send")

        blanks = {"replacement": "", "options": {}, "owner": None, "tags": ["x"]}
        await expect_sent(agent, card, blanks | {"billing": {"town": "Bergen", "land": "NO"}})


async def test_a_decimal_takes_only_numbers_and_keeps_their_digits(agent):
    card = await render(agent, record(price=DECIMAL, total=DECIMAL, width=DECIMAL))
    async with attached(card) as person:
        for label, text in ("Price", "12.50 EUR"), ("Total", "-0.10"), ("Width", "ten"):
            await person.fill(label, text)
        await person.push("Send")
        await person.sees("Enter a number", "at least 0", 'goes in "quotes"')
        for label, text in ("Price", "19,90"), ("Total", "99999999999999.99"), ("Width", "A12"):
            await person.fill(label, text)
        await person.push("Send")

        sent = {"price": "19.90", "total": "99999999999999.99", "width": "A12"}
        await expect_sent(agent, card, sent)


async def test_a_read_only_value_that_breaks_its_schema_can_be_corrected(agent):
    code = TEXT | {"readOnly": True, "default": "abc", "maxLength": 2}
    card = await render(agent, record(code=code, note=TEXT))
    async with attached(card) as person:
        [field] = [field for field in person.app.query(Field) if field.spec.key == "code"]
        assert not field.disabled
        await person.fill("Code", "ab")
        await person.push("Send")

        await expect_sent(agent, card, {"code": "ab"})


async def test_an_entry_for_each_row_is_sent_with_that_rows_id(agent):
    mark = record("pupilId", "passed", pupilId=TEXT, passed={"type": "boolean"})
    contract = {
        "propsSpec": {"properties": {"pupils": {"schema": many(record(id=TEXT, name=TEXT))}}},
        "actionSpec": {"send": {"label": "Send", "schema": record("marks", marks=many(mark))}},
    }
    pupils = [{"id": "p1", "name": "Alma"}, {"id": "p2", "name": "Boris"}]
    card = await agent.render(contract, {"pupils": pupils})
    async with attached(card) as person:
        await person.sees("Alma")
        await person.push("Send")

        marks = [{"pupilId": pupil["id"], "passed": False} for pupil in pupils]
        await expect_sent(agent, card, {"marks": marks})


async def render_pupils(agent, action, schema, names):
    contract = {
        "propsSpec": {"properties": {"pupils": {"schema": many(record(id=TEXT, name=TEXT))}}},
        "actionSpec": {action: {"label": "Send", "schema": schema}},
    }
    pupils = [{"id": f"p{at}", "name": name} for at, name in enumerate(names)]
    return await agent.render(contract, {"pupils": pupils})


async def test_rows_are_put_in_order_by_name(agent):
    schema = record("pupilIds", pupilIds=many(TEXT))
    card = await render_pupils(agent, "reorder", schema, ["Alma", "Boris"])
    async with attached(card) as person:
        await person.sees("Place 1 Alma", "Place 2 Boris", but_not=['"p0"'])
        await person.choose("Place 1", "Boris")
        await person.sees("Place 1 Boris", "Place 2 Alma")
        await person.push("Send")

        await expect_sent(agent, card, {"pupilIds": ["p1", "p0"]})


async def test_the_longest_list_of_entries_for_rows_is_not_edited_as_json(agent):
    mark = record("pupilId", "passed", pupilId=TEXT, passed={"type": "boolean"})
    names = [f"Pupil {at}" for at in range(MAX_ENTRIES)]
    card = await render_pupils(agent, "send", record("marks", marks=many(mark)), names)
    async with attached(card) as person:
        await person.go_to("Passed", MAX_ENTRIES - 1)
        await person.press("space")
        await person.push("Send")

        marks = [
            {"pupilId": f"p{at}", "passed": name == names[-1]} for at, name in enumerate(names)
        ]
        await expect_sent(agent, card, {"marks": marks})
