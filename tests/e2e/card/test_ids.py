"""Nobody types an id: row buttons, checkboxes, choices, and ids taken from the props."""

from datetime import UTC, datetime

import pytest
from playwright.async_api import expect

from tests.e2e.card.schemas import FLAG, TEXT, TICKETS, WHOLE, many, record, tickets
from tests.views.test_groups import AISLES
from tests.views.test_guessed_values import form
from tests.views.test_held_values import KITCHEN

INBOX = {"tickets": (TICKETS, tickets(range(15)))}
NAMED = many(record(id=WHOLE, name=TEXT))
PEOPLE = {"people": (NAMED, [{"id": 0, "name": "Al"}, {"id": 7, "name": "Bo"}])}
FOLDERS = {"folders": (NAMED, [{"id": 1, "name": "Later"}])}


async def test_an_action_that_takes_a_rows_id_is_a_button_with_a_status_on_each_row(show):
    shown = await show(props=INBOX, actions={"close": record("id", id=WHOLE)})

    await shown.button("Close: Ticket 0.").dblclick()

    await expect(shown.row("Ticket 0.")).to_contain_text("Saved, but no agent is listening")
    await shown.button("Close: Ticket 1.").click()
    await expect(shown.row("Ticket 1.")).to_contain_text("Saved")
    await expect(shown.row("Ticket 2.").get_by_role("status")).to_be_empty()
    events = await shown.agent.consume(shown.card)
    assert [event["actionData"] for event in events] == [{"id": 0}, {"id": 1}]
    await expect(shown.row("Ticket 0.")).to_contain_text("Picked up by the agent")


async def test_a_row_opens_a_form_for_the_rest_and_other_ids_are_chosen_by_name(show, page):
    users = (many(record(id=TEXT, name=TEXT)), [{"id": f"u{n}", "name": n} for n in ("Al", "Bo")])
    assign = record("ticket_id", "userId", ticket_id=TEXT, userId=TEXT, note=TEXT)
    shown = await show(props=INBOX | {"users": users}, actions={"assign": assign})

    await shown.button("Assign: Ticket 3.").press("Enter")
    await expect(shown.field("Al", "radio")).to_be_focused()
    await page.keyboard.press("ArrowRight")
    await page.keyboard.press("Enter")

    await shown.expect_sent("assign", {"ticket_id": "3", "userId": "uBo"})
    await expect(shown.button("Assign: Ticket 3.")).to_be_focused()


async def test_a_list_of_ids_is_the_checked_rows_across_pages(show):
    shown = await show(props=INBOX, actions={"archive": record(ticketIds=many(WHOLE))})
    await expect(shown.button("Archive")).to_be_disabled()

    for name in ("Select Ticket 2.", "Select Ticket 4."):
        await shown.field(name, "checkbox").check()
    await shown.button("Next page").click()
    await shown.field("Select this page", "checkbox").check()
    await shown.amend(tickets=tickets(n for n in range(15) if n != 4))
    await expect(shown.get_by_text("6 selected")).to_be_visible()
    await shown.button("Archive").click()

    await shown.expect_sent("archive", {"ticketIds": [2, 10, 11, 12, 13, 14]})
    await expect(shown.get_by_text("0 selected")).to_be_visible()


async def test_an_id_among_the_props_is_filled_in_but_never_for_another_thing(show):
    shown = await show(
        props={"expense": (record(id=TEXT, what=TEXT), {"id": "e7", "what": "Taxi"})},
        actions={
            "forward": record("expenseId", "managerId", expenseId=TEXT, managerId=TEXT),
            "approve": record("expenseId", expenseId=TEXT),
        },
    )

    await shown.button("Approve").click()
    await shown.expect_sent("approve", {"expenseId": "e7"})
    await shown.field("Manager ID").fill("m1")
    await shown.button("Forward").click()
    await shown.expect_sent("forward", {"expenseId": "e7", "managerId": "m1"})


