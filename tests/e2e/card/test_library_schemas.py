"""Schemas as Pydantic, Zod and MCP servers write them are asked for and shown in people's terms."""

import datetime as dt
from decimal import Decimal
from typing import Literal

import pytest
from playwright.async_api import expect
from pydantic import BaseModel, Field, NaiveDatetime

from ggui_sessions.client import Contract
from tests.e2e.card.schemas import NUMBER, TEXT, WHOLE, many, record

DRAFT_7 = "http://json-schema.org/draft-07/schema#"


class Job(BaseModel):
    price: Decimal = Field(ge=0)
    wait: dt.timedelta = dt.timedelta(hours=1)
    labels: dict[str, int] = {"cores": 2}
    corner: tuple[float, bool]


async def test_decimals_durations_dicts_and_tuples_are_ordinary_fields(show):
    shown = await show(actions={"run": Job.model_json_schema()})
    await expect(shown.field("Wait")).to_have_value("1 h")
    await shown.field("Price").fill("-1")
    await shown.field("Wait").fill("a while")
    await shown.button("Add label").click()
    await shown.field("Name").last.fill("cores")
    await shown.field("Value").last.fill("8")
    await shown.button("Run").click()
    await expect(shown.get_by_role("alert")).to_contain_text(
        ["0", "a length of time", "used twice", "required"]
    )

    await shown.field("Price").fill("1.234,50")
    await shown.field("Wait").fill("1 day, 1,5 Hours")
    await shown.field("Name").last.fill("disks")
    await shown.field("Corner 1").fill("0")
    await shown.button("Run").click()

    labels = {"cores": 2, "disks": 8}
    sent = {"price": "1234.50", "wait": "P1DT1H30M", "labels": labels, "corner": [0, False]}
    event = await shown.expect_sent("run", sent)
    assert Job.model_validate(event["actionData"]).wait == dt.timedelta(hours=25.5)


async def test_code_secrets_files_times_and_exact_amounts_read_as_what_they_are(show):
    diff = "-def __init__(a):\n+def __init__(a, *b, **c):\n     pass"
    costs = [{"name": "B", "note": "", "cost": cost} for cost in ("10.5", "10.25", "9.00")]
    shown = await show(
        props={
            "total": (TEXT, "1234.50"),
            "token": (TEXT | {"format": "password"}, "https://example.com/secret"),
            "wait": (TEXT | {"format": "duration"}, "PT1H30M"),
            "opens": (TEXT | {"format": "time"}, "09:30:00+01:00"),
            "receipt": (TEXT, "data:application/pdf;base64," + "QUJD" * 1000),
            "diff": (TEXT, diff),
            "costs": (many(record(name=TEXT, note=TEXT, cost=TEXT)), costs),
        }
    )

    facts = ["1,234.50", "••••••••", "1 h 30 min", "8:30 AM", "File (application/pdf, 3 kB)"]
    await expect(shown.locator("dd")).to_have_text(facts)
    await expect(shown.locator("[data-look=diff]")).to_contain_text("def __init__(a, *b, **c):")
    await shown.button("Cost").click()
    await expect(shown.locator("td:last-child")).to_have_text(["9.00", "10.25", "10.50"])


@pytest.mark.parametrize(("currency", "amount"), [("EUR", "€1,280.00"), (None, "1,280")])
async def test_a_whole_decimal_is_an_amount_and_a_reference_is_not(show, currency, amount):
    props = {"amount": "1280", "tax_reference": "123456", "currency": currency}
    shown = await show(props={name: (TEXT, value) for name, value in props.items()})

    await expect(shown.locator("dd")).to_have_text([amount, "123456"])


async def test_terms_are_accepted_by_the_person_and_a_branchs_tag_by_choosing_it(show):
    yes = {"type": "boolean", "const": True}
    gift = {"anyOf": [record("wrap", wrap=yes), record("wrap", wrap={"const": False})]}
    shown = await show(actions={"join": record("terms", "gift", terms=yes, news=yes, gift=gift)})
    await shown.choose("Gift", "Yes")
    await shown.field("News", "checkbox").check()
    await shown.field("News", "checkbox").uncheck()
    await shown.button("Join").click()
    await expect(shown.get_by_role("alert")).to_have_text("This is required.")
    await shown.expect_nothing_sent()

    await shown.field("Terms", "checkbox").check()
    await shown.button("Join").click()

    await shown.expect_sent("join", {"terms": True, "gift": {"wrap": True}})


async def test_zods_blanks_records_tuples_and_passwords_are_ordinary_fields(show):
    address = TEXT | {"format": "uri"}
    names = {"propertyNames": {"enum": ["cpu", "memory"]}}
    limits = {"type": "object", "additionalProperties": NUMBER} | names
    schema = record(
        "site",
        "limits",
        site={"anyOf": [address, {"const": ""}]},
        blog={"anyOf": [{"anyOf": [{"not": {}}, address]}, {"const": ""}]},
        limits=limits | {"required": ["cpu", "memory"]},
        spares=limits,
        corner={"type": "array", "items": [NUMBER], "minItems": 1, "maxItems": 1},
        password=TEXT,
    )
    shown = await show(actions={"run": schema | {"$schema": DRAFT_7}})
    await expect(shown.get_by_label("Password")).to_have_attribute("type", "password")
    await shown.button("Add spare").click()
    await shown.choose("Name", "Memory")
    await shown.button("Add corner").click()
    typed = {
        "Blog": "https://example.com",
        "CPU": "1",
        "Memory": "2",
        "Value": "3",
        "Corner 1": "4",
    }
    for label, text in typed.items():
        await shown.field(label).fill(text)
    await shown.button("Run").click()

    groups = {"limits": {"cpu": 1, "memory": 2}, "spares": {"memory": 3}, "corner": [4]}
    await shown.expect_sent("run", {"site": "", "blog": "https://example.com"} | groups)


