"""Rows stay readable: wide tables, tables of numbers, short lists, badges and markers."""

import re

from playwright.async_api import expect

AS_TABLE = {"props": {"rows": "table"}}


async def test_the_last_columns_go_below_their_row_sooner_than_out_of_sight(show, page):
    await page.set_viewport_size({"width": 900, "height": 700})
    row = {"name": "Wide"} | {f"measure{n}": f"Considerable{n}" for n in range(8)}
    shown = await show(props={"rows": ({}, [row])})

    for n in range(8):
        await expect(shown.get_by_text(f"Considerable{n}")).to_be_in_viewport(ratio=0.99)


async def test_a_table_of_numbers_keeps_its_columns_on_a_phone(show, page):
    await page.set_viewport_size({"width": 360, "height": 700})
    rows = [{"name": name} | {f"q{n}": 10_000 + n for n in range(6)} for name in ("Al", "Bo")]
    shown = await show(props={"rows": ({}, rows)}, view=AS_TABLE)

    await shown.get_by_text("10,005").first.scroll_into_view_if_needed()

    first, last = [
        await shown.get_by_text(one).first.bounding_box() for one in ("10,000", "10,005")
    ]
    assert first["y"] == last["y"]
    await expect(shown.get_by_text("Al", exact=True)).to_be_in_viewport()


async def test_a_few_rows_more_than_a_page_are_shown_at_once(show):
    shown = await show(props={"rows": ({}, [{"name": f"Player {n}"} for n in range(12)])})

    await expect(shown.get_by_text("Player 11")).to_be_visible()


async def test_a_marker_has_the_colour_of_its_status(show):
    wells = [{"name": one, "lat": 1, "lng": len(one), "status": one} for one in ("down", "dry")]
    shown = await show(props={"wells": ({}, wells)})

    await expect(shown.locator(".ggui-map-pin[data-name=down]")).to_have_attribute(
        "data-tone", "error"
    )
    await expect(shown.locator(".ggui-map-pin[data-name=dry]")).to_have_attribute(
        "data-tone", "neutral"
    )


async def test_two_lists_on_one_map_are_told_apart(show):
    calls, units = ([{"name": name, "lat": 1, "lng": len(name)}] for name in ("Fall", "M7"))
    shown = await show(props={"calls": ({}, calls), "units": ({}, units)})

    await expect(shown.locator(".ggui-map-legend li")).to_have_text(["Calls", "Units"])
    await expect(shown.locator(".ggui-map-pin[data-name=Fall]")).to_have_attribute(
        "data-shape", "0"
    )
    await expect(shown.locator(".ggui-map-pin[data-name=M7]")).to_have_attribute("data-shape", "1")


async def test_a_line_through_a_few_values_marks_each_of_them(show):
    readings = [{"depth": n, "density": n * n} for n in range(6)]
    shown = await show(props={"readings": ({}, readings)})

    await expect(shown.locator(".ggui-chart-dots")).to_have_attribute(
        "d", re.compile(r"^(M[^M]+){6}$")
    )


async def test_stacked_rows_line_up_their_facts_and_sort_by_a_menu(show, page):
    await page.set_viewport_size({"width": 360, "height": 700})
    rows = [
        {"name": f"Kiln {n}", "fuel": f"Gas {n}", "lastInspector": f"Al {n}", "status": "open"}
        for n in range(6)
    ]
    shown = await show(props={"rows": ({}, rows), "few": ({}, rows[1:3])}, view=AS_TABLE)

    await shown.get_by_role("combobox", name="Sort Rows").select_option(label="Name, descending")

    await expect(shown.get_by_role("row").first).to_contain_text("Kiln 5")
    await expect(shown.get_by_role("combobox")).to_have_count(1)
    await expect(shown.get_by_role("columnheader")).to_have_count(0)
    await expect(shown.get_by_role("cell", name="Fuel Gas 5")).to_be_visible()
    fuel, inspector = [await shown.get_by_text(one).bounding_box() for one in ("Gas 5", "Al 5")]
    assert fuel["x"] == inspector["x"]


async def test_a_short_list_in_a_row_is_in_sight_and_a_long_one_is_folded(show):
    rows = [
        {"name": name, "crew": [{"name": f"{name} hand {n}", "hours": n} for n in range(count)]}
        for name, count in (("Tug", 4), ("Ferry", 13))
    ]
    shown = await show(props={"rows": ({}, rows)}, view=AS_TABLE)

    await expect(shown.get_by_text("Tug hand 3")).to_be_visible()
    await expect(shown.get_by_text("13 items")).to_be_visible()


async def test_buttons_stay_beside_their_row_while_a_sentence_can_make_room(show, page):
    await page.set_viewport_size({"width": 900, "height": 700})
    remark = "The interim report was due at the end of November"
    row = {"id": "g1", "name": "Trust", "remark": remark}
    row |= {f"check{n}": "Considerable" for n in range(5)}
    takes_id = {"type": "object", "properties": {"id": {"type": "string"}}, "required": ["id"]}
    shown = await show(
        props={"rows": ({}, [row])}, actions={"release": takes_id, "hold": takes_id}, view=AS_TABLE
    )

    await expect(shown.locator(".ggui-table-detail")).to_contain_text(remark)
    await expect(shown.row("Trust").get_by_role("button", name="Release")).to_be_in_viewport()
