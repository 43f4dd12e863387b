"""With few rows, a map, a chart, a grid or a channel shows every fact with no click or scroll."""

import pytest
from playwright.async_api import expect

from tests.e2e.card.schemas import NUMBER, TEXT, record
from tests.support.waiting import until

# The card's text, without what lies outside a box that clips or scrolls.
IN_SIGHT = """card => {
  const texts = [], walker = document.createTreeWalker(card, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const range = document.createRange();
    range.selectNode(walker.currentNode);
    const own = range.getBoundingClientRect();
    let seen = own.width > 0;
    for (let at = walker.currentNode.parentElement; at !== card; at = at.parentElement) {
      const box = at.getBoundingClientRect();
      seen &&= getComputedStyle(at).overflow === "visible" ||
        own.right <= box.right + 1 && own.bottom <= box.bottom + 1 && own.top >= box.top - 1;
    }
    if (seen) texts.push(walker.currentNode.data);
  }
  return texts.join(" ");
}"""
SYMPTOMS = ["Pain", "Nausea", "Breathlessness", "Anxiety", "Fatigue", "Sleeplessness"]
ROWS = {
    "map": [{"name": f"Well {n}", "lat": n, "lng": n, "depth": 700 + n} for n in range(20)],
    "bars": [{"town": f"Town {n}", "rent": 811 + n, "bills": 611 + n} for n in range(6)],
    "notes": [{"day": f"Day {n}", "weight": 31 + n, "note": f"Ate {n} bowls"} for n in range(8)],
    "grid": [
        {"patient": name, "symptom": symptom, "score": 10 * len(name) + at}
        for name in ("Margaret Ellis", "Arthur")
        for at, symptom in enumerate(SYMPTOMS)
    ],
    "chat": [{"author": f"Witness {n}", "text": f"Answer {n}."} for n in range(20)],
}


async def expect_in_sight(shown, facts):
    async def has_all():
        seen = await shown.locator(".card").evaluate(IN_SIGHT)
        return all(str(fact) in seen for fact in facts)

    await until(has_all)


@pytest.mark.parametrize(
    ("rows", "view"),
    [("map", "map"), ("bars", "chart"), ("notes", "chart"), ("grid", "grid"), ("chat", "chat")],
)
async def test_every_field_can_be_read_at_both_widths(show, page, rows, view):
    shown = await show(props={"rows": ({}, ROWS[rows])}, view={"props": {"rows": view}})
    facts = [one for row in ROWS[rows] for key, one in row.items() if key not in ("lat", "lng")]

    for width in (900, 360):
        await page.set_viewport_size({"width": width, "height": 900})
        await until(lambda width=width: shown.locator("body").evaluate(f"innerWidth <= {width}"))
        await expect_in_sight(shown, facts)


async def test_a_grid_that_cannot_fit_says_so(show, page):
    cells = [{"day": day, "hour": hour, "calls": hour} for day in "AB" for hour in range(16)]
    shown = await show(props={"calls": ({}, cells)}, view={"props": {"calls": "grid"}})
    await expect(shown.get_by_text("Scroll sideways")).to_be_attached()
    await expect(shown.get_by_text("Scroll sideways")).to_be_hidden()

    await page.set_viewport_size({"width": 360, "height": 900})

    await expect(shown.get_by_text("Scroll sideways")).to_be_visible()


async def test_a_record_lends_a_named_marker_and_a_long_list_says_that_it_goes_on(show):
    wells = [{"name": f"Well {n}", "lat": n, "lng": n} for n in range(25)]
    spill = {"cause": "Burst pipe", "lat": 3, "lng": 9}
    shown = await show(props={"spill": ({}, spill), "wells": ({}, wells)})

    await expect(shown.locator(".ggui-map-pin[data-name=Spill][data-named=true]")).to_be_visible()
    await expect_in_sight(shown, ["Burst pipe", "1\N{EN DASH}20 of 25"])


async def test_doubling_steps_are_evenly_spaced_beside_a_limit(show):
    bands = [{"band": 125 * 2**n, "level": 40 + n} for n in range(6)]
    view = {"props": {"bands": {"as": "chart", "kind": "line"}}}
    shown = await show(props={"limit": ({}, 48), "bands": ({}, bands)}, view=view)
    chart = shown.get_by_role("img", name="Bands")

    await expect(chart).to_contain_text("Limit 48")
    ticks = [chart.get_by_text(text, exact=True) for text in ("250", "500", "1,000")]
    low, middle, high = [float(await tick.get_attribute("x")) for tick in ticks]
    assert middle - low == pytest.approx(high - middle)


async def test_a_limit_has_the_unit_of_the_readings_that_it_is_named_after(show):
    rows = [{"date": f"2031-03-0{n}", "noiseDb": 50 + n, "loadKg": 78 + n} for n in range(1, 8)]
    view = {"props": {"rows": {"as": "chart", "kind": "line", "y": ["noiseDb", "loadKg"]}}}

    shown = await show(props={"limitDb": ({}, 80), "rows": ({}, rows)}, view=view)

    await expect(shown.get_by_role("img", name="Rows")).to_contain_text("Limit 80 dB")


async def test_a_quote_replaces_the_one_of_its_name(show):
    shown = await show(streamSpec={"quotes": {"schema": record(crop=TEXT, last=NUMBER)}})

    quotes = [("Oats", 181), ("Rye", 150), ("Oats", 183)]
    await shown.emit("quotes", *({"crop": crop, "last": last} for crop, last in quotes))

    await expect(shown.row("183")).to_be_visible()
    await expect(shown.row("Oats")).to_have_count(1)


async def test_a_log_that_has_ended_opens_at_its_start(show, page):
    shown = await show(streamSpec={"log": {"schema": TEXT, "replay": "all", "complete": True}})
    await shown.emit("log", *(f"Line {n}." for n in range(40)))
    await shown.agent.emit(shown.card, "log", "Done.", complete=True)

    await page.reload()

    await expect(shown.get_by_role("log")).to_contain_text("Done.")
    assert await shown.get_by_role("log").evaluate("log => log.scrollTop") == 0
