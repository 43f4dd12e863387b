"""What a card holds is offered where an action asks for it, and old findings are not."""

import pytest

from tests.e2e.card.schemas import FLAG, TEXT, WHOLE, many, record
from tests.views.cards import has, view_of

DAYS = [
    {"date": "2031-03-04", "slots": ["09:00", "10:30"]},
    {"date": "2031-03-05", "slots": ["11:00", "15:30"]},
]
BOOK = record("date", "time", date=TEXT | {"format": "date"}, time=TEXT)
ZONES = [{"id": "z1", "name": "North", "on": True}, {"id": "z2", "name": "South", "on": False}]
SET_ZONE = record("zoneId", "on", zoneId=TEXT, on=FLAG)


def test_a_day_offers_its_own_times():
    view = view_of({"days": DAYS}, {"book": BOOK})["actions"]["book"]

    has(view, on="days", fields={"date": {"from": "row.date"}, "time": {"choices": "row.slots"}})


@pytest.mark.parametrize(("name", "key"), [("addSlot", "slots"), ("book", "bookedSlots")])
def test_times_that_are_not_on_offer_are_no_choices(name, key):
    days = [{"date": day["date"], key: day["slots"]} for day in DAYS]

    assert view_of({"days": days}, {name: BOOK})["actions"][name]["as"] == "form"


@pytest.mark.parametrize("column", ["number", "cabinNumber"])
@pytest.mark.parametrize(("key", "on"), [("cabin", "cabins"), ("cabins", None)])
def test_a_number_named_after_one_row_is_that_rows_number(column, key, on):
    cabins = [{column: 11, "type": "Twin"}, {column: 12, "type": "Suite"}]
    report = record(key, "fault", **{key: WHOLE}, fault=TEXT)

    has(view_of({"cabins": cabins}, {"reportFault": report})["actions"]["reportFault"], on=on)


@pytest.mark.parametrize("name", ["submitCount", "saveShelves"])
def test_entries_name_their_rows_by_the_column_that_is_called_after_the_list(name):
    shelves = [{"shelf": one, "sku": "M8", "expected": 4} for one in ("A-1", "A-2")]
    counts = record("counts", counts=many(record("shelf", "found", shelf=TEXT, found=WHOLE)))

    form = view_of({"shelves": shelves}, {name: counts})["actions"][name]["form"]

    assert form["properties"]["counts"]["default"] == [{"shelf": "A-1"}, {"shelf": "A-2"}]


@pytest.mark.parametrize(("name", "starts"), [("saveVisit", False), ("correctVisit", True)])
def test_a_new_record_does_not_start_from_the_last_one(name, starts):
    visit = record(date=TEXT, frames=WHOLE, healthy=FLAG)
    props = {"lastVisit": {"date": "2031-03-04", "frames": 5, "healthy": True}}

    assert ("initial" in str(view_of(props, {name: visit})["actions"])) == starts


@pytest.mark.parametrize(("more", "shown_as"), [([], "selection"), (["Ticket"], "form")])
def test_choices_that_no_row_has_are_asked_for_in_a_form(more, shown_as):
    documents = [{"name": "Passport", "note": "Valid"}, {"name": "Letter", "note": "Old"}]
    names = {"type": "array", "items": {"type": "string", "enum": ["Passport", "Letter", *more]}}
    request = {"type": "object", "properties": {"documents": names}, "required": ["documents"]}

    view = view_of({"documents": documents}, {"requestDocuments": request})

    assert view["actions"]["requestDocuments"]["as"] == shown_as


def test_a_switch_called_on_is_named_after_what_it_switches():
    action = view_of({"zones": ZONES}, {"setZone": SET_ZONE}, view={"props": {"zones": "table"}})

    assert action["actions"]["setZone"]["form"]["properties"]["on"]["title"] == "Zone"
