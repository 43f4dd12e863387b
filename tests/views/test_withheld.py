"""What is secret, or what the agent hides, is not drawn by a view that is guessed from shapes."""

import pytest

from tests.e2e.card.schemas import TEXT, many, record
from tests.terminal.test_views import drawn
from tests.views.cards import view_of

DAYS = ["Mon", "Tue", "Wed"]
IN_ORDER, BY_DAY = ["x", "y", "z"], dict.fromkeys(DAYS, "x")
AS_OBJECTS = [{"day": day, "code": "x"} for day in DAYS]


def staff_view(codes, hint=None, **specs):
    props = {"days": DAYS, "staff": [{"name": name, "codes": codes} for name in ("Al", "Bo")]}
    return view_of(props, view={"props": {"staff": hint}}, **specs)["props"]["staff"]["as"]


@pytest.mark.parametrize("codes", [IN_ORDER, BY_DAY, AS_OBJECTS])
@pytest.mark.parametrize("hint", [{"fields": {"codes": "hidden"}}, {"show": ["name"]}])
def test_a_hidden_field_gives_no_grid_its_cells(codes, hint):
    assert staff_view(codes) == "grid"
    assert staff_view(codes, hint) != "grid"


def test_secrets_are_no_cells():
    staff = many(record(name=TEXT, codes=many(TEXT | {"format": "password"})))

    assert staff_view(IN_ORDER, schemas={"staff": staff}) != "grid"
    assert staff_view(IN_ORDER, {"fields": {"codes": {"item": "secret"}}}) != "grid"


def test_a_hidden_field_names_no_columns():
    assert staff_view(AS_OBJECTS, {"fields": {"codes": {"fields": {"day": "hidden"}}}}) != "grid"


@pytest.mark.parametrize(
    "hint",
    [{"fields": {"pay": "secret"}}, {"fields": {"pay": "hidden"}}, {"show": ["days", "sold"]}],
)
def test_a_chart_of_an_objects_lists_leaves_out_such_a_list(hint):
    props = {"week": {"days": DAYS, "sold": [1, 2, 3], "pay": [777, 777, 777]}}

    assert "777" in drawn(props)
    assert "777" not in drawn(props, view_of(props, view={"props": {"week": hint}}))


def test_an_object_that_is_asked_for_as_a_chart_keeps_its_masks():
    props = {
        "week": {"labels": DAYS, "pin": "777", "datasets": [{"label": "A", "data": [1, 2, 3]}]}
    }
    hint = {"as": "chart", "fields": {"pin": "secret"}}

    assert "777" not in drawn(props, view_of(props, view={"props": {"week": hint}}))


def test_a_hidden_passage_starts_no_text_of_another_name():
    props = {"drafts": [{"id": one, "name": one, "body": "Some words. " * 9} for one in "abcde"]}

    def fields(hint):
        use = {"use": record("id", "text", id=TEXT, text=TEXT)}
        return view_of(props, use, view={"props": {"drafts": hint}})["actions"]["use"]["fields"]

    assert fields(None)["text"] == {"initial": "row.body"}
    assert "text" not in fields({"fields": {"body": "hidden"}})


@pytest.mark.parametrize(
    ("key", "keyword", "name", "fields"),
    [
        ("grade", "x-tap", "setGrade", {"grade": {"enum": ["A", "B"]}}),
        ("swim", "x-cells", "toggle", {"skill": {"enum": ["swim", "dive"]}}),
    ],
)
def test_no_control_on_a_row_shows_a_secret_that_the_row_holds(key, keyword, name, fields):
    rows = [{"id": one, "name": one, "grade": "A", "swim": True, "dive": False} for one in "abcde"]

    def action(masks):
        hint = {"props": {"pupils": {"as": "table", "fields": masks}}}
        form = record("id", *fields, id=TEXT, **fields)
        return str(view_of({"pupils": rows}, {name: form}, view=hint)["actions"])

    assert keyword in action({})
    assert keyword not in action({key: "secret"})
