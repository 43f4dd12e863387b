"""What the built-in card's forms ask, and the exact JSON that they send."""

import base64
from typing import Annotated, Literal

from playwright.async_api import expect
from pydantic import BaseModel, Field

from tests.e2e.card.schemas import DATE, FLAG, NUMBER, TEXT, WHOLE, many, record
from tests.support.contracts import FEEDBACK


async def test_the_feedback_contract_works_as_it_stands(show):
    shown = await show(**FEEDBACK)
    await expect(shown.get_by_role("heading")).to_have_text("A test")  # The intent.

    await shown.field("Category").fill("billing")
    await expect(shown.locator(".card-star")).to_have_count(0)  # Its rating has no range.
    await shown.field("Rating").fill("4")
    await shown.field("Comments").fill("Two\nlines")
    await shown.button("Send feedback").click()

    event = await shown.expect_sent("submit", {"rating": 4, "comments": "Two\nlines"})
    assert event["uiContext"] == {"category": "billing", "draft": ""}
    await expect(shown.field("Comments")).to_have_value("")


async def test_every_kind_of_field_works_by_keyboard_alone(show, page):
    form = record(
        "name",
        name=TEXT,
        notes=TEXT,
        rating=WHOLE | {"minimum": 1, "maximum": 5},
        agree=FLAG,
        size={"enum": list("abcdefg")},
        extras=many({"enum": ["milk", "sugar"]}),
        guests=many(TEXT),
        day=DATE,
    )
    shown = await show(actions={"order": {"label": "Order", "schema": form, "confirm": True}})
    assert await page.locator("iframe").get_attribute("sandbox") == "allow-scripts"

    await page.keyboard.press("Tab")
    await expect(shown.field("Name")).to_be_focused()
    keys = "A Tab x Enter y Tab Space ArrowRight Tab Tab Space Tab c Tab Tab Space Tab Enter B"
    for key in [*keys.split(), "Tab", "Tab", "Tab", *"03042031", "Enter"]:
        await page.keyboard.press(key)
    await expect(shown.button("Confirm")).to_be_focused()
    await shown.expect_nothing_sent()
    await page.keyboard.press("Enter")

    picks = {"rating": 2, "agree": True, "size": "c", "extras": ["sugar"], "guests": ["B"]}
    await shown.expect_sent("order", {"name": "A", "notes": "x\ny", "day": "2031-03-04", **picks})
    await expect(shown.button("Order")).to_be_focused()


async def test_enum_values_stay_themselves_and_untouched_fields_are_left_out(show):
    few, lots = {"enum": [0, "1", "", False, None]}, {"enum": [0, 1, "1", "", False, None, 2, 3]}
    chips = {"a": "0", "b": "1", "c": "(empty)", "d": "No", "e": "None"}
    menus = {"f": "1", "g": '"1"', "h": "(empty)", "i": "No", "j": "None"}
    untouched = {"k": few, "l": TEXT, "m": FLAG, "n": many(TEXT), "o": record(p=NUMBER)}
    needed = {"flag": FLAG, "list": many(TEXT), "maybe": {"type": ["string", "null"]}}
    fields = dict.fromkeys(chips, few) | dict.fromkeys(menus, lots) | untouched | needed
    shown = await show(actions={"send": record(*needed, **fields, size=WHOLE | {"default": 0})})

    for name, label in (chips | {"k": "No"}).items():
        await shown.choose(name.upper(), label)
    await shown.button("Clear K").click()
    for name, label in menus.items():
        await shown.field(name.upper(), "combobox").select_option(label=label)
    await shown.button("Send").click()

    chosen = dict(zip("abcdefghij", [*few["enum"], *lots["enum"][1:6]], strict=True))
    await shown.expect_sent("send", chosen | {"flag": False, "list": [], "maybe": None, "size": 0})


