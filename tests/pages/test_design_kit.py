"""The design kit by itself, on a page that holds each of its components."""

import json
import subprocess
from pathlib import Path

import pytest
from axe_playwright_python.async_playwright import Axe
from deno import find_deno_bin
from django.contrib.staticfiles import finders
from playwright.async_api import expect

HERE = Path(__file__).parent
RENDERER = HERE.parents[1] / "ggui_sessions" / "renderer"


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    script = tmp_path_factory.mktemp("kit") / "sample.js"
    options = ["--quiet", "--config=deno.json", "--platform=browser", "--format=iife"]
    command = [find_deno_bin(), "bundle", *options, "--output", script, HERE / "kit_sample.tsx"]
    subprocess.run(command, cwd=RENDERER, check=True)
    return script


@pytest.fixture
async def kit(page, sample):
    await page.set_viewport_size({"width": 320, "height": 800})
    await page.set_content('<!doctype html><html lang="en"><title>Kit</title><main></main>')
    await page.add_style_tag(path=sample.with_suffix(".css"))
    await page.add_script_tag(path=sample)
    for name in "chart", "markdown":
        await page.add_script_tag(path=finders.find(f"ggui_sessions/built/view-{name}.js"))
    return page


@pytest.mark.parametrize("theme", ["light", "dark"])
async def test_the_kit_is_accessible_and_fits_a_phone(kit, theme):
    await kit.emulate_media(color_scheme=theme, reduced_motion="reduce")

    results = await Axe().run(kit)

    assert results.violations_count == 0, results.generate_report()
    assert await kit.evaluate("document.documentElement.scrollWidth") == 320


async def test_fields_work_by_keyboard_and_report_plain_values(kit):
    for key in ["A", "B", "ArrowDown", "ArrowDown", "Space", "Space", "End"]:
        await kit.keyboard.press("Tab")
        await kit.keyboard.press(key)

    assert json.loads(await kit.locator("output").inner_text()) == {
        **{"Name": "A", "Notes": "B", "Size": "s", "Cup": "l"},
        **{"Copy": True, "Alerts": True, "Volume": 100},
    }
    name = kit.get_by_role("textbox", name="Name", exact=True)
    await expect(name).to_have_accessible_description("In full. Too short.")
    await expect(kit.get_by_label("City")).to_have_accessible_description("Unknown.")


async def test_unsafe_markup_stays_text_and_headings_nest_under_the_title(kit):
    for text in ["<b>raw</b> [bad](javascript:alert(1)) [near](/admin/)", "<script>alert(1)"]:
        await expect(kit.get_by_text(text)).to_be_visible()

    await expect(kit.get_by_text("<i>Nested</i>")).to_be_visible()
    await expect(kit.locator("a")).to_have_text(["good"])
    await expect(kit.locator("h2")).to_have_text("Deep")
    await expect(kit.locator("h3")).to_have_text("Deeper")
    await expect(kit.get_by_text("A receipt")).to_be_visible()


async def test_tabs_pages_wide_tables_and_charts_work_by_keyboard(kit):
    await kit.get_by_role("tab", name="One").press("ArrowLeft")
    await expect(kit.get_by_role("tabpanel")).to_have_text("Panel Three")

    await kit.get_by_role("button", name="Page 400").press("Enter")
    await kit.get_by_role("button", name="Next page").press("Enter")
    await expect(kit.locator("[aria-current=page]")).to_have_text("400")

    table = kit.get_by_role("group", name="Wide")
    await table.press("ArrowRight")
    await kit.wait_for_function("table => table.scrollLeft > 0", arg=await table.element_handle())

    chart, readout = kit.get_by_role("img", name="Bars"), kit.locator("[aria-live]").first
    await chart.focus()
    await expect(readout).to_have_text("JanSales 1,200")
    await chart.press("End")
    await expect(readout).to_contain_text("Sales -300")
