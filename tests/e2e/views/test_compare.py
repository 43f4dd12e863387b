"""The comparison, as a custom component imports it."""

from playwright.async_api import expect

VANS = [
    {"id": "a", "title": "Duo", "seats": 2, "fuel": "Diesel"},
    {"id": "b", "title": "Trio", "seats": 3, "fuel": "Diesel"},
]


async def test_rows_stand_side_by_side(draw):
    shown = await draw("Compare", VANS)

    await expect(shown.get_by_role("columnheader")).to_have_text(["Duo", "Trio"])
    await expect(shown.get_by_role("rowheader", name="Fuel same")).to_be_visible()
    await shown.expect_accessible()