async def test_each_mistake_is_named_beside_its_field_and_nothing_is_sent(show):
    mistakes = {
        "name": (TEXT, "", "This is required."),
        "price": (NUMBER, "1,234", "This could mean two things. Write 1234 or 1.234."),
        "weight": (NUMBER, "12 kg", "Enter a number, like 12.5."),
        "seats": (WHOLE, "2,5", "Enter a whole number."),
        "serial": (NUMBER, "99999999999999.99", "This number has too many digits to send exactly."),
        "age": (WHOLE | {"minimum": 18}, "7", "Must be 18 or more."),
        "day": (DATE, "0231", "Enter a complete date that exists."),
    }
    shown = await show(actions={"send": record("name", **{k: v[0] for k, v in mistakes.items()})})

    for name, (_, text, _) in mistakes.items():
        await shown.get_by_label(name).press_sequentially(text)
    await shown.button("Send").click()

    for name, (_, _, message) in mistakes.items():
        await expect(shown.get_by_label(name)).to_have_accessible_description(message)
    await expect(shown.field("Name")).to_be_focused()
    await shown.field("Name").fill("Ada")
    await expect(shown.field("Name")).to_have_accessible_description("")
    await shown.expect_nothing_sent()


class Address(BaseModel):
    city: str


class ByMail(BaseModel):
    kind: Literal["mail"] = "mail"
    to: Address


class ByPhone(BaseModel):
    kind: Literal["phone"] = "phone"
    digits: Annotated[str, Field(min_length=3)]


class Line(BaseModel):
    product: str
    quantity: int = 1


class Order(BaseModel):
    full_name: str | None = None
    coupon: str | None = "WELCOME"
    billing: Address | None = None
    contact: Annotated[ByMail | ByPhone, Field(discriminator="kind")]
    lines: Annotated[list[Line], Field(min_length=1)]
    limit: int | str


async def test_a_pydantic_model_with_unions_lists_and_optionals_is_a_form(show):
    shown = await show(actions={"order": Order.model_json_schema()})

    await expect(shown.field("Full name")).to_be_visible()
    await shown.field("Coupon").fill("")
    await shown.choose("Contact", "Mail")
    await shown.field("City").fill("Left behind")
    await shown.choose("Contact", "Phone")
    await shown.field("Digits").fill("1")
    await shown.button("Add billing").click()
    await shown.field("City").fill("Oslo")
    await shown.field("Product").fill("Removed")
    await shown.button("Add line").click()
    await shown.field("Product").last.fill("Tea")
    await shown.button("Remove line 1").click()
    await shown.choose("Limit", "Text")
    await shown.field("Limit: text").fill("5")
    await shown.button("Order").click()
    await expect(shown.get_by_role("alert")).to_have_text("Use at least 3 characters.")
    await shown.field("Digits").fill("112")
    await shown.button("Order").click()

    await shown.expect_sent(
        "order",
        {
            "coupon": None,
            "billing": {"city": "Oslo"},
            "contact": {"kind": "phone", "digits": "112"},
            "lines": [{"product": "Tea", "quantity": 1}],
            "limit": "5",
        },
    )


async def test_a_schema_that_refers_to_itself_unfolds_on_demand(show):
    as_zod_writes_it = record("name", name=TEXT, boss={"$ref": "#"}, reports=many({"$ref": "#"}))
    shown = await show(actions={"save": as_zod_writes_it | {"additionalProperties": False}})

    await shown.field("Name").fill("A")
    for name in "BC":
        await shown.button("Add boss").click()
        await expect(shown.field("Name").last).to_be_focused()
        await shown.field("Name").last.fill(name)
    await shown.button("Add report").last.click()
    await shown.field("Name").last.fill("D")
    await shown.button("Save").click()

    tree = {"name": "A", "boss": {"name": "B", "boss": {"name": "C"}}, "reports": [{"name": "D"}]}
    await shown.expect_sent("save", tree)


