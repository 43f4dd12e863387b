"""An action leaves out the rows to which it plainly does not apply."""

import pytest

from ggui_sessions.protocol.errors import GguiError
from tests.e2e.card.schemas import TEXT, many
from tests.views.cards import view_of
from tests.views.test_actions import action_of
from tests.views.test_guessed_values import ROWS, form

SEATS = {"seats": [row | {"available": True} for row in ROWS]}
CLAIMS = {"claims": [row | {"status": "open"} for row in ROWS]}
OVER = ["canceled", "cancelled", "done", "finished", "complete", "completed"]


@pytest.mark.parametrize(
    ("props", "name", "unless"),
    [
        (SEATS, "bookSeat", {"available": [False]}),
        (SEATS, "sell", {"available": [False]}),
        (SEATS, "report", None),
        (SEATS, "assign", {"available": [False]}),
        ({"forms": [row | {"filed": True} for row in ROWS]}, "markFiled", {"filed": [True]}),
        ({"notes": [row | {"dismissed": True} for row in ROWS]}, "dismiss", {"dismissed": [True]}),
        (CLAIMS, "approve", {"status": ["approved"]}),
        (CLAIMS, "cancelClaim", {"status": OVER}),
        (CLAIMS, "pause", {"status": [*OVER, "paused"]}),
        (CLAIMS, "reopenClaim", {"status": ["active", "open", "running"]}),
        ({"plans": [row | {"status": "active", "paused": True} for row in ROWS]}, "resume", None),
        (CLAIMS, "stopReminders", None),
        (CLAIMS, "approveAppeal", None),
        (CLAIMS, "select", None),
        (CLAIMS, "markClaimAsPaid", {"status": ["paid"]}),
        (CLAIMS, "give", {"status": ["given"]}),
        (CLAIMS, "confirm", {"status": ["confirmed"]}),
        (CLAIMS, "checkIn", {"status": ["in", "checked in"]}),
        (CLAIMS, "reserve", None),
        ({"lots": [row | {"status": "Sold"} for row in ROWS]}, "reserve", {"status": ["sold"]}),
        ({"loans": [row | {"renewable": True} for row in ROWS]}, "renew", {"renewable": [False]}),
        ({"jobs": [row | {"canRetry": True} for row in ROWS]}, "retryJob", {"canRetry": [False]}),
    ],
)
def test_only_a_plain_case_is_guessed(props, name, unless):
    assert action_of(props, name, form("id")).get("unless") == unless


@pytest.mark.parametrize(("rows", "is_over"), [("printJobs", True), ("payments", False)])
def test_only_a_job_is_past_cancelling_once_it_has_succeeded_or_failed(rows, is_over):
    states = action_of({rows: CLAIMS["claims"]}, "cancel", form("id"))["unless"]["status"]

    assert ("succeeded" in states, "failed" in states) == (is_over, is_over)


def test_the_agent_can_name_the_states_or_turn_the_guess_off():
    def unless(hint):
        view = {"actions": {"approve": {"unless": hint}}}
        return action_of(CLAIMS, "approve", form("id"), view=view).get("unless")

    assert (unless({"status": "paid"}), unless({})) == ({"status": ["paid"]}, {})
    with pytest.raises(GguiError, match="id, name, status"):
        unless({"stage": "paid"})


@pytest.mark.parametrize(
    ("noun", "name", "limits", "hint", "optional"),
    [
        ("extra", "approve", {}, {}, True),
        ("extra", "approve", {"minItems": 1}, {}, None),
        ("extra", "approve", {}, {"optional": False}, None),
        ("claim", "approve", {}, {}, None),
        ("claim", "approve", {"minItems": 0}, {}, True),
        ("claim", "approve", {}, {"optional": True}, True),
        ("topic", "savePreferences", {}, {}, True),
        ("claim", "submitClaims", {}, {}, None),
    ],
)
def test_a_selection_may_be_empty_where_that_means_something(noun, name, limits, hint, optional):
    schema = form(**{f"{noun}Ids": many(TEXT) | limits})

    action = action_of({f"{noun}s": ROWS}, name, schema, view={"actions": {name: hint}})

    assert (action["as"], action.get("optional")) == ("selection", optional)


@pytest.mark.parametrize(
    ("name", "tone"), [("remindLater", "quiet"), ("dropTable", "danger"), ("dropOff", None)]
)
def test_putting_off_is_quiet_and_dropping_data_is_dangerous(name, tone):
    assert action_of({}, name, form()).get("tone") == tone


@pytest.mark.parametrize(
    ("actions", "selects"),
    [
        ({"signOff": form(checkedIds=many(TEXT))}, True),
        ({"submit": form(completedTaskIds=many(TEXT))}, True),
        ({"archive": form(taskIds=many(TEXT))}, None),
        ({"signOff": form(checkedIds=many(TEXT)), "archive": form(taskIds=many(TEXT))}, None),
        ({"signOff": form(checkedIds=many(TEXT)), "toggle": form("taskId")}, None),
    ],
)
def test_a_checklists_own_boxes_select_only_if_all_that_is_sent_is_what_is_ticked(actions, selects):
    view = view_of({"tasks": [row | {"done": False} for row in ROWS]}, actions)

    assert view["props"]["tasks"].get("selects") is selects


@pytest.mark.parametrize(
    ("name", "label", "flag"),
    [("ackAlarm", "Acknowledge", "acknowledged"), ("setPrimary", "Make primary", "primary")],
)
def test_a_label_that_spells_the_action_out_says_which_rows_are_done(name, label, flag):
    alarms = [{"id": "a1", "text": "Hot", flag: True}, {"id": "a2", "text": "Low", flag: False}]
    schema = {"type": "object", "properties": {"alarmId": {"type": "string"}}}

    view = view_of({"alarms": alarms}, {name: {"label": label, "schema": schema}})

    assert view["actions"][name]["unless"] == {flag: [True]}
