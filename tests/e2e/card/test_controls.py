"""Counting, timing, signing and ordering without typing, and what a form leaves unsent."""

import re

from playwright.async_api import expect

from tests.e2e.card.schemas import DATE, TEXT, WHOLE, many, record

ACTS = [
    {"id": name.lower(), "name": name, "price": at + 1.5, "cue": "Lights down over ninety seconds"}
    for at, name in enumerate(["Al", "Bo", "Cy"])
]
SHOW = {"acts": ({}, ACTS), "currency": (TEXT, "GBP")}


async def test_a_count_is_tapped_or_typed_and_keeps_within_its_range(show):
    card = await show(actions={"send": record("qty", qty=WHOLE | {"minimum": 1, "maximum": 12})})

    await card.button("Increase").click(click_count=3)
    await card.button("Decrease").click()
    await expect(card.field("Qty")).to_have_value("2")
    await card.field("Qty").fill("11")
    await card.field("Qty").press("ArrowUp")
    await card.button("Increase").click()
    await card.button("Send").click()

    await card.expect_sent("send", {"qty": 12})


async def test_the_present_is_filled_in_as_each_field_writes_it(show):
    time = TEXT | {"pattern": r"^\d{2}:\d{2}$"}
    card = await show(actions={"book": record("day", "start", day=DATE, start=time)})

    await card.button("Today").click()
    await card.button("Now").click()
    await card.button("Book").click()

    [event] = await card.agent.consume(card.card)
    assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d", "{day} {start}".format(**event["actionData"]))


async def test_ticked_rows_are_added_up_and_sent_in_the_order_that_is_shown(show):
    ids = many(TEXT) | {"title": "Running order"}
    card = await show(props=SHOW, actions={"book": record("actIds", actIds=ids)})

    for name in ("Cy", "Bo", "Al"):
        await card.field(f"Select {name}", "checkbox").check()
    await expect(card.get_by_text("Price: £7.50 in all")).to_be_visible()
    await card.button("Move Al up").click()
    await card.button("Book").click()

    await card.expect_sent("book", {"actIds": ["cy", "al", "bo"]})


async def test_an_order_holds_its_rows_buttons_and_outlasts_a_dropped_row(show):
    actions = {"reorder": record("actIds", actIds=many(TEXT)), "drop": record("actId", actId=TEXT)}
    card = await show(props=SHOW, actions=actions)
    await expect(card.get_by_text("Bo", exact=True)).to_have_count(1)

    await card.button("Move Cy up").click()
    await card.button("Drop: Al").press("Enter")
    await card.expect_sent("drop", {"actId": "al"})
    await card.amend(acts=ACTS[1:])
    await expect(card.button("Drop: Al")).to_have_count(0)
    await card.button("Reorder").click()

    await card.expect_sent("reorder", {"actIds": ["cy", "bo"]})


async def test_quantities_are_added_up_against_their_rows_prices(show):
    line = record("actId", "quantity", actId=TEXT, quantity=WHOLE)
    card = await show(props=SHOW, actions={"order": record("lines", lines=many(line))})

    await card.field("Al", "group").get_by_label("Quantity").fill("3")
    await card.field("Bo", "group").get_by_label("Increase").click()

    await expect(card.get_by_text("Price: £7.00 in all")).to_be_visible()


async def test_another_button_says_that_it_would_leave_changes_behind(show):
    actions = {"update": record("wording", wording=TEXT), "post": record()}
    card = await show(props={"wording": (TEXT, "Dear")}, actions=actions)

    await card.field("Wording").fill("Dearest")
    await card.button("Post").click()
    await expect(card.get_by_text("To send them, press “Update” first.")).to_be_visible()
    await card.expect_nothing_sent()
    await card.button("Go back").click()
    await card.field("Wording").fill("Dear")
    await card.button("Post").click()

    await card.expect_sent("post", {})


async def test_a_signature_that_is_a_file_is_signed_on_a_pad(show):
    schema = record("signature", signature={"type": "string", "format": "file"})
    card = await show(actions={"send": schema})

    await card.get_by_placeholder("Or type your name").press_sequentially("Al")
    await card.button("Send").click()

    [event] = await card.agent.consume(card.card, timeout=10)
    assert event["actionData"]["signature"]["mediaType"] == "image/png"


async def test_a_choice_shows_its_rows_colour_and_price(show):
    foils = [{"id": f"f{n}", "name": f"Foil {n}", "color": "#c9a43b", "price": n} for n in (1, 2)]
    card = await show(
        props={"foils": ({}, foils), "currency": (TEXT, "GBP")},
        actions={
            "bind": record("foilId", "skill", foilId=TEXT, skill={"enum": ["blindTooling", "b"]})
        },
        view={
            "actions": {"bind": {"as": "form", "fields": {"foilId": {"choices": "props.foils"}}}}
        },
    )

    chip = card.locator("label", has_text="Foil 2 · £2.00")
    await expect(chip.locator("i")).to_have_css("background-color", "rgb(201, 164, 59)")
    await expect(card.field("Blind tooling", "radio")).to_be_visible()


async def test_like_choices_are_all_menus_and_an_opened_form_is_named(show):
    seats = {key: {"enum": list("uvwxyz"[:size])} for key, size in {"a": 6, "b": 5, "c": 6}.items()}
    card = await show(actions={"seat": record(**seats), "swap": record(why=TEXT, when=DATE)})

    await expect(card.get_by_role("combobox")).to_have_count(3)
    await card.button("Swap…").click()
    await expect(card.locator(".card-panel > strong")).to_have_text("Swap")


async def test_entries_that_are_all_required_cannot_be_left_out(show):
    marks = many(record("actId", "mark", actId=TEXT, mark=WHOLE), minItems=len(ACTS))
    card = await show(props=SHOW, actions={"submit": record("marks", marks=marks)})

    await expect(card.field("Al", "group").get_by_label("Mark")).to_be_visible()
    await expect(card.button("Leave out Al")).to_have_count(0)
