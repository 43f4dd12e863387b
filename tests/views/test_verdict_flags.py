"""A flag that is an action's whole point is never sent as `false` because it was overlooked."""

import pytest

from tests.e2e.card.schemas import TEXT, record
from tests.views.cards import view_of

FLAG = {"type": "boolean"}
PUPILS = [{"id": "p1", "name": "Al"}, {"id": "p2", "name": "Bo"}]
AS_TABLE = {"props": {"pupils": "table"}}
SKILL = {"enum": ["turns", "stops"]}
YES, UNANSWERED = {"enum": [True, False], "default": True}, {"enum": [True, False]}


def action_of(name, fields, pupils=PUPILS):
    view = view_of({"pupils": pupils}, {name: record(*fields, **fields)}, view=AS_TABLE)
    return view["actions"][name]


@pytest.mark.parametrize(
    ("name", "others", "flag", "control"),
    [
        ("tickSkill", {"pupilId": TEXT, "skill": SKILL}, "achieved", YES),
        ("markServed", {"pupilId": TEXT}, "served", YES),
        ("markAbsent", {"pupilId": TEXT}, "present", UNANSWERED),
        ("markPupil", {"pupilId": TEXT}, "passed", UNANSWERED),
        ("markPupil", {"pupilId": TEXT, "score": {"type": "number"}}, "copied", {}),
        ("recordMeal", {"pupilId": TEXT}, "served", UNANSWERED),
        ("decide", {"comment": TEXT}, "approved", UNANSWERED),
        ("signUp", {"email": TEXT}, "newsletter", {}),
    ],
)
def test_such_a_flag_is_a_choice(name, others, flag, control):
    action = action_of(name, others | {flag: FLAG})

    assert action.get("form", {"properties": {flag: FLAG}})["properties"][flag] == FLAG | control


def test_marking_a_row_does_not_start_from_its_lack_of_the_mark():
    pupils = [one | {"served": False} for one in PUPILS]

    action = action_of("markServed", {"pupilId": TEXT, "served": FLAG, "meal": TEXT}, pupils)

    assert "served" not in action["fields"]
    assert action["form"]["properties"]["served"] == FLAG | YES


def test_the_agents_default_stands():
    action = action_of("markServed", {"pupilId": TEXT, "served": FLAG | {"default": False}})

    assert "form" not in action
