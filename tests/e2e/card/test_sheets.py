"""Cards that are filled in as a sheet is: a till, a scorecard and readings with their trend."""

from playwright.async_api import expect

from tests.e2e.card.schemas import TEXT, WHOLE, many, record


async def test_a_sale_holds_only_what_was_counted_and_a_slip_can_be_undone(show):
    menu = [{"id": one.lower(), "name": one, "price": 9} for one in ("Bun", "Pie", "Tea")]
    line = record("id", "qty", id=TEXT, qty=WHOLE | {"minimum": 1})
    shown = await show(
        props={"menu": ({}, menu)}, actions={"charge": record("items", items=many(line))}
    )

    for name, button in [("Pie", "Increase"), ("Tea", "Increase"), ("Tea", "Decrease")]:
        await shown.row(name).get_by_role("button", name=button).click()
    await shown.button("Charge").click()

    await shown.expect_sent("charge", {"items": [{"id": "pie", "qty": 1}]})


async def test_an_empty_scorecard_has_its_columns_and_a_trend_has_its_line(show):
    rounds = [{"round": at, "red": None, "blue": None} for at in (1, 2)]
    tanks = [{"name": "Reef", "nitrateTrend": [6, 7, 9, 11, 14]}]

    shown = await show(props={"scorecard": ({}, rounds), "tanks": ({}, tanks)})

    await expect(shown.get_by_role("columnheader", name="Blue")).to_be_visible()
    await expect(shown.get_by_role("img", name="6 · 7 · 9 · 11 · 14")).to_have_text("6 → 14")


async def test_a_missing_place_leaves_a_gap_in_its_row(show):
    plots = [
        {"id": f"{row}{at}", "row": row, "number": at, "status": "free"}
        for row in "AB"
        for at in range(1, 7)
        if f"{row}{at}" != "B2"
    ]

    shown = await show(props={"plots": ({}, plots)}, view={"props": {"plots": "seats"}})

    above, below = [
        await shown.get_by_role("button", name=name).bounding_box() for name in ("A3", "B3")
    ]
    assert above["x"] == below["x"]


async def test_shares_are_added_up_as_they_change(show):
    blend = record(assam=WHOLE, kenya=WHOLE) | {"description": "Must total 100"}
    shown = await show(
        contextSpec={"blend": {"schema": blend, "default": {"assam": 60, "kenya": 40}}}
    )

    await shown.field("Kenya").fill("45")

    await expect(shown.get_by_text("105 of 100")).to_be_visible()


async def test_a_grid_names_those_in_a_cell_and_sets_shortages_apart(show):
    cover = [
        {"room": "Hall", "day": "Mon", "gap": -4, "staff": ["Abbott", "Burke"]},
        {"room": "Hall", "day": "Tue", "gap": 4, "staff": ["Chen"]},
    ]
    grid = {"as": "grid", "row": "room", "column": "day", "value": "gap"}

    shown = await show(props={"cover": ({}, cover)}, view={"props": {"cover": grid}})

    colours = [
        await shown.get_by_role("button", name=name).evaluate(
            "one => getComputedStyle(one).background"
        )
        for name in ("Abbott, Burke", "Chen")
    ]
    assert colours[0] != colours[1]
