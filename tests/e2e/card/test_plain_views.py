"""Every view on the built-in card: it is accessible, keeps odd rows, and keeps text as text."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.async_api import expect

from ggui_sessions.protocol.views import LIST_VIEWS
from tests.e2e.card.schemas import TEXT, WHOLE, many, record
from tests.e2e.card.test_bad_input import MARKUP, OUTSIDE_THE_CARD
from tests.support.accessibility import violations
from tests.views.test_trees import ANCESTORS, FOLDERS, MOVE, STAFF

PIXEL = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="
ROW = {
    "id": 1,
    "title": "First",
    "text": "A note",
    "author": "Al",
    "status": "done",
    "done": True,
    "start": "2031-03-04T09:00:00Z",
    "value": 5,
    "row": "A",
    "lat": 52.5,
    "lng": 13.4,
    "image": PIXEL,
    "patch": "@@ -1 +1 @@\n-a\n+b\n",
}
ODD = {
    "id": 2,
    "title": MARKUP,
    "text": MARKUP,
    "author": MARKUP,
    "status": "running",
    "start": "soon",
}
NAMES = list(LIST_VIEWS)


@pytest.mark.parametrize("names", [NAMES[:4], NAMES[4:8], NAMES[8:]], ids=" ".join)
async def test_each_view_is_accessible_and_shows_rows_that_do_not_fit(show, page, names):
    await page.set_viewport_size({"width": 900, "height": 4000})
    shown = await show(
        props={name: ({}, [ROW, ODD]) for name in names} | {"record": ({}, ROW | {"text": MARKUP})},
        actions={f"open_{name}": record("id", id=WHOLE, why=TEXT) for name in names},
        view={
            "props": {name: {"as": name, "label": name} for name in [*names, "record"]},
            "actions": {f"open_{name}": {"on": name, "as": "row"} for name in names},
        },
    )
    await expect(shown.locator(".ggui-view-loading")).to_have_count(0)

    for name in [*names, "record"]:
        await expect(shown.locator(f".card-block[data-look={name}]").first).to_contain_text(
            "<b>bold</b>"
        )
    await expect(shown.locator(".card").locator("img[src=x], b:text('bold')")).to_have_count(0)
    for theme, width in (("light", 900), ("dark", 360)):
        await page.set_viewport_size({"width": width, "height": 6000})
        await page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        await expect(shown.locator("html")).to_have_attribute("data-theme", theme)
        assert await violations(page) == []
        assert await shown.locator(".card").evaluate(OUTSIDE_THE_CARD) == []


async def test_a_pie_of_percentages_says_each_one_once(show):
    rows = [{"name": "Wind", "percent": 60}, {"name": "Sun", "percent": 40}]
    shown = await show(props={"energyMix": ({}, rows)})

    await expect(shown.get_by_role("listitem")).to_have_text(["Wind 60%", "Sun 40%"])


async def test_rows_are_named_by_a_seats_code_and_name_their_parent(show):
    seats = [{"id": f"B{at}", "deck": "Upper"} for at in range(4)]
    groups = [{"id": "g1", "name": "Tools"}, {"id": "g2", "name": "Saws", "parentId": "g1"}]
    props = {"seats": ({}, seats), "groups": ({}, groups)}
    shown = await show(props=props, view={"props": {"seats": "list", "groups": "list"}})

    await expect(shown.get_by_text("B3", exact=True)).to_be_visible()
    await expect(shown.get_by_role("listitem").last).to_have_text("SawsParentTools")


async def test_an_event_is_drawn_for_as_long_as_its_duration(show):
    rows = [{"name": "Kiln", "start": "2031-03-04T09:00", "durationHours": 2.5}]
    shown = await show(props={"bookings": ({}, rows)})

    await shown.get_by_text("Kiln").first.click()

    await expect(shown.field("Kiln", "group")).to_contain_text("11:30")


async def test_a_number_has_a_bar_towards_its_target(show, page):
    funds = [{"name": "Roof", "by": "Al", "raised": 50, "goal": goal} for goal in (40, 0, None)]
    shown = await show(props={"spent": ({}, 21), "budget": ({}, 50), "funds": ({}, funds)})

    await expect(shown.get_by_role("progressbar")).to_have_count(2)
    await expect(shown.get_by_role("progressbar", name="42% of budget")).to_be_visible()
    await expect(shown.get_by_role("progressbar", name="125% of goal")).to_be_visible()
    assert await violations(page) == []


async def test_a_tree_nests_its_rows_and_any_level_can_be_moved_under_any_other(show):
    props = {"folders": ({}, FOLDERS["folders"]), "staff": ({}, STAFF["staff"])}
    shown = await show(props=props, actions=MOVE, view={"props": {"staff": "tree"}})

    await expect(shown.get_by_role("listitem", level=3)).to_contain_text(["1914"])
    await expect(shown.get_by_role("listitem", level=2)).to_contain_text(["Letters", "Bo"])
    await shown.button("Move: Maps").press("Enter")
    await shown.field("1914", "radio").press("Space")
    await shown.button("Move").press("Enter")

    await shown.expect_sent("move", {"folderId": "n4", "newParentId": "n3"})


async def test_ancestors_are_nested_under_their_child(show):
    shown = await show(props={"ancestors": ({}, ANCESTORS)})

    for level, names in enumerate((["Al"], ["Bo", "Cy"], ["Di"]), 1):
        await expect(shown.get_by_role("listitem", level=level).locator("> bdi")).to_have_text(
            names
        )


async def test_files_are_nested_in_the_folders_that_their_paths_name(show):
    paths = ["/etc/ssh/config", "/var/log", "/etc/hosts", "/etc/ssh/key", "/var"]
    shown = await show(
        props={"files": ({}, [{"path": path, "size": 1} for path in paths])},
        actions={"restore": record("path", path=TEXT)},
    )

    names = shown.get_by_role("listitem").locator("> bdi")
    await expect(names).to_have_text(["etc/", "ssh/", "config", "key", "hosts", "var", "log"])
    await shown.button("Restore: /etc/ssh/key").click()
    await shown.expect_sent("restore", {"path": "/etc/ssh/key"})


async def test_a_deadline_counts_down_during_its_last_day(show):
    soon, far = ((datetime.now(UTC) + timedelta(hours=n)).isoformat() for n in (2.5, 30))
    shown = await show(props={"closesAt": (TEXT, soon), "deadline": (TEXT, far)})

    timer = shown.get_by_role("timer")
    await expect(timer).to_contain_text("2:29:")
    await expect(timer).not_to_have_text(await timer.inner_text())


async def test_a_change_has_the_colour_of_its_news_and_a_shift_has_none(show):
    changes = {"Revenue": -3, "Wait time": -4, "Costs": 5, "Orders": 6}
    kpis = [{"label": label, "value": 50, "change": change} for label, change in changes.items()]
    shifts = [
        {"nurse": nurse, "day": day, "shift": shift, "status": status}
        for nurse, day, shift, status in [("Al", "Mon", "Late", "late"), ("Bo", "Mon", "Off", "ok")]
    ]
    grid = {"as": "grid", "row": "nurse", "column": "day"}
    shown = await show(
        props={"kpis": ({}, kpis), "costChange": ({}, -7), "userChange": ({}, -8)}
        | {"rota": ({}, shifts), "arrivals": ({}, shifts)},
        view={"props": {"rota": grid | {"value": "shift"}, "arrivals": grid | {"value": "status"}}},
    )

    cells = shown.locator(".ggui-grid-cell")
    await expect(cells).to_have_count(4)
    tones = await cells.evaluate_all("all => all.map(one => one.dataset.tone ?? null)")
    assert tones == [None, None, "error", "success"]
    figures = shown.locator(".ggui-stat-delta, .card-text[data-trend]")
    colours = await figures.evaluate_all("all => all.map(one => getComputedStyle(one).color)")
    channels = [[float(part) for part in re.findall(r"[\d.]+", one)] for one in colours]
    seen = ["red" if red > green else "green" for red, green, *_ in channels]
    assert seen == ["red", "green", "red", "green", "green", "red"]


async def test_a_slider_that_was_asked_for_sends_nothing_until_it_is_used(show):
    level = WHOLE | {"minimum": 0, "maximum": 10, "description": "A slider"}
    shown = await show(actions={"send": record(pain=level, mood=level, sleep=level)})

    await shown.field("Pain", "slider").press("End")
    await shown.field("Mood", "slider").press("Home")
    await shown.button("Send").click()

    await shown.expect_sent("send", {"pain": 10, "mood": 0})


async def test_a_checklist_that_is_handed_in_has_one_box_a_row_and_sends_the_ticked(show):
    names = ("Mats", "Slings", "Wind", "Radio")
    checks = [{"id": name.lower(), "label": name, "done": name in names[2:]} for name in names]
    actions = {"submit": record("checkedIds", checkedIds=many(TEXT))}
    shown = await show(props={"checks": ({}, checks)}, actions=actions)

    await expect(shown.get_by_role("checkbox")).to_have_count(4)
    await shown.field("Mats", "checkbox").press("Space")
    await shown.field("Radio", "checkbox").press("Space")
    await expect(shown.field("Radio", "checkbox")).not_to_be_checked()
    await shown.button("Submit").press("Enter")

    await shown.expect_sent("submit", {"checkedIds": ["mats", "wind"]})


async def test_a_bar_in_a_stacked_row_has_a_line_of_its_own(show, page):
    await page.set_viewport_size({"width": 360, "height": 800})
    ferries = [{"name": "Rosa", "pier": "A", "master": "Al", "cars": 9, "carCapacity": 10}]
    shown = await show(props={"ferries": ({}, ferries)}, view={"props": {"ferries": "table"}})

    await expect(shown.get_by_role("progressbar")).to_be_visible()
    bar = await shown.get_by_role("progressbar").bounding_box()
    assert bar["width"] > 120