async def test_adding_to_a_table_is_a_form_and_an_empty_table_asks_for_no_id(show):
    shown = await show(
        props={"items": (many(record(id=TEXT, text=TEXT)), [])},
        actions={
            "add": record("item", item=TEXT),
            "remove": TEXT | {"description": "An item's id"},
        },
    )
    await expect(shown.get_by_role("textbox")).to_have_count(1)

    await shown.amend(items=[{"id": "i1", "text": "Milk"}])
    await shown.button("Remove: Milk").click()

    await shown.expect_sent("remove", "i1")
    await expect(shown.field("Item")).to_be_visible()


async def test_an_id_that_names_no_table_is_chosen_by_name_or_else_typed(show):
    assign = record("assignee_id", "ticket_id", assignee_id=WHOLE, ticket_id=WHOLE)
    shown = await show(props=INBOX | FOLDERS | PEOPLE, actions={"assign": assign})

    await shown.button("Assign: Ticket 3.").press("Enter")
    await shown.field("Assignee", "radiogroup").get_by_label("Al").press("Space")
    await shown.button("Assign").press("Enter")
    await shown.expect_sent("assign", {"ticket_id": 3, "assignee_id": 0})
    await expect(shown.button("Assign")).to_have_count(0)

    await shown.button("Assign: Ticket 4.").press("Enter")
    await shown.field("Other…", "radio").press("Space")
    await shown.field("Assignee ID").press("Enter")
    await expect(shown.field("Assignee ID")).to_have_attribute("aria-invalid", "true")
    await shown.field("Assignee ID").press_sequentially("70\n")
    await shown.expect_sent("assign", {"ticket_id": 4, "assignee_id": 70})


async def test_suggested_ids_keep_their_type_in_a_list_and_outlast_their_row(show):
    create = record(ownerId=TEXT, reviewerIds=many(WHOLE), destinationId=WHOLE)
    shown = await show(props=FOLDERS | PEOPLE, actions={"create": create})
    await expect(shown.field("Destination", "radiogroup")).to_contain_text("Later")

    await shown.field("Owner", "radiogroup").get_by_label("Bo").press("Space")
    await shown.button("Add reviewer").press("Enter")
    await shown.field("Reviewer 1", "radiogroup").get_by_label("Al").press("Space")
    await shown.amend(people=[{"id": 0, "name": "Al"}])
    await expect(shown.field("Owner ID")).to_have_value("7")
    await shown.button("Create").press("Enter")

    await shown.expect_sent("create", {"ownerId": "7", "reviewerIds": [0]})


@pytest.mark.parametrize(
    ("props", "name", "schema"),
    [
        (INBOX, "owner", WHOLE),
        (INBOX | PEOPLE, "project", WHOLE),
        (PEOPLE, "owner", TEXT | {"format": "uuid"}),
        (FOLDERS | {"labels": FOLDERS["folders"]}, "target", WHOLE),
    ],
    ids=["no people", "claimed or people", "ids do not fit", "two tables"],
)
async def test_an_id_is_typed_where_a_guess_would_mislead(show, props, name, schema):
    shown = await show(props=props, actions={"create_ticket": record(**{f"{name}_id": schema})})

    await expect(shown.field(f"{name.capitalize()} ID")).to_be_visible()
    await expect(shown.get_by_text("Other…")).to_have_count(0)


async def test_a_rows_buttons_stay_in_sight_in_a_table_that_scrolls(show):
    row = {"id": 1, "name": "Wide"} | {f"measure{n}": "Considerable" for n in range(12)}
    shown = await show(props={"rows": ({}, [row])}, actions={"pick": record("id", id=WHOLE)})

    await expect(shown.button("Pick: Wide")).to_be_in_viewport(ratio=0.9)
    await expect(shown.button("Measure11")).not_to_be_in_viewport()


