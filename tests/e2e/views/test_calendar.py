"""The calendar: where it opens, and what moving an event or picking a slot sends."""

from playwright.async_api import expect

from tests.e2e.views.sample import MARKUP, centre

EVENTS = [
    {"id": 1, "title": "Review", "from": "2131-03-06T09:00Z", "to": "2131-03-06T10:30Z"},
    {"id": 2, "title": MARKUP, "from": "2131-03-08T12:00", "note": "Room 4", "button": "Cancel"},
    {"id": 3, "title": "Offsite", "from": "2131-03-08", "to": "2131-03-09"},
    {"id": 4, "title": "Someday", "from": "soon", "note": "Still here"},
]
FIELDS = {"start": "from", "end": "to"}


def event(calendar, title):
    return calendar.get_by_role("button", name=f"{title},")


async def slot(calendar, day, time):
    x, _ = await centre(calendar.locator(f"[data-date='{day}']").first)
    _, y = await centre(calendar.locator(f"[data-time='{time}:00']").last)
    return x, y


async def test_an_event_is_dragged_and_a_slot_is_picked(draw, phone):
    calendar = await draw("Calendar", EVENTS, on=phone, **FIELDS)
    await expect(event(calendar, "Review")).to_contain_text("10:00")  # in Berlin
    await expect(calendar.get_by_role("list", name="No date")).to_contain_text("Still here")

    start, end = (
        await slot(calendar, "2131-03-06", "10:30"),
        await slot(calendar, "2131-03-07", "14:30"),
    )
    await calendar.drag(start, end)
    await phone.mouse.up()
    changes = {"from": "2131-03-07T13:00Z", "to": "2131-03-07T14:30Z"}
    assert await calendar.report() == {"id": 1, "changes": changes}
    await expect(calendar.locator(".ggui-cal-pending")).to_have_text("14:00Review")
    await calendar.repaint(EVENTS[:3])
    await expect(event(calendar, "Review")).to_have_text("10:00Review")

    await calendar.swipe(start, end, held=calendar.locator(".ggui-cal-lifted"))
    assert await calendar.report() == {"id": 1, "changes": changes}

    await calendar.tap(await slot(calendar, "2131-03-05", "09:00"))
    picked = {"start": "2131-03-05T09:00:00+01:00", "end": "2131-03-05T09:30:00+01:00"}
    assert await calendar.report() == {"picked": picked}
    await expect(calendar.locator(".ggui-cal-picked")).to_be_visible()

    await calendar.button("Month").click()
    days = [calendar.locator(f"[data-date='2131-03-{day}']") for day in (20, 22)]
    await calendar.drag(*days)
    await phone.mouse.up()
    assert await calendar.report() == {"picked": {"start": "2131-03-20", "end": "2131-03-22"}}


async def test_the_keyboard_opens_moves_and_picks(draw, page):
    calendar = await draw("Calendar", EVENTS, **FIELDS)

    await event(calendar, MARKUP).press("Enter")
    await expect(calendar.get_by_role("group", name=MARKUP)).to_be_focused()
    await expect(calendar.button("Cancel")).to_be_visible()
    await calendar.expect_accessible()
    await page.keyboard.press("Escape")
    await expect(event(calendar, MARKUP)).to_be_focused()

    await event(calendar, "Offsite").press("Enter")
    await calendar.button("Move Offsite").press("Enter")
    await calendar.get_by_label("New start").fill("2131-04-30")
    await page.keyboard.press("Enter")
    changes = {"from": "2131-04-30", "to": "2131-05-01"}
    assert await calendar.report() == {"id": 3, "changes": changes}
    await expect(event(calendar, "Offsite")).to_be_visible()

    await calendar.button("Pick a time").press("Enter")
    await calendar.get_by_label("Until").fill("2131-04-30T08:00")
    await page.keyboard.press("Enter")
    await expect(calendar.get_by_text("Give one after the start.")).to_be_visible()
    await calendar.get_by_label("Until").fill("2131-04-30T11:15")
    await page.keyboard.press("Enter")
    picked = {"start": "2131-04-30T09:00:00+00:00", "end": "2131-04-30T11:15:00+00:00"}
    assert await calendar.report() == {"picked": picked}


async def test_it_opens_on_the_first_events_and_lists_a_crowded_day(draw):
    calendar = await draw("Calendar", [], range="month", **FIELDS)

    await calendar.repaint(
        [{"title": f"Job {n}", "from": f"2001-05-{n % 30 + 1:02}T09:00"} for n in range(3000)]
    )

    await expect(calendar.get_by_text("May 2001")).to_be_visible()
    await calendar.get_by_text("+94").first.click()
    agenda = calendar.get_by_role("list", name="Tue, May 1, 2001")
    await expect(agenda.get_by_role("listitem").nth(1)).to_contain_text("Job 30")


async def test_a_taken_slot_is_struck_out_and_says_so(draw):
    slots = [EVENTS[0] | {"state": "Booked"}, EVENTS[2] | {"state": "free"}]

    calendar = await draw("Calendar", slots, availability="state", taken=["booked"], **FIELDS)

    await expect(event(calendar, "Review, taken")).to_have_css(
        "text-decoration-line", "line-through"
    )
    await expect(event(calendar, "Offsite")).to_have_css("text-decoration-line", "none")


async def test_rooms_are_columns_in_a_day_and_a_legend_in_a_week(draw):
    talks = [
        {"id": title, "title": title, "room": room}
        | {"from": f"2131-03-06T{hour}:00", "to": f"2131-03-06T{hour}:45"}
        for title, room, hour in (("Maps", "West", 10), ("Keys", "East", 10), ("Bees", "West", 13))
    ]
    calendar = await draw("Calendar", talks, category="room", **FIELDS)

    for talk in talks:
        head = calendar.get_by_text(talk["room"], exact=True)
        await expect(head).to_be_visible()
        (x, _), (head_x, _) = await centre(event(calendar, talk["title"])), await centre(head)
        assert abs(x - head_x) < 10

    await calendar.button("Week").click()
    await expect(calendar.get_by_role("list", name="room")).to_have_text("EastWest")
