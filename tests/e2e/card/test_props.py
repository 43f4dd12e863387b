"""How the built-in card shows props."""

import re

from playwright.async_api import expect

from tests.e2e.card.schemas import DATE, FLAG, NUMBER, TEXT, TICKETS, many, record, tickets

PIXEL = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="


async def test_props_read_as_a_page(show):
    shown = await show(
        props={
            "title": (TEXT, "Order 7"),
            "status": ({"enum": ["in_progress", "done"]}, "in_progress"),
            "body": (TEXT, "Ships **today**."),
            "notice": (TEXT, "Nearly there"),
            "error": (TEXT, "Card declined"),
            "trackingUrl": (TEXT, "https://example.com/track"),
            "photo": (TEXT, PIXEL),
            "gift": (FLAG | {"title": "Wrapped as a gift"}, False),
            "ship_to": (record(city=TEXT, tags=many(TEXT)), {"city": "Oslo", "tags": ["a", "b"]}),
        }
    )

    await expect(shown.get_by_role("heading")).to_have_text(["Order 7", "Ship to"])
    await expect(shown.locator(".ggui-badge")).to_have_text(["In progress", "No"])
    await expect(shown.locator("strong")).to_have_text("today")
    await expect(shown.get_by_role("alert")).to_have_text(["Nearly there", "Card declined"])
    await expect(shown.get_by_role("link")).to_have_attribute("href", "https://example.com/track")
    await expect(shown.get_by_role("img", name="Photo")).to_have_attribute("src", PIXEL)
    terms = ["Tracking URL", "Wrapped as a gift", "City", "Tags"]
    await expect(shown.locator("dt")).to_have_text(terms)
    await expect(shown.get_by_role("listitem")).to_have_text(["a", "b"])


async def test_numbers_and_dates_are_local_both_ways(show, berlin):
    moment = {"type": "string", "format": "date-time"}
    shown = await show(
        on=berlin,
        props={
            "weight": (NUMBER, 1234.5),
            "price": (NUMBER, 9.5),
            "currency": (TEXT, "EUR"),
            "year": (NUMBER, 2031),
            "due": (DATE, "2031-03-01"),
            "seen": (moment, "2031-03-01T23:30:00Z"),
        },
        actions={"plan": record(at=moment, a=NUMBER, b=NUMBER | {"default": 1.125})},
    )
    facts = ["1.234,5", "9,50 €", "2031", "1. März 2031", "2. März 2031, 0:30"]
    await expect(shown.locator("dd")).to_have_text(facts)
    await expect(shown.field("B")).to_have_value("1,125")

    await shown.get_by_label("At", exact=True).fill("2031-07-01T09:15")
    await shown.field("A").fill("1,234")
    await shown.button("Plan").click()

    await shown.expect_sent("plan", {"at": "2031-07-01T09:15:00+02:00", "a": 1.234, "b": 1.125})


async def test_a_table_sorts_and_pages(show):
    shown = await show(props={"tickets": (TICKETS, tickets(range(1, 26)))})
    first = shown.get_by_role("row").nth(1)
    await expect(shown.get_by_role("row")).to_have_count(11)

    await shown.button("Page 3").click()
    await expect(shown.get_by_text("21\u201325 of 25")).to_be_visible()
    await shown.button("Subject").click()
    await shown.button("Subject").click()
    await expect(first).to_contain_text("Ticket 25.")
    await shown.button("Priority").click()
    await expect(first).to_contain_text("Urgent")


async def test_rows_of_a_date_and_numbers_are_a_chart_with_a_table_behind_it(show):
    days = [{"day": f"2031-03-0{n}", "visits": 1000 * n, "refunds": n} for n in range(1, 9)]
    shown = await show(
        props={"traffic": (many(record(day=DATE, visits=NUMBER, refunds=NUMBER)), days)}
    )

    await expect(shown.get_by_role("tab")).to_have_text(["Chart", "Table"])
    await expect(shown.get_by_role("tabpanel").locator("svg").first).to_contain_text("Mar 1")
    await shown.get_by_role("tab", name="Table").click()
    await expect(shown.row("Mar 8, 2031")).to_contain_text("8,000")


async def test_results_and_headline_figures_have_looks_of_their_own(show):
    hit = {"title": "Queues", "url": "https://example.com/q", "snippet": "First in, first out."}
    figure = {"label": "Churn", "value": 1200, "delta": "-3%"}
    shown = await show(props={"hits": ({}, [hit]), "figures": ({}, [figure])})

    await expect(shown.get_by_role("link", name="Queues")).to_have_attribute("href", hit["url"])
    await expect(shown.locator("dd")).to_have_text(["1,200", "down-3%"])
    await expect(shown.get_by_role("table")).to_have_count(0)


async def test_a_currency_is_shown_by_itself_only_where_no_amount_shows_it(show):
    shown = await show(
        props={
            "currency": (TEXT, "EUR"),
            "lines": ({}, [{"item": "Taxi", "amount": 12}]),
            "offers": ({}, [{"shop": "Ace", "price": 5, "currency": "GBP"}]),
            "account": ({}, {"currency": "CHF", "balance": "unknown"}),
        }
    )

    await expect(shown.get_by_role("cell")).to_have_text(["Taxi", "€12.00", "Ace", "£5.00"])
    await expect(shown.locator("dd")).to_have_text(["CHF", "unknown"])


