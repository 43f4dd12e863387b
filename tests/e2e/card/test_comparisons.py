"""Rows and objects side by side."""

import pytest
from playwright.async_api import expect

from tests.e2e.card.schemas import TEXT, many, record

VANS = [
    {"id": f"v{n}", "name": name, "seats": 3, "range": 200 + n, "checks": {"brakes": f"B{n}"}}
    for n, name in enumerate(["Alto", "Brio", "Cargo", "Duo"])
]
AS_COMPARISON = {"props": {"vans": "compare"}}


@pytest.mark.parametrize("width", [360, 900])
async def test_compared_rows_line_up_and_keep_their_buttons_and_checkboxes(show, page, width):
    await page.set_viewport_size({"width": width, "height": 900})
    shown = await show(
        props={"vans": ({}, VANS)},
        actions={
            "hire": record("vanId", "driver", vanId=TEXT, driver=TEXT),
            "shortlist": record("vanIds", vanIds=many(TEXT)),
        },
        view=AS_COMPARISON,
    )

    await expect(shown.get_by_role("rowheader", name="Seats same").first).to_be_visible()
    await expect(shown.get_by_role("rowheader", name="Checks: Brakes").first).to_be_visible()
    first, second = [await shown.get_by_text(one).bounding_box() for one in ("202", "203")]
    assert first["y"] == second["y"]

    await shown.get_by_role("checkbox", name="Select Duo").check()
    await shown.get_by_role("button", name="Shortlist").click()
    await shown.expect_sent("shortlist", {"vanIds": ["v3"]})
    await shown.get_by_role("button", name="Hire").nth(2).click()
    await shown.field("Driver").fill("Al")
    await shown.field("Driver").press("Enter")
    await shown.expect_sent("hire", {"vanId": "v2", "driver": "Al"})


async def test_objects_in_a_row_are_compared_without_telling_of_their_secrets(show):
    account = record(name=TEXT, town=TEXT, pin=TEXT | {"format": "password"})
    ours = {"name": "Al", "town": "Ayr", "pin": "hunter2"}
    rows = [{"ours": ours, "theirs": ours | {"town": "Oban"}}]
    shown = await show(props={"pairs": (many(record(ours=account, theirs=account)), rows)})

    await expect(shown.get_by_role("rowheader")).to_have_text(
        ["Name same", "Town", "PIN"], ignore_case=True
    )
    await expect(shown.get_by_text("Oban")).to_be_visible()
    await expect(shown.get_by_text("hunter2")).to_have_count(0)
