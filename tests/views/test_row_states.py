"""An action leaves out the rows to which it plainly does not apply."""

import pytest

from ggui_sessions.protocol.errors import GguiError
from tests.views.test_actions import action_of
from tests.views.test_guessed_values import ROWS, form

SEATS = {"seats": [row | {"available": True} for row in ROWS]}
CLAIMS = {"claims": [row | {"status": "open"} for row in ROWS]}


@pytest.mark.parametrize(
    ("props", "name", "unless"),
    [
        (SEATS, "bookSeat", {"available": [False]}),
        (SEATS, "sell", {"available": [False]}),
        (SEATS, "report", None),
        (CLAIMS, "approve", {"status": ["approved"]}),
        (CLAIMS, "cancelClaim", {"status": ["canceled", "cancelled"]}),
        (CLAIMS, "approveAppeal", None),
        (CLAIMS, "select", None),
    ],
)
def test_only_a_plain_case_is_guessed(props, name, unless):
    assert action_of(props, name, form("id")).get("unless") == unless


def test_the_agent_can_name_the_states_or_turn_the_guess_off():
    def unless(hint):
        view = {"actions": {"approve": {"unless": hint}}}
        return action_of(CLAIMS, "approve", form("id"), view=view).get("unless")

    assert (unless({"status": "paid"}), unless({})) == ({"status": ["paid"]}, {})
    with pytest.raises(GguiError, match="id, name, status"):
        unless({"stage": "paid"})