async def test_files_are_a_table_and_a_bar_in_a_cell_is_named_once(show):
    files = [{"path": f"src/{name}.py", "additions": 3} for name in "ab"]
    shown = await show(
        props={"files": ({}, files), "jobs": ({}, [{"job": "Lint", "progress": 60}])}
    )

    await expect(shown.row("src/a.py")).to_be_visible()
    await expect(shown.get_by_role("progressbar", name="Progress")).to_be_visible()
    await expect(shown.row("Lint")).to_have_text("Lint 60%", use_inner_text=True)


async def test_a_phone_shows_every_column_beside_a_long_name_and_an_address_whole(show, page):
    await page.set_viewport_size({"width": 360, "height": 900})
    row = {"path": "src/webhooks/delivery/retry_policy.py", "additions": 90, "deletions": 12}
    facts = {"name": (TEXT, "Nordlicht"), "email": (TEXT, "ap@nordlicht.example")}
    shown = await show(props=facts | {"files": ({}, [row])})

    await expect(shown.get_by_text("12", exact=True)).to_be_in_viewport(ratio=0.9)
    assert await shown.get_by_role("link").evaluate("link => link.getClientRects().length") == 1


async def test_a_filter_finds_what_is_shown_and_a_money_column_is_written_one_way(show):
    rows = [{"name": f"Row {n}", "paid": "2031-02-01", "amount": 1000} for n in range(60)]
    rows[1] |= {"paid": "2031-01-05", "amount": 1010.5}
    shown = await show(props={"currency": (TEXT, "USD"), "bills": ({}, rows)})
    await expect(shown.locator("td:last-child").first).to_have_text("$1,000.00")

    for typed in ("$1,010.50", "jan 5", "1010.5"):
        await shown.field("Filter Bills", "searchbox").fill("Nothing like it")
        await expect(shown.get_by_text("Nothing matches.")).to_be_visible()
        await shown.field("Filter Bills", "searchbox").fill(typed)
        await expect(shown.locator("td")).to_have_text(["Row 1", "Jan 5, 2031", "$1,010.50"])


async def test_a_wide_table_uses_a_wide_screen_and_a_status_keeps_its_words_whole(show, page):
    await page.set_viewport_size({"width": 1280, "height": 900})
    row = {f"measurement_{n}": "Considerable" for n in range(8)}
    periods = [f"{weeks} weeks or more" for weeks in range(3)]
    slots = {name: {"schema": {"enum": periods}, "default": periods[0]} for name in ("a", "b")}
    shown = await show(
        props={"rows": ({}, [row])}, actions={"refresh": {"label": "Refresh"}}, contextSpec=slots
    )

    await expect(shown.get_by_role("cell").last).to_be_in_viewport(ratio=0.99)
    await page.set_viewport_size({"width": 900, "height": 900})
    await shown.button("Refresh").press("Enter")
    status = shown.get_by_text("Saved, but no agent is listening")
    assert (await status.bounding_box())["height"] < 45


async def test_long_ids_and_times_with_no_offset_are_shown_and_sent_as_given(show, berlin):
    rows = [{"id": 1234567890123456789 + n, "at": "2031-03-04T09:30:00"} for n in range(2)]
    schema = many(record(id={"type": "integer"}, at=TEXT | {"format": "date-time"}))
    shown = await show(
        on=berlin,
        props={"rows": (schema, rows)},
        actions={"pick": record("id", id={"type": "integer"})},
        view={"props": {"rows.id": "text"}},
    )

    await expect(shown.row("1234567890123456790")).to_contain_text("4. März 2031, 9:30")
    await shown.row("1234567890123456790").get_by_role("button").press("Enter")

    await shown.expect_sent("pick", {"id": 1234567890123456790})


async def test_a_small_object_in_a_cell_is_written_out_with_its_short_list(show):
    rows = [
        {"shift": "Early", "lead": {"person": "Al", "skills": ["first aid", "forklift"]}},
        {"shift": "Late", "lead": {"person": "Bo", "skills": []}},
    ]
    shown = await show(props={"rota": ({}, rows)}, view={"props": {"rota": "table"}})

    await expect(shown.locator(".card-cell[data-look=record]")).to_have_text(
        [re.compile(r"Person Al\s*Skills first aid\s*forklift"), "Person Bo"]
    )


async def test_a_sentence_goes_below_its_row_sooner_than_out_of_sight(show, page):
    await page.set_viewport_size({"width": 900, "height": 700})
    warning = "Takes another medicine that interacts"
    row = {"name": "Al"} | {f"check{n}": "Considerable" for n in range(7)} | {"risk": warning}
    shown = await show(props={"rows": ({}, [row])})

    await expect(shown.get_by_text(warning)).to_be_in_viewport(ratio=1)
    await expect(shown.button("Check 6")).to_be_in_viewport(ratio=1)


async def test_a_tiles_second_picture_is_named_and_large_enough_to_compare(show):
    picture = (
        "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='600' height='400'/>"
    )
    shown = await show(props={"jobs": ({}, [{"name": "Porch", "old": picture, "new": picture}])})

    await expect(shown.get_by_text("New", exact=True)).to_be_visible()
    await expect(shown.get_by_role("img", name="New")).not_to_have_css("width", "40px")


async def test_a_rows_short_values_are_labelled_unless_they_are_its_tags(show):
    row = {"name": "Soup", "done": False, "freeFrom": ["nuts"], "tags": ["hot"]}
    shown = await show(props={"dishes": ({}, [row])})

    await expect(shown.get_by_text("Free from")).to_be_visible()
    await expect(shown.get_by_text("Tags")).to_have_count(0)
