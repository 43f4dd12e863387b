"""How lists, figures and charts are laid out where their data is crowded or unusual."""

from playwright.async_api import expect

PHONE = {"width": 360, "height": 800}


async def box_of(card, text):
    return await card.locator(".ggui-cal-block").filter(has_text=text).bounding_box()


async def test_events_that_clash_share_their_column_and_keep_their_times(show):
    talks = [
        {"title": title, "hall": hall, "clash": hall == "East"}
        | {"start": f"2031-03-04T{hour}:00", "end": f"2031-03-04T{hour + 2}:00"}
        for title, hall, hour in (
            ("Moss", "East", 10),
            ("Fern", "East", 11),
            ("Oak", "West", 10),
            ("Elm", "West", 13),
        )
    ]
    card = await show(
        props={"talks": ({}, talks)},
        view={"props": {"talks": {"as": "calendar", "category": "hall"}}},
    )

    await expect(card.locator(".ggui-cal-head bdi")).to_have_text(["East", "West"])
    await expect(card.locator(".ggui-cal-block").get_by_text("11:00")).to_be_visible()
    moss, fern, oak = [await box_of(card, title) for title in ("Moss", "Fern", "Oak")]
    assert moss["x"] + moss["width"] <= fern["x"] < fern["x"] + fern["width"] <= oak["x"]


async def test_a_league_table_keeps_its_columns_on_a_phone(show, page):
    numbers = dict.fromkeys(("played", "won", "drawn", "lost", "points"), 3)
    teams = [{"pos": at, "team": f"Team {at}", **numbers, "form": "WLW"} for at in (1, 2)]
    card = await show(props={"standings": ({}, teams)})

    await page.set_viewport_size(PHONE)

    await expect(card.locator(".card-table")).not_to_have_attribute("data-stacks", "true")
    await expect(card.field("Won", "columnheader")).to_be_visible()


async def test_figures_may_be_words_and_their_changes_amounts(show):
    kpis = [{"label": "Basket", "value": 7, "change": one} for one in ("+£0.36", "-£2", "0.0%")]
    props = {"now": ({}, {"cue": "LX 142", "where": "Booth"}), "kpis": ({}, kpis)}
    card = await show(props=props, view={"props": {"now": "figures"}})

    await expect(card.locator(".card-tiles .ggui-stat-value")).to_have_text(["LX 142", "Booth"])
    await expect(card.locator(".ggui-stat-delta > span")).to_have_text(["up", "down", "neutral"])


async def test_lines_in_different_units_have_an_axis_each(show):
    rows = [{"date": f"2031-03-0{at}", "tempC": 20 + at, "weightKg": 30 - at} for at in (1, 2, 3)]
    card = await show(props={"readings": ({}, rows)})

    await expect(card.locator("svg").get_by_text("Weight", exact=True)).to_be_visible()
