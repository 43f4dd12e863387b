"""Nothing is sent that the person could not see, and nothing that they saw is altered."""

from decimal import Decimal

from playwright.async_api import expect
from pydantic import BaseModel, Field

from tests.e2e.card.schemas import FLAG, NUMBER, TEXT, WHOLE, many, record

BIG = 1234567890123456789


async def test_conditions_and_dependencies_decide_what_is_shown_and_sent(show):
    paid = {
        "if": record("plan", plan={"const": "paid"}),
        "then": record(billed={"enum": ["yearly"], "default": "yearly"}, seats={"default": 5}),
        "dependencies": {"street": record("zip", zip=TEXT)},
        "dependentRequired": {"zip": ["city"]},
    }
    plan = {"enum": ["free", "paid"]}
    shown = await show(
        actions={"join": record(plan=plan, seats=WHOLE, street=TEXT, city=TEXT) | paid}
    )

    await shown.choose("Plan", "Paid")
    await expect(shown.field("Billed")).to_have_value("Yearly")
    await expect(shown.field("Seats")).to_have_value("5")
    await shown.choose("Plan", "Free")
    await expect(shown.field("Billed").or_(shown.field("Zip"))).to_have_count(0)
    await shown.field("Street").fill("Main")
    await shown.button("Join").click()
    await expect(shown.field("Zip")).to_have_accessible_description("This is required.")
    await shown.field("Zip").fill("10001")
    await expect(shown.field("City")).to_have_accessible_description("This is required.")
    await shown.field("Street").fill("")
    await shown.button("Join").click()

    await shown.expect_sent("join", {"plan": "free"})


async def test_read_only_fields_are_shown_and_sent_but_cannot_be_changed(show):
    given = {"code": "A-1", "tags": ["x"], "paid": True, "tier": "b", "owner": {"name": "Ada"}}
    kinds = {"code": TEXT, "tags": many(TEXT), "paid": FLAG, "tier": {"enum": ["a", "b"]}}
    kinds |= {"owner": record(name=TEXT), "serial": TEXT}
    fields = {name: schema | {"readOnly": True} for name, schema in kinds.items()}
    shown = await show(actions={"send": record("serial", **fields) | {"default": given}})

    await expect(shown.locator(".card-form input")).to_have_count(6)
    for control in (await shown.locator(".card-form input").all())[:-1]:
        await expect(control).not_to_be_editable()
    await expect(shown.get_by_role("button")).to_have_text(["Send"])
    await shown.field("Serial").press_sequentially("77")  # It is needed, and was given no value.
    await shown.button("Send").click()

    await shown.expect_sent("send", given | {"serial": "77"})


async def test_a_read_only_value_that_breaks_its_schema_can_be_corrected(show):
    code = TEXT | {"readOnly": True, "default": "abc", "maxLength": 2}
    shown = await show(actions={"send": record(code=code, note=TEXT)})

    await shown.field("Code").fill("ab")
    await shown.button("Send").click()

    await shown.expect_sent("send", {"code": "ab"})


async def test_empty_values_null_spaces_and_line_breaks_are_sent_on_purpose(show):
    schema = record(
        "replacement",
        "gap",
        "old",
        replacement=TEXT,
        gap=TEXT,
        old=TEXT | {"default": "gone"},
        owner={"type": ["string", "null"]},
        tags=many(TEXT),
        code={"type": ["number", "string"]},
        address=TEXT | {"default": "1 Main St\r\nOslo"},
    )
    shown = await show(actions={"edit": schema})
    await shown.field("Gap").fill(" ")
    await shown.field("Old").fill("")
    await shown.button("Set to none").click()
    await shown.button("Set to empty").last.click()
    await shown.field("Code").fill("007")
    await expect(shown.field("Address")).to_have_value("1 Main St\nOslo")
    await shown.field("Address").fill("1 Main St\nBergen")
    await shown.button("Edit").click()
    await expect(shown.get_by_role("alert")).to_have_text("This is required.")
    await shown.button("Leave empty").click()
    await shown.button("Edit").click()

    blanks = {"replacement": "", "gap": " ", "old": "", "owner": None, "tags": []}
    await shown.expect_sent("edit", blanks | {"code": "007", "address": "1 Main St\r\nBergen"})


class Payment(BaseModel):
    price: Decimal
    total: Decimal = Field(ge=0)


