"""Rows that hold rows of their own kind are a tree, every level of which can be acted on."""

import pytest

from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.protocol.views import rows_of, summarize_view
from tests.e2e.card.schemas import TEXT, many, record
from tests.views.cards import has, view_of
from tests.views.test_actions import action_of, sources
from tests.views.test_guessed_values import ROWS, SECRET, form

LETTERS = {"id": "n2", "name": "Letters", "children": [{"id": "n3", "name": "1914"}]}
FOLDERS = {
    "folders": [{"id": "n1", "name": "Papers", "children": [LETTERS]}, {"id": "n4", "name": "Maps"}]
}
STAFF = {"staff": [{"id": "e2", "name": "Bo", "managerId": "e1"}, {"id": "e1", "name": "Al"}]}
MOVE = {"move": form("folderId", "newParentId")}


def test_every_level_is_a_row_and_a_choice():
    view = view_of(FOLDERS, MOVE)

    rows = rows_of(view["props"]["folders"], FOLDERS["folders"], FOLDERS)
    assert [row["name"] for row in rows] == ["Papers", "Letters", "1914", "Maps"]
    has(view["props"]["folders"], **{"as": "tree"}, children="children")
    assert sources(view["actions"]["move"]) == {"folderId": "row.id"}
    has(view["actions"]["move"]["fields"]["newParentId"], children="children", id="id")
    assert view_of(FOLDERS, MOVE, view=summarize_view(view, FOLDERS))["actions"] == view["actions"]


def test_one_object_can_be_the_top_of_a_tree():
    org = {"employeeId": "e1", "name": "Al", "reports": [{"employeeId": "e2", "name": "Bo"}]}

    action = action_of({"org": org}, "changeManager", form("employeeId", "newManagerId"))

    has(action["fields"]["newManagerId"], choices="props.org", children="reports")


@pytest.mark.parametrize(("intent", "shown_as"), [("Our org chart", "tree"), ("Staff", "table")])
def test_rows_that_name_their_parent_are_a_tree_if_one_is_asked_for(intent, shown_as):
    assert view_of(STAFF, intent=intent)["props"]["staff"]["as"] == shown_as


def test_rows_of_another_kind_make_no_tree():
    assert (
        "children" not in view_of({"families": [ROWS[0] | {"children": ROWS}]})["props"]["families"]
    )


def test_rows_with_a_secret_inside_make_no_tree():
    inner = record(id=SECRET, name=TEXT, children={})
    schemas = {"folders": many(record(id=TEXT, name=TEXT, children=many(inner)))}
    hint = {"props": {"folders": {"as": "tree", "children": "children"}}}

    assert "children" not in view_of(FOLDERS, schemas=schemas)["props"]["folders"]
    with pytest.raises(GguiError, match="secret"):
        view_of(FOLDERS, schemas=schemas, view=hint)
