"""Sending a row's action with one tap, and the room that a form's entries and buttons take."""

from playwright.async_api import expect

from tests.e2e.card.schemas import TEXT, WHOLE, many, record
from tests.support.accessibility import violations

FLAG, NUMBER = {"type": "boolean"}, {"type": "number"}
RESULT, SKILL = {"enum": ["pass", "fail"]}, {"enum": ["turns", "stops"]}
PUPILS = [
    {"id": "a", "name": "Al", "result": "pass", "turns": True, "stops": False},
    {"id": "b", "name": "Bo", "result": None, "turns": False, "stops": False},
]
CLASS = {"props": {"pupils": ({}, PUPILS)}, "view": {"props": {"pupils": "table"}}}


async def test_an_option_is_marked_at_once_and_goes_back_if_it_is_refused(show):
    card = await show(**CLASS, actions={"record": record("id", "result", id=TEXT, result=RESULT)})
    marked = card.get_by_role("button", pressed=True)
    await expect(marked).to_have_text(["Pass"])

    await card.row("Al").get_by_role("button", name="Fail").press("Enter")
    await expect(marked).to_have_text(["Fail"])
    await card.refuse(await card.expect_sent("record", {"id": "a", "result": "fail"}), "Too late")

    await expect(marked).to_have_text(["Pass"])
    await expect(card.get_by_text("Refused: Too late")).to_have_count(1)


async def test_optional_fields_stay_behind_the_button(show):
    schema = record("id", "result", id=TEXT, result=RESULT, note=TEXT)
    card = await show(**CLASS, actions={"record": schema})

    await card.row("Bo").get_by_role("button", name="Pass").dblclick()
    await card.expect_sent("record", {"id": "b", "result": "pass"})
    await card.button("Record: Al").click()

    await expect(card.field("Note")).to_be_visible()


async def test_each_cell_keeps_its_own_tick_until_it_is_answered(show):
    schema = record("id", "skill", "done", id=TEXT, skill=SKILL, done=FLAG)
    card = await show(**CLASS, actions={"tick": schema})
    turns, stops = (card.field(f"{skill}: Al", "checkbox") for skill in ("Turns", "Stops"))

    await turns.click()
    first = await card.expect_sent("tick", {"id": "a", "skill": "turns", "done": False})
    await stops.press("Space")
    await card.expect_sent("tick", {"id": "a", "skill": "stops", "done": True})
    await expect(turns).not_to_be_checked()
    await card.refuse(first, "Signed off already")

    await expect(turns).to_be_checked()
    await expect(stops).to_be_checked()
    await expect(card.get_by_text("Signed off already")).to_be_visible()
    await expect(card.field("Stops: Bo", "checkbox")).not_to_be_checked()


async def test_options_and_cells_have_no_violation_in_either_theme(show, page):
    actions = {
        "record": record("id", "result", id=TEXT, result=RESULT),
        "toggle": record("id", "skill", id=TEXT, skill=SKILL),
        "rate": record("id", "rating", id=TEXT, rating=WHOLE | {"minimum": 1, "maximum": 5}),
    }
    card = await show(**CLASS, actions=actions)

    await card.field("Stops: Bo", "checkbox").check()
    await card.expect_sent("toggle", {"id": "b", "skill": "stops"})
    await card.row("Bo").get_by_role("button", name="4 stars").click()
    await card.expect_sent("rate", {"id": "b", "rating": 4})

    for theme in ("light", "dark"):
        await page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        await expect(card.locator("html")).to_have_attribute("data-theme", theme)
        assert await violations(page) == []


async def test_short_fields_share_a_line_and_a_needed_entry_cannot_be_removed(show):
    entry = record("width", "height", "depth", width=NUMBER, height=NUMBER, depth=NUMBER)
    card = await show(actions={"order": record("units", units=many(entry) | {"minItems": 1})})

    first, last = [await card.field(name).bounding_box() for name in ("Width", "Depth")]
    assert first["y"] == last["y"]
    await expect(card.button("Remove unit 1")).to_have_count(0)
    await card.button("Add unit").click()
    await expect(card.button("Remove unit 1")).to_be_visible()


async def test_a_last_step_stands_below_the_form_and_warns_of_what_it_leaves_out(show):
    line = record("item", item=TEXT, size=TEXT)
    card = await show(actions={"add": line, "finish": {"label": "Finish"}})

    add, finish = [await card.button(name).bounding_box() for name in ("Add", "Finish")]
    assert finish["y"] > add["y"] + add["height"]
    await card.field("Item").fill("Nails")
    await card.button("Finish").click()

    await expect(card.get_by_text("Your changes above are not included")).to_be_visible()
    await card.expect_nothing_sent()


async def test_figures_are_not_worked_out_from_a_value_that_was_typed_over(show):
    slots = {"width": {"schema": NUMBER, "default": 12}}
    card = await show(actions={"recalculate": {"label": "Recalculate"}}, contextSpec=slots)

    await card.field("Width").fill("1x")
    await card.button("Recalculate").click()

    await expect(card.field("Width")).to_be_focused()
    await card.expect_nothing_sent()


async def test_the_options_of_compared_rows_stay_in_their_own_columns(show):
    plans = ["crop as normal", "short cut", "rest", "grub out"]
    fields = [{"id": one, "name": one, "hectares": 3, "plan": plans[0]} for one in "abc"]
    action = record("fieldId", "plan", fieldId=TEXT, plan={"enum": plans})
    view = {"props": {"fields": "compare"}}
    card = await show(props={"fields": ({}, fields)}, actions={"setPlan": action}, view=view)

    await card.button("Grub out").first.click()

    await card.expect_sent("setPlan", {"fieldId": "a", "plan": "grub out"})
