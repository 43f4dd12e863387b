"""Each example, played as a person would play it."""

import datetime as dt

import pytest
from playwright.async_api import expect

from tests.client.participants import answered, follow, repainted
from tests.support.card_page import button, card_of, field
from tests.support.contracts import FEEDBACK

pytestmark = pytest.mark.databases("sqlite")


async def answer(tab, name, data=None, *, until=bool, **context):
    await tab.act(name, data, uiContext=context)
    return await repainted(tab, until)


async def test_feedback_quotes_the_category_and_freezes_the_card_at_a_milestone(
    urls, tabs, examples_agent
):
    tab = await follow(tabs, urls["feedback"])
    agent = examples_agent
    await tab.sync(category="billing")
    await tab.act("submit", {"rating": 4.5, "comments": "Clear"})
    assert (await repainted(tab))["notice"] == "Thank you for the 4.5. Filed under “billing”."

    await answer(tab, "submit", {})
    await answer(tab, "submit", {"rating": 2}, until=lambda props: "Round 2" in props["title"])

    [frozen] = await agent.epochs(tab.card)
    assert [row["rating"] for row in frozen["props"]["received"]] == [4.5, None, 2]
    assert len((await answer(tab, "submit", {"rating": 5}))["received"]) == 1
    contract = (await agent.get(f"/api/v1/sessions/{tab.card.id}/"))["contract"]
    assert FEEDBACK.items() <= contract.items()


async def test_each_decided_expense_is_frozen_and_the_next_one_follows(urls, tabs):
    tab = await follow(tabs, urls["expense"])

    approved = await answer(tab, "approve")
    assert (approved["status"], approved["total"]) == ("approved", 1011.65)
    assert (await repainted(tab))["status"] == "pending"
    rejected = await answer(tab, "reject", {"reason": "Missing receipt"})
    assert rejected["notice"] == "Sent back to Tomás Ferreira: missing receipt."
    await repainted(tab)
    await answer(tab, "approve")
    assert (await repainted(tab))["title"] == "Expense 2044: Customer workshop in Lisbon"


async def test_the_survey_counts_each_response(urls, tabs):
    tab = await follow(tabs, urls["survey"])
    answers = {"rating": 5, "recommend": 0, "workplace": "Remote", "wishes": ["Better docs"]}

    await answer(tab, "answer", answers)
    results = await answer(tab, "answer", answers)

    assert (results["responses"], results["average_rating"]) == (26, 3.96)
    assert results["most_wanted"][0] == {"topic": "Better docs", "votes": 15}


async def test_triage_changes_single_rows_and_refills_an_empty_inbox(urls, tabs):
    tab = await follow(tabs, urls["triage"], journal=True)

    def says(text):
        return lambda props: text in props.get("notice", "")

    assignment = {"ticket_id": "T-102", "team": "Mobile"}
    tickets = (await answer(tab, "assign", assignment, until=says("went to Mobile")))["tickets"]
    assert (len({row["subject"] for row in tickets}), tickets[1]["team"]) == (30, "Mobile")
    props = await answer(tab, "close", {"ticket_id": "T-102"}, until=says("29 to go"))
    assert props["tickets"] == [tickets[0], *tickets[2:]]
    assert "closed that already" in (await answered(tab, "assign", assignment))["message"]
    everything = {"ticket_ids": [row["id"] for row in tickets]}
    assert len((await answer(tab, "close_selected", everything))["tickets"]) == 30


async def test_search_takes_its_filter_from_the_context(urls, tabs):
    tab = await follow(tabs, urls["search"])

    found = await answer(tab, "search", {"query": " FILES "}, section="Data")
    assert [hit["title"] for hit in found["results"]] == ["JSON", "CSV files", "SQLite"]
    assert (await answer(tab, "search", {"query": "zebra"}))["results"] == []


async def test_the_dashboard_adds_up_for_the_chosen_region_and_period(urls, tabs):
    tab = await follow(tabs, urls["dashboard"])

    sales = await answer(tab, "refresh", region="Asia", period="6 weeks")

    weeks = sales["weekly_revenue"]
    assert (sales["title"], len(weeks)) == ("Sales: Asia, last 6 weeks", 6)
    assert sales["revenue"] == sum(week["online"] + week["retail"] for week in weeks)


