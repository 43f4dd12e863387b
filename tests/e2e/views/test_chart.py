"""The chart: its axes, its tooltip, and the rows that it cannot draw."""

from playwright.async_api import expect

from tests.e2e.views.sample import MARKUP


def parts(chart):
    return chart.get_by_role("img", name="Sample"), chart.locator(".ggui-chart [aria-live]")


async def test_dates_make_a_time_axis_and_a_small_series_gets_its_own_scale(draw, phone):
    rows = [
        {"day": "2031-03-03", "sales": "30000.50", "refunds": 3},
        {"day": "2031-03-01", "sales": 10000, "refunds": 1},
        {"day": "2031-03-02", "sales": None, "refunds": 2},
        {"day": "soon", "sales": 5, "title": "Forecast", "note": "Still here"},
    ]
    chart = await draw("Chart", rows, on=phone, kind="line", x="day", y=["sales", "refunds"])
    drawing, readout = parts(chart)

    await expect(drawing.locator("[data-caption]")).to_have_text(["sales", "refunds"])
    await expect(drawing).to_contain_text("1 Mar2 Mar3 Mar")
    await expect(chart.get_by_role("list", name="Not in the chart")).to_have_text(
        "Forecastday soonsales 5Still here"
    )
    await drawing.tap()
    await expect(readout).to_have_text("2 Mar 2031sales \N{EN DASH}refunds 2")
    await drawing.press("End")
    await expect(readout).to_have_text("3 Mar 2031sales 30,000.5refunds 3")
    await chart.expect_accessible()

    await chart.button("sales").click()
    await drawing.press("Home")
    await expect(readout).to_have_text("1 Mar 2031refunds 1")


async def test_a_field_splits_the_rows_into_stacked_series(draw):
    rows = [
        {"team": MARKUP, "kind": "Cloud", "cost": 12000, "note": "Mostly storage"},
        {"team": MARKUP, "kind": "Staff", "cost": 24000},
        {"team": "Sales", "kind": "Staff", "cost": -500},
    ]
    options = {"x": "team", "y": ["cost"], "series": "kind", "euros": ["cost"]}
    chart = await draw("Chart", rows, kind="stacked", **options)
    drawing, readout = parts(chart)

    await expect(drawing).to_contain_text("€40K")
    await drawing.hover(position={"x": 150, "y": 50})
    await expect(readout).to_have_text(f"{MARKUP}Cloud €12,000.00Staff €24,000.00Total €36,000.00")
    await drawing.click(position={"x": 150, "y": 50})
    await expect(chart.get_by_role("list", name="Selected")).to_contain_text("Mostly storage")
    await chart.expect_accessible()


async def test_a_pie_gives_each_part_its_share_and_lists_the_smallest(draw):
    rows = [{"name": "Large", "size": 85}, *({"name": f"Bit {n}", "size": 1} for n in range(15))]
    chart = await draw("Chart", rows, kind="pie", x="name", y=["size"])
    drawing, readout = parts(chart)

    await expect(readout).to_have_text("Total 100")
    await expect(chart.get_by_role("listitem").first).to_have_text("Large 85 85%")
    await expect(chart.get_by_role("list", name="5 others")).to_contain_text("Bit 14")
    await drawing.hover(position={"x": 190, "y": 104})
    await expect(readout).to_have_text("Large 85")
    await chart.expect_accessible()


async def test_every_kind_takes_thousands_of_rows_one_row_and_none(draw):
    many = [{"title": f"Point {n}", "x": n, "y": n % 97} for n in range(3000)]
    chart = await draw("Chart", many, kind="scatter", x="x", y=["y"])
    drawing, readout = parts(chart)
    await drawing.press("End")
    await expect(readout).to_have_text("Point 2999x 2999y 89")

    for kind in ["bar", "line", "area", "stacked", "scatter", "pie"]:
        for rows in [many, [{"x": "2031-03-01T10:00Z", "y": 0}], [{"x": None, "y": {}}]]:
            await chart.agent.amend(chart.card, rows=[], options={"kind": kind})
            await expect(chart.get_by_text("nothing to chart")).to_be_visible()
            await chart.repaint(rows)
            await expect(drawing).to_have_attribute("aria-roledescription", f"{kind} chart")
            assert "NaN" not in await drawing.inner_html()


async def test_a_line_that_would_lie_flat_has_an_axis_of_its_own(draw):
    rows = [{"day": n, "density": 1.06 - n / 100, "acidity": 5 - n / 4} for n in range(4)]
    chart = await draw("Chart", rows, kind="line", x="day", y=["density", "acidity"])
    drawing, _ = parts(chart)

    await expect(drawing).to_contain_text("1.04")
