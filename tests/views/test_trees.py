"""Rows that hold rows of their own kind are a tree, every level of which can be acted on."""

import pytest

from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.protocol.views import keeps_view, rows_of, summarize_view
from tests.e2e.card.schemas import TEXT, many, record
from tests.views.cards import has, view_of
from tests.views.test_actions import action_of, sources
from tests.views.test_guessed_values import ROWS, SECRET, form

LETTERS = {"id": "n2", "name": "Letters", "children": [{"id": "n3", "name": "1914"}]}
FOLDERS = {
    "folders": [{"id": "n1", "name": "Papers", "children": [LETTERS]}, {"id": "n4", "name": "Maps"}]
}
STAFF = {"staff": [{"id": "e2", "name": "Bo", "managerId": "e1"}, {"id": "e1", "name": "Al"}]}
ANCESTORS = [
    {"id": "p2", "name": "Bo", "fatherId": "p4"},
    {"id": "p1", "name": "Al", "fatherId": "p2", "motherId": "p3"},
    {"id": "p3", "name": "Cy"},
    {"id": "p4", "name": "Di"},
]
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


@pytest.mark.parametrize(
    ("key", "inner", "more", "shown_as"),
    [
        ("students", "subjects", {}, "list"),
        ("todos", "subtasks", {"done": False}, "checklist"),
        ("comments", "replies", {"author": "Al", "text": "Hi"}, "chat"),
    ],
)
def test_inner_rows_alone_do_not_make_a_tree(key, inner, more, shown_as):
    rows = [row | more for row in ROWS]

    assert view_of({key: [rows[0] | {inner: rows}]})["props"][key]["as"] == shown_as


def test_a_count_of_reports_is_not_taken_for_a_parent():
    staff = [{"id": 1, "name": "Al", "directReports": 2}, {"id": 2, "name": "Bo", "managerId": 1}]

    view = view_of({"staff": staff}, intent="Org chart")["props"]["staff"]

    assert (view["parent"], view["fields"]["directReports"]["as"]) == ("managerId", "number")


def test_a_tree_with_no_branches_yet_can_be_sent_back():
    props = {"folders": [ROWS[0] | {"children": []}]}
    view = view_of(props, view={"props": {"folders": {"as": "tree", "children": "children"}}})

    assert view_of(props, view=summarize_view(view, props))["props"] == view["props"]


def test_a_repaint_that_adds_a_field_deep_down_gets_a_new_view():
    deep = LETTERS | {"children": [{"id": "n3", "name": "1914", "price": 5}]}
    after = {"folders": [FOLDERS["folders"][0] | {"children": [deep]}, FOLDERS["folders"][1]]}

    assert not keeps_view(view_of(FOLDERS), FOLDERS, after)


@pytest.mark.parametrize(("key", "above"), [("path", "parent"), ("name", "manager")])
def test_rows_without_ids_name_their_parent_by_another_field(key, above):
    props = {"nodes": [{key: "a", "size": 2}, {key: "b", above: "a", "size": 1}]}

    guessed = view_of(props, intent="The hierarchy")
    hinted = view_of(props, view={"props": {"nodes": {"as": "tree", "parent": above}}})

    for view in (guessed, hinted):
        has(view["props"]["nodes"], **{"as": "tree"}, id=key, parent=above)


@pytest.mark.parametrize(
    ("name", "key", "shown_as"),
    [("backup", "path", "tree"), ("outline", "id", "tree"), ("parents", "id", "list")],
)
def test_the_last_level_may_have_fields_of_its_own(name, key, shown_as):
    leaf = {key: "a/b", "name": "B", "size": 3}

    view = view_of({name: [{key: "a", "name": "A", "children": [leaf]}]})["props"][name]

    assert view["as"] == shown_as
    assert ("size" in view["fields"]) == (shown_as == "tree")


def test_ancestors_branch_from_one_person_unless_siblings_share_them():
    sibling = ANCESTORS[1] | {"id": "p5", "name": "Ed"}

    alone, both = (view_of({"ancestors": ANCESTORS + more})["props"] for more in ([], [sibling]))

    has(alone["ancestors"], **{"as": "tree"}, branches=["fatherId", "motherId"])
    has(both["ancestors"], **{"as": "table"})
    with pytest.raises(GguiError, match="branches"):
        view_of({"kin": ANCESTORS}, view={"props": {"kin": {"as": "tree", "branches": ["aunt"]}}})


def test_rows_that_name_a_parent_are_a_tree_unless_there_is_much_to_compare():
    rows = [{"id": "a", "name": "Mains"}, {"id": "b", "name": "Shed", "parentId": "a"}]
    wide = [row | {f"check{n}": "Done by Al" for n in range(6)} for row in rows]
    views = view_of({"circuits": rows, "boards": wide})["props"]

    assert (views["circuits"]["as"], views["boards"]["as"]) == ("tree", "table")