async def test_a_field_that_only_some_answers_need_can_be_filled_in(show):
    rule = {"if": record(country={"const": "US"}), "then": record("zip", zip=TEXT)}
    shown = await show(actions={"ship": record(country={"enum": ["US", "IE"]}) | rule})
    await shown.choose("Country", "US")
    await shown.button("Ship").click()
    await expect(shown.field("Zip")).to_have_attribute("aria-invalid", "true")

    await shown.field("Zip").fill("10001")
    await shown.button("Ship").click()

    await shown.expect_sent("ship", {"country": "US", "zip": "10001"})


class Shift(BaseModel):
    starts: dt.datetime = dt.datetime(2031, 7, 1, 9)  # noqa: DTZ001
    hours: int | float = 7.5
    team: Literal["day"] = "day"


async def test_a_default_with_no_offset_is_sent_in_the_persons_zone(show, berlin):
    shown = await show(on=berlin, actions={"plan": Shift.model_json_schema()})
    await expect(shown.field("Hours")).to_have_value("7,5")
    await shown.button("Plan").click()

    sent = {"starts": "2031-07-01T09:00:00+02:00", "hours": 7.5, "team": "day"}
    await shown.expect_sent("plan", sent)


async def test_the_client_gets_a_time_and_a_naive_moment_with_no_offset(show, berlin):
    class Alarm(BaseModel):
        daily: dt.time = dt.time(6, 30)
        until: NaiveDatetime

    shown = await show(on=berlin, **Contract(actions={"ring": Alarm}).document)
    await shown.get_by_label("Until", exact=True).fill("2031-07-01T09:15")
    await shown.button("Ring").click()

    await shown.expect_sent("ring", {"daily": "06:30:00", "until": "2031-07-01T09:15:00"})


async def test_counts_timestamps_ratios_paths_and_a_maps_keys_read_as_what_they_are(show):
    path = "/srv/" + "lib/" * 20 + "__pycache__/__init__.py"
    facts = {
        "amount_due": (5, "$5.00"),
        "total_pages": (12, "12"),
        "tax_year": (2031, "2031"),
        "ratio": (2 / 3, "0.666667"),
        "created": (1_735_689_600, "Jan 1, 2025, 12:00 AM"),
        "updated": ("2025-01-02 03:04:05+00:00", "Jan 2, 2025, 3:04 AM"),
        "source": (path, path),
    }
    order = {name: value for name, (value, _) in facts.items()} | {"currency": "USD"}
    env = {"NODE_ENV": "test", "2025-01-02": "holiday"}
    shown = await show(
        props={
            "order": ({"type": "object", "additionalProperties": True}, order),
            "env": ({"type": "object", "additionalProperties": TEXT}, env),
        }
    )

    await expect(shown.locator("dd")).to_have_text(
        [*(text for _, text in facts.values()), *env.values()]
    )
    await expect(shown.locator("dt")).to_contain_text(["Amount due", *env])


@pytest.mark.parametrize("width", [360, 900])
async def test_a_long_figure_is_not_broken_and_a_wide_table_keeps_its_sentences(show, page, width):
    await page.set_viewport_size({"width": width, "height": 900})
    columns = ["title", *(f"measurement_{n}" for n in range(12))]
    sentence = "Fix the thing that broke on the way in"
    shown = await show(
        props={f"requests_{n}": (WHOLE, 123_456_789_012) for n in range(5)}
        | {"columns": (many(TEXT), columns), "rows": (many(many({})), [[sentence, *range(12)]])}
    )

    await expect(shown.get_by_role("columnheader")).to_have_count(len(columns))
    lines = "text => text.getClientRects().length"
    assert await shown.get_by_text("123,456,789,012").first.evaluate(lines) == 1
    assert await shown.get_by_text(sentence).evaluate(lines) <= 2


async def test_the_form_takes_any_alphabet_and_names_what_the_server_would_refuse(show):
    fields = {
        "name": (TEXT | {"pattern": r"^\w+$"}, "José!", "José"),
        "email": (TEXT | {"format": "email"}, "a@münchen", "a@münchen.de"),
        "page": (TEXT | {"format": "uri"}, "a.de/München", "https://a.de/München?q[]=1"),
        "day": (
            TEXT | {"format": "date", "formatMinimum": "2030-01-02"},
            "2030-01-01",
            "2030-01-02",
        ),
    }
    shown = await show(actions={"save": record(**{key: one[0] for key, one in fields.items()})})
    for key, (_, wrong, _) in fields.items():
        await shown.field(key.title()).fill(wrong)
    await shown.button("Save").click()
    await expect(shown.get_by_role("alert")).to_contain_text(
        ["expected format", "an email address", "a full address", "2030-01-02 or later"]
    )

    for key, (_, _, right) in fields.items():
        await shown.field(key.title()).fill(right)
    await shown.button("Save").click()

    await shown.expect_sent("save", {key: one[2] for key, one in fields.items()})