async def test_a_deploy_streams_its_log_and_asks_before_production(urls, page):
    await page.goto(urls["deploy"])
    shown = card_of(page)
    await button(shown, "Deploy").click()
    await expect(shown.get_by_text("v2.14.2 is live on staging.")).to_be_visible()
    await expect(shown.get_by_role("log")).to_contain_text("All traffic is on v2.14.2")
    await expect(shown.get_by_role("progressbar")).to_have_attribute("aria-valuenow", "100")

    for verdict, outcome in ("Deny", "is unchanged."), ("Approve", "is live on production."):
        await shown.get_by_label("Production").check()
        await button(shown, "Deploy").click()
        await button(page, verdict).click()
        await expect(shown.get_by_text(outcome)).to_be_visible()


async def test_a_table_is_booked_once_and_is_free_again_when_cancelled(urls, tabs):
    tab = await follow(tabs, urls["booking"], journal=True)
    today = dt.datetime.now(dt.UTC).date()
    monday, friday = (str(today + dt.timedelta(day - today.weekday())) for day in (7, 11))
    wish = {"name": "Ada", "date": friday, "time": "19:00"}

    assert "Mondays" in (await answered(tab, "book", wish | {"date": monday}))["fields"]["date"]
    assert (
        "passed" in (await answered(tab, "book", wish | {"date": "2020-01-01"}))["fields"]["date"]
    )
    props = await answer(tab, "book", wish)
    [booked] = [row for row in props["reservations"] if row["date"] == friday]
    assert "taken" in (await answered(tab, "book", wish))["fields"]["time"]
    await answer(tab, "cancel", {"reservation_id": booked["id"]})
    assert (await answered(tab, "book", wish))["message"] == "Booked for Ada on Friday at 19:00."
    assert not {"notice", "error"} & props.keys()


async def test_one_guests_mistake_does_not_show_to_another(urls, page):
    tuesday = (today := dt.datetime.now(dt.UTC).date()) + dt.timedelta(15 - today.weekday())
    first, second = card_of(page), card_of(other := await page.context.new_page())
    for tab, shown, name in (page, first, "Ann"), (other, second, "Bob"):
        await tab.goto(urls["booking"])
        await field(shown, "Name").fill(name)
        await shown.get_by_label("Date").fill(str(tuesday))
        await shown.get_by_label("20:00").check()

    await button(first, "Book the table").click()
    await expect(second.get_by_text("Ann", exact=True)).to_be_visible()
    await button(second, "Book the table").press("Enter")

    await expect(second.get_by_text("20:00 is taken on that day")).to_be_visible()
    await expect(field(second, "Name")).to_have_value("Bob")
    await expect(first.get_by_text("Booked for Ann")).to_be_visible()
    await expect(field(first, "Name")).to_have_value("")
    await expect(first.get_by_text("is taken")).to_have_count(0)
    await expect(second.get_by_text("Booked for")).to_have_count(0)


async def test_settings_are_saved_unless_the_models_validator_objects(urls, tabs):
    tab = await follow(tabs, urls["settings"], journal=True)
    chat = {"kind": "chat", "channel": "#ops"}

    refused = await answered(tab, "save", {"budget": {"warn_at": 900}})
    saved = await answer(tab, "save", {"name": "Lab", "alerts": chat})

    assert "warning must come before" in refused["fields"]["budget"]
    assert saved["settings"]["alerts"] == chat


async def test_the_room_takes_no_meeting_that_overlaps_another(urls, tabs):
    tab = await follow(tabs, urls["rooms"])
    slot = {"start": "2131-03-04T09:00:00", "end": "2131-03-04T10:00:00"}

    booked = await answer(tab, "book", {"title": "Retro", **slot})
    await tab.act("reschedule", {"meeting_id": "Budget", **slot})
    later = {"meeting_id": "Budget", "start": slot["end"], "end": "2131-03-04T11:00:00"}
    moved = await answer(tab, "reschedule", later)

    assert booked["meetings"][-1]["title"] == "Retro"
    assert (moved["meetings"][-1]["title"], moved["meetings"][-1]["start"]) == (
        "Budget",
        slot["end"],
    )


async def test_a_stop_is_added_and_delivered(urls, tabs):
    tab = await follow(tabs, urls["deliveries"])

    added = await answer(tab, "add_stop", {"name": "Florist", "lat": 38.7, "lng": -9.1})
    delivered = await answer(tab, "deliver", {"stop_id": added["stops"][-1]["id"]})

    assert [delivered["stops"][-1][key] for key in ("name", "status")] == ["Florist", "delivered"]