async def test_digits_arrive_as_typed_or_given_or_the_field_says_why_not(show):
    schema = Payment.model_json_schema()
    schema["properties"] |= {
        "width": {"anyOf": [NUMBER, TEXT]},
        "code": {"anyOf": [NUMBER, TEXT]},
        "serial": WHOLE | {"exclusiveMaximum": BIG + 1},
        "preset": WHOLE | {"default": BIG},
        "accounts": many({"enum": [BIG, BIG + 1]}, uniqueItems=True),
        "extra": {"type": "object", "additionalProperties": True},
    }
    shown = await show(actions={"pay": schema})
    quotes = 'Other text goes in "quotes".'
    entries = {
        "Price": ("12.50 EUR", f"Enter a number, like 12.5. {quotes}", "19.90"),
        "Total": ("-0.10", "Must be 0 or more.", "99999999999999.99"),
        "Width": ("ten", f"Enter a number, like 12.5. {quotes}", '"12A"'),
        "Code": ("$12", "Enter a number, like 12.5.", "A12"),
        "Serial": (str(BIG + 1), f"Must be less than {BIG + 1}.", str(BIG)),
        "Extra": (
            '{"n": 0.12345678901234567891}',
            "0.12345678901234567891 has too many digits to send exactly.",
            f'{{"n": {BIG}}}',
        ),
    }
    for label, (wrong, _, _) in entries.items():
        await shown.field(label).fill(wrong)
    await shown.button("Pay").click()
    await expect(shown.get_by_role("alert")).to_have_text([one[1] for one in entries.values()])
    for label, (_, _, right) in entries.items():
        await shown.field(label).fill(right)
    for number in BIG, BIG + 1:
        await shown.field(str(number), "checkbox").check()
    await shown.button("Pay").click()

    amounts = {"price": "19.90", "total": "99999999999999.99", "width": "12A", "code": "A12"}
    wholes = {"serial": BIG, "preset": BIG, "accounts": [BIG, BIG + 1], "extra": {"n": BIG}}
    await shown.expect_sent("pay", amounts | wholes)


async def test_a_time_that_the_clocks_skip_gets_a_message_and_seconds_are_shown(show, chromium):
    moment = TEXT | {"format": "date-time"}
    schema = record(starts=moment, ends=moment | {"default": "2027-03-14T08:00:45Z"})
    async with await chromium.new_context(timezone_id="America/New_York") as context:
        shown = await show(on=await context.new_page(), actions={"plan": schema})
        await expect(shown.get_by_label("Ends", exact=True)).to_have_value("2027-03-14T04:00:45")
        await shown.get_by_label("Starts", exact=True).fill("2027-03-14T02:30")
        await shown.button("Plan").click()
        await expect(shown.get_by_role("alert")).to_contain_text("02:30 does not exist")
        await shown.get_by_label("Starts", exact=True).fill("2027-03-14T03:30")
        await shown.button("Plan").click()

        sent = {"starts": "2027-03-14T03:30:00-04:00", "ends": "2027-03-14T08:00:45Z"}
        await shown.expect_sent("plan", sent)


async def test_labels_hints_an_empty_group_and_the_enter_that_ends_a_composition(show):
    schema = record(
        "options",
        options=record(),
        name=TEXT,
        city=TEXT | {"examples": ["Oslo"]},
        size={"enum": ["s", "l"], "enumNames": ["Small cup", "Large cup"]},
        state={"enum": [1, 2], "x-enum-varnames": ["IN_PROGRESS", "DONE"]},
    )
    shown = await show(actions={"send": schema})
    await expect(shown.locator("legend")).to_have_text(["Size", "State"])
    await expect(shown.field("City")).to_have_attribute("placeholder", "e.g. Oslo")

    await shown.field("Name").fill("にほん")
    await shown.field("Name").dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    await shown.choose("Size", "Large cup")
    await shown.choose("State", "In progress")
    await shown.field("Name").press("Enter")

    await shown.expect_sent("send", {"options": {}, "name": "にほん", "size": "l", "state": 1})


async def test_a_tuple_keeps_the_further_items_that_it_was_given(show):
    pair = {"type": "array", "prefixItems": [TEXT], "default": ["a", 1, 2]}
    shown = await show(actions={"send": record("pair", pair=pair)})

    await shown.get_by_role("textbox").last.fill("3")
    await shown.button("Send").click()

    await shown.expect_sent("send", {"pair": ["a", 1, 3]})


async def test_an_answer_stays_with_its_question_when_one_above_is_removed(show):
    typed = {"Name?": "Ada", "City?": "Oslo", "Pet?": "Cat"}
    questions = [{"id": f"q{at}", "question": text} for at, text in enumerate(typed)]
    answers = many(record("questionId", questionId=TEXT, answer=TEXT))
    shown = await show(
        props={"questions": (many(record(id=TEXT, question=TEXT)), questions)},
        actions={"submit": record("answers", answers=answers)},
    )
    for question, answer in typed.items():
        await shown.field(question).fill(answer)

    await shown.amend(questions=questions[1:])
    await expect(shown.field("Name?")).to_have_count(0)
    await shown.field("Pet?").press("Enter")

    sent = [{"questionId": "q1", "answer": "Oslo"}, {"questionId": "q2", "answer": "Cat"}]
    await shown.expect_sent("submit", {"answers": sent})
