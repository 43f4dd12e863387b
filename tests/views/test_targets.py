"""A number that counts towards a target shows how far along it is."""

import pytest

from ggui_sessions.protocol.errors import GguiError
from tests.views.cards import has, view_of


def targets(views):
    return {key: view["of"] for key, view in views.items() if "of" in view}


@pytest.mark.parametrize(
    ("numbers", "expected"),
    [
        (("raised", "goal", "donors"), {"raised": "goal"}),
        (("amountRaised", "fundraisingGoal"), {"amountRaised": "fundraisingGoal"}),
        (("steps", "stepGoal", "km"), {"steps": "stepGoal"}),
        (("budget", "spent", "budgetRemaining"), {"spent": "budget"}),
        (
            ("calls", "calls_target", "deals", "deals_target"),
            {"calls": "calls_target", "deals": "deals_target"},
        ),
        (("current", "target"), {}),
        (("currentTemp", "targetTemp"), {}),
        (("sold", "booked", "capacity"), {}),
        (("spentCents", "budget"), {}),
        (("used_mb", "quota_mb", "used_gb"), {"used_mb": "quota_mb"}),
        (("floor", "capacity"), {}),
    ],
)
def test_a_target_is_found_only_where_the_names_say_so(numbers, expected):
    values = dict.fromkeys(numbers, 5)

    views = view_of(values | {"teams": [{"name": "A", "lead": "Al"} | values]})["props"]

    assert targets(views) == targets(views["teams"]["fields"]) == expected


def test_a_hint_of_progress_uses_the_target_and_not_a_hundred():
    view = view_of({"spent": 4200, "budget": 9000}, view={"props": {"spent": "progress"}})

    has(view["props"]["spent"], **{"as": "money"}, of="budget")


def test_a_hinted_target_must_lie_beside_the_number():
    props = {"laps": 3, "distance": 12}

    assert targets(view_of(props, view={"props": {"laps": {"of": "distance"}}})["props"]) == {
        "laps": "distance"
    }
    with pytest.raises(GguiError, match="laps, distance"):
        view_of(props, view={"props": {"laps": {"of": "goal"}}})


def test_ids_that_are_named_for_a_verdict_are_ticked_on_the_only_list():
    ids = {"type": "array", "items": {"type": "string"}}
    actions = {"send": {"type": "object", "properties": {"acceptedIds": ids}}}
    rows = [{"id": "a", "name": "Roof"}, {"id": "b", "name": "Door"}]

    assert view_of({"jobs": rows}, actions)["actions"]["send"]["as"] == "selection"
    assert view_of({"jobs": rows, "parts": rows}, actions)["actions"]["send"]["as"] == "form"


@pytest.mark.parametrize(("spend", "expected"), [(450, {"spend": "dailyBudget"}), (2310, {})])
def test_the_sum_of_several_days_is_not_measured_against_one_days_target(spend, expected):
    assert targets(view_of({"spend": spend, "dailyBudget": 400})["props"]) == expected


@pytest.mark.parametrize(("start", "expected"), [(900, {}), (0, {"currentDebt": "targetDebt"})])
def test_what_falls_to_its_target_is_no_share_of_it(start, expected):
    loan = {"originalDebt": start, "currentDebt": 500, "targetDebt": 400}

    assert targets(view_of({"loan": loan})["props"]["loan"]["fields"]) == expected


def test_the_current_part_of_a_balance_is_not_measured_against_the_limit():
    account = {"current": 0, "overdue": 51_200, "balance": 51_200, "creditLimit": 40_000}

    assert targets(view_of(account)["props"]) == {}


@pytest.mark.parametrize(
    ("props", "target"),
    [
        ({"hp": 33, "maxHp": 38}, "maxHp"),
        ({"currentHp": 33, "hpMax": 38}, "hpMax"),
        ({"players": 3, "maxPlayers": 8}, "maxPlayers"),
        ({"players": 3, "minPlayers": 2, "maxPlayers": 8}, None),
        ({"depth": 3, "maxDepth": 8}, None),
    ],
)
def test_a_count_is_a_share_of_its_maximum(props, target):
    assert view_of(props)["props"][next(iter(props))].get("of") == target
