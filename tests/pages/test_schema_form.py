"""What `SchemaForm` offers to its callers: steps, fixed fields and a draft that they keep."""

import subprocess
from pathlib import Path

import pytest
from axe_playwright_python.async_playwright import Axe
from deno import find_deno_bin
from playwright.async_api import expect

from tests.e2e.card.schemas import DATE, FLAG, TEXT, WHOLE, many, record
from tests.support.card_page import button, field

HERE = Path(__file__).parent
RENDERER = HERE.parents[1] / "ggui_sessions" / "renderer"
TRIP = record(
    "name",
    "day",
    name=TEXT,
    secret=TEXT | {"format": "password"},
    day=DATE,
    car=FLAG,
    guests=many(record("guest", guest=TEXT, age=WHOLE)),
) | {"if": record("car", car={"const": True}), "then": record(plate=TEXT)}
STEPS = [
    {"title": "You", "fields": ["name"]},
    {"title": "Nothing to ask", "fields": ["unknown"]},
    {"title": "Trip", "fields": ["car", "day", "guests"]},
]


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    script = tmp_path_factory.mktemp("form") / "sample.js"
    options = ["--quiet", "--config=deno.json", "--platform=browser", "--format=iife"]
    command = [find_deno_bin(), "bundle", *options, "--output", script, HERE / "form_sample.tsx"]
    subprocess.run(command, cwd=RENDERER, check=True)
    return script


@pytest.fixture
async def draw(page, sample):
    await page.set_content('<!doctype html><html lang="en"><title>F</title><main></main>')
    await page.add_style_tag(path=sample.with_suffix(".css"))
    await page.add_script_tag(path=sample)
    return lambda **props: page.evaluate("props => draw(props)", props)


async def test_each_step_is_checked_and_the_review_shows_what_is_sent(page, draw):
    await draw(schema=TRIP, steps=STEPS)
    heading = page.get_by_role("heading", level=2)
    await button(page, "Next").click()
    await expect(field(page, "Name")).to_be_focused()
    await expect(heading).to_have_text("You Step 1 of 3")
    await page.get_by_label("Secret").fill("hunter2")
    await field(page, "Name").fill("*Ada*")
    await field(page, "Name").press("Enter")

    await expect(heading).to_have_text("Trip Step 2 of 3")
    await expect(heading).to_be_focused()
    await expect(page.get_by_role("alert")).to_have_count(0)
    await page.get_by_label("Car").check()
    await field(page, "Plate").fill("EV 1")
    await page.get_by_label("Day").fill("2031-03-04")
    await button(page, "Review").dblclick()
    answers = ["*Ada*", "••••••••", "Yes", "EV 1", "Mar 4, 2031", "Not given"]
    await expect(page.locator("dd")).to_have_text(answers)
    results = await Axe().run(page, "main")
    assert results.violations_count == 0, results.generate_report()
    assert await page.evaluate("state.sent") == []

    await button(page, "Change Trip").click()
    await page.get_by_label("Car").uncheck()
    await button(page, "Review").click()
    await button(page, "Send").click()

    sent = {"name": "*Ada*", "secret": "hunter2", "day": "2031-03-04", "car": False}
    assert await page.evaluate("state.sent") == [sent]


async def test_the_schema_can_choose_the_control(page, draw):
    five = {"type": "number", "minimum": 1, "maximum": 5}
    controls = {"a": TEXT, "b": five, "c": five, "d": five | WHOLE}
    names = {"a": "textarea", "b": "stars", "c": "scale", "d": "number"}
    fields = {key: schema | {"x-control": names[key]} for key, schema in controls.items()}
    await draw(schema=record(**fields))
    await page.locator("textarea").fill("x")
    await page.get_by_label("4 stars").check()
    await page.get_by_label("2", exact=True).check()
    await field(page, "D").fill("3")
    await button(page, "Send").click()

    assert await page.evaluate("state.sent") == [{"a": "x", "b": 4, "c": 2, "d": 3}]


async def test_a_kept_draft_works_in_a_new_form(page, draw):
    schema = record(tags=many(TEXT))
    for number, tag in enumerate("abc", 1):
        await draw(schema=schema)
        await button(page, "Add tag").click()
        await field(page, f"Tag {number}").fill(tag)
    await button(page, "Remove tag 2").click()
    await button(page, "Send").click()

    assert await page.evaluate("state.sent") == [{"tags": ["a", "c"]}]


async def test_fixed_fields_at_any_depth_are_sent_and_not_asked_for(page, draw):
    schema = record(
        verb=TEXT,
        payload=record("id", id=WHOLE, title=TEXT),
        target=record("id", id=WHOLE),
        extra={"type": "object", "additionalProperties": True},
    )
    await draw(schema=schema, fixed={"verb": "go", "payload.id": 1, "target.id": 2, "extra.id": 3})
    await expect(page.locator("label, legend")).to_have_text(["Payload", "Title", "Extra"])
    await field(page, "Title").fill("New")
    await field(page, "Extra").fill('{"id": 4}')
    await button(page, "Send").click()
    await expect(page.get_by_role("alert")).to_contain_text("filled in for you")
    await field(page, "Extra").fill('{"n": 4}')
    await button(page, "Send").click()

    groups = {"payload": {"id": 1, "title": "New"}, "target": {"id": 2}, "extra": {"n": 4, "id": 3}}
    assert await page.evaluate("state.sent") == [{"verb": "go"} | groups]
