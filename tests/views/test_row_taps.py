"""Which of a row's actions one tap sends, and where a button goes that is no part of a form."""

import pytest

from tests.views.cards import view_of

TEXT, FLAG = {"type": "string"}, {"type": "boolean"}
RESULT = {"enum": ["pass", "fail"]}
RANGE = {"type": "integer", "minimum": 1, "maximum": 3}
SKILL = {"enum": ["Side slip", "hockey_stop"]}
PUPILS = [
    {"id": name, "name": name, "age": 8, "result": None, "sideSlip": on, "hockeyStop": not on}
    for name, on in [("Al", True), ("Bo", False)]
]


def form(optional=None, **needed):
    return {"type": "object", "properties": needed | (optional or {}), "required": [*needed]}


def keywords(name, keyword, schema, hint=None, **entry):
    view = {"props": {"pupils": "table"}, "actions": {name: hint or {}}}
    action = view_of({"pupils": PUPILS}, {name: {"schema": schema} | entry}, view=view)
    fields = action["actions"][name].get("form", {}).get("properties", {})
    return next((field[keyword] for field in fields.values() if keyword in field), None)


@pytest.mark.parametrize(
    ("name", "fields", "optional", "column"),
    [
        ("record", {"result": RESULT}, {}, "result"),
        ("change", {"newResult": RESULT}, {"note": TEXT}, "result"),
        ("rate", {"rating": RANGE}, {}, "rating"),
        ("extend", {"months": RANGE}, {}, None),
        ("record", {"result": RESULT}, {"notify": FLAG | {"default": True}}, None),
        ("record", {"result": RESULT, "by": TEXT}, {}, None),
        ("record", {"result": {"enum": [*"abcdef"]}}, {}, None),
        ("raiseTicket", {"priority": {"enum": ["P1", "P2"]}}, {"details": TEXT}, None),
        ("markAbsent", {"reason": {"enum": ["ill", "away"]}}, {}, None),
        ("reject", {"result": RESULT}, {}, None),
        ("reboot", {"mode": {"enum": ["soft", "hard"]}}, {}, None),
    ],
)
def test_a_lone_short_choice_is_tapped_on_its_row(name, fields, optional, column):
    assert keywords(name, "x-tap", form(optional, pupilId=TEXT, **fields)) == column


def test_an_agent_can_keep_the_form():
    schema = form(pupilId=TEXT, result=RESULT)

    assert not keywords("record", "x-tap", schema, confirm=True)
    assert not keywords("record", "x-tap", schema, {"fields": {"result": "ask"}})


@pytest.mark.parametrize(
    ("name", "fields", "way"),
    [
        ("setSkill", {"value": FLAG}, {"flag": "value"}),
        ("toggleSkill", {}, {}),
        ("tickSkill", {}, {"once": True}),
        ("markMissed", {"done": FLAG}, None),
        ("teach", {"notifyParent": FLAG}, None),
        ("teach", {}, None),
    ],
)
def test_cells_are_ticked_only_by_an_action_that_sets_them(name, fields, way):
    cells = keywords(name, "x-cells", form(pupilId=TEXT, skill=SKILL, **fields))

    columns = {"columns": {"sideSlip": "Side slip", "hockeyStop": "hockey_stop"}}
    assert cells == (None if way is None else columns | way)


@pytest.mark.parametrize("name", ["recalculate", "scaleRecipe", "runSimulation", "update_total"])
def test_working_figures_out_again_is_a_refresh(name):
    actions = {name: {"type": "null"}, "save": form(name=TEXT)}

    assert view_of({}, actions)["actions"][name]["as"] == "refresh"


def test_a_form_for_one_part_does_not_lend_its_fields_to_the_last_step():
    bare, fields = {"type": "null"}, form(price=TEXT)

    assert view_of({}, {"submitBid": bare, "amendBid": fields})["actions"]["amendBid"] == {
        "as": "button"
    }
    assert view_of({}, {"addLine": fields, "finish": bare})["actions"]["addLine"]["form"]["x-apart"]


def test_such_a_form_is_kept_apart_when_the_agent_opens_it():
    actions = {"addLine": form(price=TEXT), "finish": {"type": "null"}}

    view = view_of({}, actions, view={"actions": {"addLine": "form"}})

    assert view["actions"]["addLine"]["form"]["x-apart"]


def test_a_choice_that_refers_to_a_definition_is_tapped_too():
    fields = {"stationId": {"type": "string"}, "take": {"$ref": "#/$defs/Take"}}
    definitions = {"Take": {"enum": ["none", "full"]}}
    schema = {"type": "object", "properties": fields, "required": [*fields], "$defs": definitions}

    view = view_of({"stations": [{"id": "s1", "take": "none"}]}, {"recordTake": schema})

    assert view["actions"]["recordTake"]["form"]["properties"]["take"]["x-tap"] == "take"
