"""Awkward content stays text, keeps the layout, and leaves the card usable."""

import pytest
from playwright.async_api import expect

from tests.e2e.card.schemas import DATE, NUMBER, TEXT, TICKETS, WHOLE, many, record, tickets

MARKUP = "<img src=x onerror=alert(1)><b>bold</b> \x00\x1b[31m\u202e [go](javascript:alert(1))"
ARABIC = "مرحبا بالعالم، هذا نص طويل من اليمين إلى اليسار."
OUTSIDE_THE_CARD = """card => {
    const edge = card.getBoundingClientRect();
    const scrolls = (element) => element !== card &&
        (getComputedStyle(element).overflowX !== "visible" || scrolls(element.parentElement));
    const wide = [...card.querySelectorAll(":not(option)")].filter((element) => {
        const { left, right, width } = element.getBoundingClientRect();
        return width && (left < edge.left || right > edge.right) && !scrolls(element.parentElement);
    });
    const spills = document.documentElement.scrollWidth > innerWidth ? [card] : [];
    return [...wide, ...spills].map((element) => element.outerHTML.slice(0, 120));
}"""


async def show_everywhere(show, text):
    titled, choice = TEXT | {"title": text, "description": text}, {"enum": [text, "b"]}
    row = {"id": text, "name": text, "kind": text, "more": {text: text}}
    shown = await show(
        props={
            "title": (TEXT, text),
            "status": (choice, text),
            "notice": (TEXT, text),
            "body": (TEXT, text),
            "fact": (titled, text),
            "figure": (NUMBER | {"title": text}, 1),
            "link": (TEXT, "javascript:alert(1)"),
            "image": (TEXT, "javascript:alert(1)"),
            "tags": (many(choice), [text]),
            "rows": (many(record(id=TEXT, name=titled, kind=choice, more={})), [row]),
            "bars": ({}, [{"label": text, "n": 1}, {"label": "b", "n": 2}]),
        },
        actions={
            "send": {"label": text, "schema": record(a=titled, b=choice, c=many(titled))},
            "pick": {"label": text, "schema": record(rowId=TEXT)},
        },
        contextSpec={"slot": {"schema": choice | {"title": text}, "default": text}},
        streamSpec={"log": {"schema": TEXT, "replay": "all"}},
    )
    await shown.agent.emit(shown.card, "log", text)
    await expect(shown.get_by_role("log")).not_to_be_empty()
    return shown


async def test_markup_and_control_characters_stay_text(show):
    shown = await show_everywhere(show, MARKUP)

    await expect(shown.locator(".card").locator("img, b, a, script")).to_have_count(0)
    for place in (shown.locator("h1"), shown.get_by_role("log")):
        assert await place.text_content() == MARKUP
    await expect(shown.get_by_role("alert")).to_contain_text("<b>bold</b>")
    await shown.get_by_role("table").get_by_role("button").last.click()
    await shown.expect_sent("pick", {"rowId": MARKUP})


@pytest.mark.parametrize(
    ("text", "direction"), [("W" * 200, "ltr"), (ARABIC, "rtl")], ids=["long", "rtl"]
)
async def test_long_words_and_right_to_left_text_stay_inside_the_card(show, page, text, direction):
    for width in (320, 900):
        await page.set_viewport_size({"width": width, "height": 800})
        shown = await show_everywhere(show, text)

        assert await shown.locator(".card").evaluate(OUTSIDE_THE_CARD) == []
        for place in ("h1", ".card-prose p", "[role=log] > div", "legend"):
            await expect(shown.locator(place).first).to_have_css("direction", direction)


async def test_ten_thousand_rows_draw_one_page_and_can_all_be_reached(show):
    days = [{"day": f"{2000 + n // 12}-{n % 12 + 1:02}-01", "sales": n} for n in range(10_000)]
    shown = await show(
        props={
            "tickets": (TICKETS, tickets(range(10_000))),
            "history": (many(record(day=DATE, sales=NUMBER)), days),
            "words": (many(TEXT), [f"w{n}" for n in range(10_000)]),
        },
        actions={"archive": record(ids=many(WHOLE)), "close": record(id=WHOLE)},
    )
    assert await shown.locator("*").count() < 1500

    await shown.button("Subject").click()
    await shown.button("Page 1,000").click()
    await expect(shown.row("Ticket 9999.")).to_be_visible()
    await shown.button("Select all 10,000").click()
    await shown.field("Filter Tickets", "searchbox").fill("ticket 7777")
    await shown.button("Close: Ticket 7777.").click()
    await shown.expect_sent("close", {"id": 7777})
    await shown.button("Archive").click()
    await shown.expect_sent("archive", {"ids": list(range(10_000))})


async def test_odd_names_and_values_are_shown_and_sent_as_they_are(show):
    odd = {"__proto__": "a", "constructor": "b", "": "c", "0": "d"}
    mixed = [None, 1, [[]], {}, [{"x": 1}, {"x": {"y": [None]}}, {}], "2031-02-31"]
    shown = await show(
        props={
            "key": (TEXT, "Kept"),
            "odd": ({}, odd),
            "mixed": ({}, mixed),
            "rows": ({}, [odd, {}]),
        },
        actions={"send": record("constructor", "a.b", **{"constructor": TEXT, "a.b": TEXT})},
    )
    await expect(shown.locator("dd")).to_have_text(["Kept", "d", "a", "b", "c"])
    await expect(shown.get_by_text("2031-02-31")).to_be_visible()

    await shown.field("Constructor").fill("x")
    await shown.field("a.b").fill("y")
    await shown.button("Send").click()

    await shown.expect_sent("send", {"constructor": "x", "a.b": "y"})
