"""The built-in card's context controls, logs and live values."""

import re

import pytest
from playwright.async_api import expect

from tests.e2e.card.schemas import FLAG, NUMBER, TEXT, TICKETS, WHOLE, many, record, tickets
from tests.support.card_page import NEVER_MS, wait_for_context
from tests.support.waiting import until
from tests.views.test_slot_filters import FLATS, ORDERS


async def test_slots_are_controls_and_an_action_carries_their_newest_values(show):
    slots = {
        "view": {"schema": {"enum": [0, "list"]}, "default": "list"},
        "compact": {"schema": FLAG},
        "zoom": {"schema": NUMBER, "default": 1, "debounceMs": NEVER_MS},
    }
    shown = await show(contextSpec=slots, actions={"go": {"label": "Go"}})

    await shown.choose("View", "0")
    await shown.get_by_label("Compact").check()
    await wait_for_context(shown.agent, shown.card, view=0, compact=True)
    await shown.expect_nothing_sent()
    await shown.field("Zoom").fill("")
    await shown.field("Zoom").press_sequentially("2,50x")
    await expect(shown.field("Zoom")).to_have_value("2,50x")
    await expect(shown.get_by_role("alert")).to_contain_text("Enter a number")
    await shown.button("Go").click()

    event = await shown.expect_sent("go", None)
    assert event["uiContext"] == {"view": 0, "compact": True, "zoom": 2.5}


async def test_slots_can_filter_a_table_hold_its_selection_and_share_a_forms_field(show, page):
    slots = {
        "priority": {"schema": {"enum": ["all", "urgent", "low"]}, "default": "all"},
        "selectedIds": {"schema": many(WHOLE)},
        "note": {"schema": TEXT},
    }
    shown = await show(
        props={"tickets": (TICKETS, tickets(range(6)))},
        actions={"send": record(note=TEXT)},
        contextSpec=slots,
    )

    await shown.choose("Priority", "Urgent")
    await shown.button("Select all 2").click()
    await shown.field("Note").fill("Half a thought")
    await wait_for_context(shown.agent, shown.card, selectedIds=[0, 3], note="Half a thought")
    await page.reload()

    await expect(shown.get_by_text("4 filtered out")).to_be_visible()
    await expect(shown.field("Select Ticket 3.", "checkbox")).to_be_checked()
    await shown.button("Send").click()
    await shown.expect_sent("send", {"note": "Half a thought"})
    await expect(shown.field("Note")).to_have_value("")


async def test_a_log_grows_a_live_value_is_replaced_and_completion_shows(show):
    streams = {
        "log": {"schema": record(level=TEXT, message=TEXT), "replay": "all", "complete": True},
        "progress": {"schema": WHOLE | {"maximum": 50}, "mode": "replace", "replay": "latest"},
    }
    shown = await show(streamSpec=streams)
    log = shown.get_by_role("log", name="Log")

    async def write(lines, **options):
        for n in lines:
            line = {"level": "info", "message": f"Line {n}."}
            await shown.agent.emit(shown.card, "log", line, **options)
        await expect(log).to_contain_text(f"Line {n}.")

    await write(range(30))
    await until(lambda: log.evaluate("log => log.scrollTop > 200"))
    await log.evaluate("log => log.scrollTop = 40")
    await write([30], complete=True)
    for done in (10, 20):
        await shown.agent.emit(shown.card, "progress", done)

    await expect(shown.get_by_role("progressbar")).to_have_attribute("aria-valuenow", "40")
    await expect(shown.get_by_role("status").filter(has_text="Complete")).to_have_count(1)
    await expect(log.locator("> div")).to_have_count(31)
    assert await log.evaluate("log => log.scrollTop") == 40


@pytest.mark.parametrize("everything", ["Both", "All rooms"])
async def test_a_filter_may_have_its_own_words_for_every_row(show, everything):
    slot = {"schema": {"enum": [everything, "Attic", "All Saints"]}, "default": everything}
    rows = [{"name": "Tap", "room": "Attic"}, {"name": "Jazz", "room": "All Saints"}]
    shown = await show(props={"lessons": ({}, rows)}, contextSpec={"room": slot})
    await expect(shown.row("Tap")).to_be_visible()

    await shown.choose("Room", "All Saints")

    await expect(shown.row("Tap")).to_be_hidden()
    await expect(shown.row("Jazz")).to_be_visible()


async def test_slots_order_a_list_and_narrow_it_by_a_switch_and_a_limit(show):
    slots = {"sortBy": ORDERS, "hideLet": FLAG, "maxRent": NUMBER}
    shown = await show(
        props={"flats": ({}, FLATS)}, contextSpec={k: {"schema": v} for k, v in slots.items()}
    )
    rows = shown.get_by_role("row").filter(has_text=re.compile("Mews|Loft|Barn"))
    await expect(rows).to_contain_text(["Mews", "Loft", "Barn"])

    await shown.get_by_label("Sort by").first.select_option(label="Rent")
    await expect(rows).to_contain_text(["Barn", "Mews", "Loft"])
    await shown.get_by_text("Hide let").click()
    await expect(shown.row("Mews")).to_be_hidden()
    await shown.get_by_label("Max rent").fill("800")

    await expect(rows).to_have_count(1)
    await expect(shown.row("Barn")).to_be_visible()


async def test_a_tab_shows_its_own_props_and_those_of_no_tab(show):
    tab = {"schema": {"enum": ["flats", "viewings"]}, "default": "flats"}
    props = {"flats": ({}, FLATS), "viewings": ({}, [{"who": "Al"}]), "office": (TEXT, "Leeds")}
    shown = await show(props=props, contextSpec={"tab": tab})
    await expect(shown.row("Mews")).to_be_visible()
    await expect(shown.get_by_text("Al", exact=True)).to_have_count(0)

    await shown.choose("Tab", "Viewings")

    await expect(shown.get_by_text("Al", exact=True)).to_be_visible()
    await expect(shown.row("Mews")).to_have_count(0)
    await expect(shown.get_by_text("Leeds")).to_be_visible()


async def test_a_card_in_large_type_is_larger_and_still_fits_a_phone(show, page):
    await page.set_viewport_size({"width": 360, "height": 700})
    shown = await show(props={"flats": ({}, FLATS)}, view={"large": True})

    await expect(shown.locator("html")).to_have_css("font-size", "21.6px")
    assert await shown.locator("html").evaluate("one => one.scrollWidth <= one.clientWidth")
