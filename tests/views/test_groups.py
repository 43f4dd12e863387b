"""Rows inside groups are ticked and acted on where they stand, under their groups' headings."""

import pytest

from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.protocol.views import make_view, summarize_view
from tests.e2e.card.schemas import FLAG, TEXT, many, record
from tests.views.cards import contract_of, has, view_of
from tests.views.test_actions import action_of, sources
from tests.views.test_guessed_values import ROWS, SECRET, form

AISLES = {
    "aisles": [
        {"id": "a1", "name": "Fruit", "items": [{"id": "i1", "name": "Fig", "bought": False}]},
        {"id": "a2", "name": "Dairy", "items": [{"id": "i2", "name": "Milk", "bought": True}]},
    ]
}
TICK = {"tick": form("itemId", bought=FLAG)}


def test_rows_in_groups_are_ticked_where_they_stand_and_name_their_group():
    view = view_of(AISLES, {"tick": form("aisleId", "itemId", bought=FLAG)})

    has(view["props"]["aisles"], **{"as": "checklist"}, within="items", group="$parent.name")
    assert sources(view["actions"]["tick"]) == {
        "itemId": "row.id",
        "aisleId": "row.$parent.id",
        "bought": "row.bought",
    }


def test_the_group_that_a_row_moves_to_is_asked_for():
    assert sources(action_of(AISLES, "moveItem", form("itemId", "aisleId"))) == {"itemId": "row.id"}


@pytest.mark.parametrize(
    ("actions", "hint"),
    [
        ({"close": form("aisleId")}, {}),
        ({"refund": form("id", "name")}, {}),
        ({"cancel": form("id"), "drop": form("itemId")}, {}),
        ({"reorder": form(aisleIds=many(TEXT)), "drop": form("itemId")}, {}),
        ({"drop": form("itemId")}, {"aisles": {"as": "list", "fields": ["name", "items"]}}),
    ],
)
def test_groups_stay_the_rows_if_the_actions_or_the_view_are_about_them(actions, hint):
    assert "within" not in view_of(AISLES, actions, view={"props": hint})["props"]["aisles"]


def test_only_an_id_is_taken_from_the_group_unasked():
    props = {"threads": [{"id": "t1", "topic": "Spam", "posts": ROWS}]}

    action = action_of(props, "deletePost", form("postId", "topic"))

    assert sources(action) == {"postId": "row.id"}


def test_a_groups_secret_is_neither_a_heading_nor_a_starting_value():
    props = {"aisles": [{"aisleId": "hunter", "name": "A", "items": ROWS}]}
    schemas = {"aisles": many(record(aisleId=SECRET, name=TEXT, items={}))}
    view = {"props": {"aisles": {"within": "items", "group": "$parent.aisleId"}}}

    action = action_of(props, "editItem", form("itemId", "aisleId"), schemas=schemas)

    assert "initial" not in action["fields"].get("aisleId", {})
    with pytest.raises(GguiError, match="no secret"):
        view_of(props, view=view, schemas=schemas)


@pytest.mark.parametrize("hint", ["checklist", {"title": "name"}, {"fields": ["name", "items"]}])
def test_its_summary_can_be_sent_back(hint):
    actions = {"removeItem": form("aisleId", "itemId")}
    view = view_of(AISLES, actions, view={"props": {"aisles": hint}})

    again = view_of(AISLES, actions, view=summarize_view(view, AISLES))

    assert again["actions"] == view["actions"]


@pytest.mark.parametrize("hints", [{}, {"aisles": "checklist"}])
def test_groups_that_are_emptied_keep_their_view(hints):
    emptied = {"aisles": [aisle | {"items": []} for aisle in AISLES["aisles"]]}
    before = view_of(AISLES, TICK, view={"props": hints})

    view = make_view(
        intent="",
        contract=contract_of(emptied, TICK),
        props=emptied,
        hints={"props": {key: {"as": name} for key, name in hints.items()}},
        previous=before,
    ).view

    has(view["props"]["aisles"], **{"as": "checklist"}, within="items", done="bought")


def test_a_channel_is_shown_by_itself_sooner_than_lost_among_the_groups():
    streams = {"itemUpdated": {"schema": form("id", bought=FLAG)}}

    assert "into" not in view_of(AISLES, TICK, streams=streams)["streams"]["itemUpdated"]


@pytest.mark.parametrize(("count", "expected"), [(3, "list"), (12, "table")])
def test_a_few_rows_show_their_own_wide_lists_open(count, expected):
    items = [{"sku": "A1", "name": "Salt", "onHand": 4, "minimum": 20}]
    supplier = {"name": "Orgill", "total": 780, "leadDays": 3, "terms": "Net 30", "items": items}

    assert view_of({"suppliers": [supplier] * count})["props"]["suppliers"]["as"] == expected