async def test_buttons_go_below_their_row_sooner_than_push_a_column_out_of_sight(show, page):
    await page.set_viewport_size({"width": 900, "height": 700})
    row = {"id": 1, "name": "Wide"} | {f"measure{n}": "Considerable" for n in range(6)}
    actions = dict.fromkeys(("acknowledge", "escalate"), record("id", id=WHOLE))
    shown = await show(props={"rows": ({}, [row])}, actions=actions)

    await expect(shown.button("Measure 5")).to_be_in_viewport(ratio=1)
    await expect(shown.button("Escalate: Wide")).to_be_in_viewport(ratio=0.9)
    await shown.button("Escalate: Wide").press("Enter")
    await shown.expect_sent("escalate", {"id": 1})


async def test_rows_that_one_action_names_are_not_sent_as_another_kind_of_id(show):
    actions = {"move": record(project_id=WHOLE), "close": record(ticket_id=WHOLE)}
    shown = await show(props=INBOX, actions=actions)

    await expect(shown.field("Project ID")).to_be_visible()
    await expect(shown.row("Ticket 0.").get_by_role("button")).to_have_text(["Close"])


async def test_each_row_gets_an_answer_under_its_name_and_one_can_be_left_out(show):
    score = record("personId", "score", personId=WHOLE, score=WHOLE)
    shown = await show(props=PEOPLE, actions={"save": record("scores", scores=many(score))})

    await shown.button("Remove score 1").click()
    await expect(shown.get_by_text("Al", exact=True)).to_be_hidden()
    await expect(shown.get_by_text("Bo", exact=True)).to_be_visible()
    await shown.field("Score").fill("3")
    await shown.button("Save").click()

    await shown.expect_sent("save", {"scores": [{"personId": 7, "score": 3}]})


async def test_rows_are_put_in_order_by_dragging_and_by_keyboard(show, page):
    people = [{"id": at, "name": name} for at, name in enumerate(["Al", "Bo", "Cy", "Di"])]
    rank = record("ids", ids=many(WHOLE) | {"maxItems": 3})
    shown = await show(props={"people": (NAMED, people)}, actions={"rank": rank})
    items = shown.get_by_role("listitem").locator("bdi")

    await shown.button("Move Di up").focus()
    for _ in range(3):
        await page.keyboard.press("ArrowUp")
    await expect(items).to_have_text(["Di", "Al", "Bo", "Cy"])
    await items.nth(1).hover()
    await page.mouse.down()
    last = await items.last.bounding_box()
    await page.mouse.move(last["x"] + 20, last["y"] + last["height"], steps=8)
    await expect(shown.get_by_role("list").locator("bdi")).to_have_text(["Di", "Bo", "Cy", "Al"])
    await page.mouse.up()
    await shown.button("Rank").press("Enter")

    await shown.expect_sent("rank", {"ids": [3, 1, 2]})


async def test_an_order_names_no_row_that_has_gone(show):
    people = [{"id": at, "name": name} for at, name in enumerate(["Al", "Bo", "Cy"])]
    rank = record("ids", ids=many(WHOLE))
    shown = await show(props={"people": (NAMED, people)}, actions={"rank": rank})

    await shown.button("Move Bo up").click()
    await shown.amend(people=people[:2])
    await expect(shown.get_by_role("listitem")).to_have_count(2)
    await shown.button("Rank").press("Enter")

    await shown.expect_sent("rank", {"ids": [1, 0]})


async def test_rows_in_groups_are_ticked_under_their_headings(show):
    tick = form("aisleId", "itemId", bought=FLAG)
    shown = await show(props={"aisles": ({}, AISLES["aisles"])}, actions={"tick": tick})

    await expect(shown.get_by_role("heading", name="Fruit")).to_be_visible()
    await shown.get_by_role("list", name="Fruit").get_by_label("Fig").press("Space")

    await shown.expect_sent("tick", {"aisleId": "a1", "itemId": "i1", "bought": True})
    await expect(shown.get_by_label("Fig")).to_be_checked()