async def test_a_small_file_is_sent_as_a_data_url_and_a_large_one_is_turned_away(show):
    shown = await show(actions={"send": record(receipt=TEXT | {"format": "data-url"})})
    picker, file = shown.get_by_label("Receipt"), {"name": "a.txt", "mimeType": "text/plain"}

    await picker.set_input_files(file | {"buffer": b"x" * 900_000})
    await expect(shown.get_by_role("alert")).to_contain_text("a.txt is 900 kB.")
    await picker.set_input_files(file | {"buffer": b"paid"})
    await expect(shown.button("Remove a.txt")).to_be_visible()
    await shown.button("Send").click()

    url = f"data:text/plain;base64,{base64.b64encode(b'paid').decode()}"
    await shown.expect_sent("send", {"receipt": url})


async def test_an_unknown_shape_gets_a_checked_json_editor(show):
    shown = await show(actions={"weigh": {"type": "object", "patternProperties": {".": NUMBER}}})
    editor = shown.field("Weigh")

    for text, message in [("{a: 1}", "not valid JSON"), ('{"a": "x"}', "a: Enter a number.")]:
        await editor.fill(text)
        await editor.press("Control+Enter")
        await expect(shown.get_by_role("alert")).to_contain_text(message)
    await editor.fill('{"a": 0}')
    await editor.press("Control+Enter")

    await shown.expect_sent("weigh", {"a": 0})


async def test_a_form_that_edits_a_prop_starts_from_it_and_follows_it(show):
    settings = record(name=TEXT, seats=WHOLE)
    shown = await show(
        props={"settings": (settings, {"name": "Acme", "seats": 3})}, actions={"save": settings}
    )

    await shown.field("Name").fill("acme ltd")
    await shown.button("Save").click()
    await shown.expect_sent("save", {"name": "acme ltd", "seats": 3})
    await expect(shown.get_by_text("Picked up")).to_be_visible()
    await expect(shown.field("Name")).to_have_value("acme ltd")
    await shown.amend(settings={"name": "Acme Ltd"})

    await expect(shown.field("Name")).to_have_value("Acme Ltd")


async def test_a_confirmation_can_be_declined_and_a_double_click_does_not_give_it(show, page):
    shown = await show(actions={"wipe": {"label": "Wipe", "confirm": True}})

    await shown.button("Wipe").dblclick()
    await expect(shown.button("Confirm")).to_be_focused()
    await page.keyboard.press("Escape")
    await expect(shown.button("Wipe")).to_be_focused()
    await shown.expect_nothing_sent()
    await page.keyboard.press("Enter")
    await shown.button("Confirm").click()

    await shown.expect_sent("wipe", None)


async def test_a_range_in_steps_is_a_slider_once_it_has_a_value(show):
    level = {"type": "number", "minimum": -6, "maximum": 6, "multipleOf": 0.5}
    shown = await show(actions={"send": record(bass=level | {"default": 0}, treble=level)})

    await shown.field("Bass", "slider").press("ArrowLeft")
    await shown.field("Treble").fill("2")
    await shown.button("Send").click()

    await shown.expect_sent("send", {"bass": -0.5, "treble": 2})


async def test_a_text_typed_in_the_open_form_starts_the_same_field_of_another_action(show):
    actions = {"approve": record(note=TEXT, badge=TEXT), "defer": record("note", note=TEXT)}
    shown = await show(actions=actions)

    await shown.field("Note").fill("Not yet")
    await shown.field("Badge").fill("Gold")
    await shown.button("Defer…").click()
    await expect(shown.field("Note").last).to_have_value("Not yet")
    await shown.button("Defer").click()

    await shown.expect_sent("defer", {"note": "Not yet"})


async def test_a_redraw_does_not_interrupt_the_typing_of_a_year(show, page):
    shown = await show(props={"tips": ({}, ["Early"])}, actions={"book": record(day=DATE)})

    await page.keyboard.press("Tab")
    await page.keyboard.type("030420")
    await shown.amend(tips=["Early", "Late"])
    await expect(shown.get_by_text("Late")).to_be_visible()
    await shown.locator("body").evaluate("() => new Promise((done) => setTimeout(done))")
    await page.keyboard.type("31")

    assert await shown.field("Day").input_value() == "2031-03-04"
