"""Controls that save typing: a shorter order, a switch, free times and suggested replies."""

from playwright.async_api import expect

from tests.e2e.card.schemas import TEXT, WHOLE, many, record
from tests.views.test_offers import BOOK, DAYS, SET_ZONE, ZONES


async def test_an_order_of_some_rows_can_be_shorter_than_its_limit(show):
    people = [{"id": at, "name": name} for at, name in enumerate(["Al", "Bo", "Cy", "Di"])]
    rank = record("ids", ids=many(WHOLE) | {"maxItems": 3})
    shown = await show(props={"people": ({}, people)}, actions={"rank": rank})

    await shown.button("Leave out Al").click()
    await shown.button("Leave out Cy").click()
    await expect(shown.button("Leave out Bo")).to_be_disabled()
    await shown.button("Add Di").click()
    await shown.button("Rank").press("Enter")

    await shown.expect_sent("rank", {"ids": [1, 3]})


async def test_a_flag_a_time_and_a_reply_are_sent_without_typing(show):
    shown = await show(
        props={
            "zones": ({}, ZONES),
            "days": ({}, DAYS),
            "messages": ({}, [{"role": "assistant", "text": "Water them?"}]),
            "quickReplies": ({}, ["yes, now", "Later"]),
        },
        actions={"setZone": SET_ZONE, "book": BOOK, "send": record("text", text=TEXT)},
        view={"props": {"zones": "table"}},
    )

    await shown.get_by_role("switch", name="South").click()
    await shown.expect_sent("setZone", {"zoneId": "z2", "on": True})
    await expect(shown.get_by_role("switch", name="South")).to_be_checked()

    await shown.get_by_role("button", name="Book").last.click()
    await shown.get_by_role("radio", name="15:30").press("Space")
    await shown.get_by_role("button", name="Book", exact=True).click()
    await shown.expect_sent("book", {"date": "2031-03-05", "time": "15:30"})

    await shown.get_by_text("yes, now").click()
    await shown.button("Send").click()
    await shown.expect_sent("send", {"text": "yes, now"})


async def test_another_value_than_those_suggested_cannot_be_left_blank(show):
    view = {"actions": {"seat": {"fields": {"guest": {"choices": "props.known", "other": True}}}}}
    seat = record("guest", guest=TEXT)
    shown = await show(props={"known": ({}, ["Al", "Bo"])}, actions={"seat": seat}, view=view)

    await shown.choose("Guest", "Other…")
    await shown.field("Guest (other)").press("Enter")

    await expect(shown.get_by_text("This is required.")).to_be_visible()
    await shown.expect_nothing_sent()


async def test_ticked_suggestions_are_enough_for_a_list_that_needs_an_entry(show):
    beds = [{"bed": "4-A", "bunk": "top"}, {"bed": "4-B", "bunk": "low"}]
    check_in = record("beds", "guest", beds=many(TEXT, minItems=1), guest=TEXT)
    view = {"actions": {"checkIn": {"fields": {"beds": {"choices": "props.free", "other": True}}}}}
    shown = await show(props={"free": ({}, beds)}, actions={"checkIn": check_in}, view=view)

    await shown.get_by_role("checkbox", name="4-B").check()
    await shown.field("Guest").fill("Al")
    await shown.get_by_role("button", name="Check").press("Enter")

    await shown.expect_sent("checkIn", {"beds": ["4-B"], "guest": "Al"})