async def test_keys_inside_rows_and_in_one_object_are_picked(show):
    props = {"tickets": ({}, KITCHEN["tickets"]), "next": ({}, {"job_no": "J-55"})}
    shown = await show(props=props, actions={"swap": form("dishId"), "assign": form("job_no")})

    await shown.field("Soup", "radio").press("Space")
    await shown.button("Swap").press("Enter")
    await shown.expect_sent("swap", {"dishId": "d1"})

    await shown.button("Assign…").press("Enter")
    await expect(shown.field("J-55", "radio")).not_to_be_checked()


async def test_a_taken_seat_has_no_button_and_cannot_be_selected(show):
    seats = [{"id": name, "name": name, "status": name} for name in ("Free", "Sold_out")]
    actions = {"hold": form("seatId"), "book": form(seatIds=many(TEXT))}
    shown = await show(props={"seats": ({}, seats)}, actions=actions)

    await expect(shown.button("Hold: Free")).to_be_visible()
    await expect(shown.button("Hold: Sold_out")).to_have_count(0)
    await expect(shown.field("Select Sold_out", "checkbox")).to_be_disabled()
    await shown.button("Select all 1").press("Enter")
    await shown.button("Book").press("Enter")
    await shown.expect_sent("book", {"seatIds": ["Free"]})


async def test_nobody_types_the_present_time(show):
    before = datetime.now(UTC).replace(second=0, microsecond=0)
    shown = await show(actions={"stop": form(stoppedAt=TEXT | {"format": "date-time"})})

    await shown.button("Now").press("Enter")
    await shown.button("Stop").press("Enter")

    [event] = await shown.agent.consume(shown.card)
    assert before <= datetime.fromisoformat(event["actionData"]["stoppedAt"]) <= datetime.now(UTC)


async def test_an_event_with_no_words_is_not_named_by_its_id(show):
    slots = [{"id": "s210", "start": "2131-03-06T09:00Z", "end": "2131-03-06T10:00Z"}]
    shown = await show(props={"slots": ({}, slots)})

    await expect(shown.get_by_role("button", name="Slot,")).to_be_visible()
    await expect(shown.get_by_text("s210")).to_have_count(0)


async def test_suggestions_are_ticked_and_a_place_counts_from_its_minimum(show):
    create = record(reviewerIds=many(WHOLE), optionIndex=WHOLE | {"minimum": 1})
    props = PEOPLE | {"options": (many(TEXT), ["Ebb", "Flow"])}
    shown = await show(props=props, actions={"create": create})

    for name in ("Al", "Bo", "Al"):
        await shown.field(name, "checkbox").press("Space")
    await shown.field("Ebb", "radio").press("Space")
    await shown.button("Create").press("Enter")

    await shown.expect_sent("create", {"reviewerIds": [7], "optionIndex": 1})


async def test_optional_rows_can_be_left_out_and_stay_checked_once_sent(show):
    extras = (NAMED, [{"id": 1, "name": "Wipers"}, {"id": 2, "name": "Wax"}])
    shown = await show(props={"extras": extras}, actions={"approve": form(extraIds=many(WHOLE))})

    await shown.button("Approve").press("Enter")
    await shown.expect_sent("approve", {"extraIds": []})
    await shown.field("Select Wax", "checkbox").check()
    await shown.button("Approve").press("Enter")

    await shown.expect_sent("approve", {"extraIds": [2]})
    await expect(shown.field("Select Wax", "checkbox")).to_be_checked()


async def test_the_cells_of_a_grid_are_selected_in_place(show):
    wells = [
        {"id": f"{row}{at}", "row": row, "column": at, "colonies": 7}
        for row in "AB"
        for at in (1, 2, 3)
    ]
    shown = await show(props={"wells": ({}, wells)}, actions={"flag": form(wellIds=many(TEXT))})

    await shown.field("Select B, 2, 7", "checkbox").check()
    await shown.button("Flag").press("Enter")

    await shown.expect_sent("flag", {"wellIds": ["B2"]})
