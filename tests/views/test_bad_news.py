"""Which values are marked as bad news, though they are no statuses."""

import pytest

from tests.views.cards import has, view_of

MARKS = ("warn", "warnAbove", "warnBelow", "tones")


def fields_of(columns, **props):
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    rows = [{"name": f"Row {at}"} | row for at, row in enumerate(rows)]
    return view_of({"rows": rows} | props)["props"]["rows"]["fields"]


def marks_of(columns, **props):
    view = fields_of(columns, **props)[next(iter(columns))]
    return {option: view[option] for option in MARKS if option in view}


@pytest.mark.parametrize(
    ("columns", "marks"),
    [
        ({"shortBy": [0, 9]}, {"warn": "positive"}),
        ({"shortfallKg": [None, 9]}, {"warn": "positive"}),
        ({"daysOverdue": [0, 9]}, {"warn": "positive"}),
        ({"daysOverdue": [3, 9]}, {}),
        ({"lateFee": [0, 9]}, {}),
        ({"maxErrors": [0, 9]}, {}),
        ({"roiPct": [12, -4]}, {"warn": "negative"}),
        ({"netProfit": [120, -40]}, {"warn": "negative"}),
        ({"returnC": [2, -4]}, {}),
        ({"sphereLeft": [2, -4]}, {}),
        ({"value": [5, 9], "min": [1, 1], "max": [7, 7]}, {"warnAbove": "max", "warnBelow": "min"}),
        ({"result": [5, 9], "refHigh": [7, 7]}, {"warnAbove": "refHigh"}),
        ({"onHand": [5, 9], "reorderPoint": [7, 7]}, {"warnBelow": "reorderPoint"}),
        ({"weightKg": [5, 9], "maxWeightKg": [7, 7]}, {"warnAbove": "maxWeightKg"}),
        ({"weightKg": [5, 9], "maxWeightLb": [7, 7]}, {}),
        ({"price": [5, 9], "max": [7, 7]}, {}),
        ({"result": [5, 9], "limit": [7, 7]}, {"warnAbove": "limit"}),
        ({"result": [5, 9], "limit": [7, 7], "status": ["fail", "pass"]}, {}),
        ({"result": [8, 9], "limit": [7, 7]}, {}),
        ({"issue": [None, "Only 8 digits"]}, {"warn": "any"}),
        ({"problem": ["None", "Leaks"]}, {"warn": "any"}),
        ({"fault": ["Cracked", "Leaks"]}, {}),
        ({"missingDocs": [[], ["Invoice"]]}, {"warn": "any"}),
        ({"mon": [["Al", "Bo"], []], "needed": [2, 1]}, {"warnBelow": "needed"}),
        ({"toe": ["Felt", "Not felt"]}, {"tones": {"Not felt": "warning"}}),
        ({"lead": ["Detected", "Not detected"]}, {}),
        ({"stockLevel": ["ok", "low"]}, {"tones": {"low": "warning"}}),
        ({"risk": ["ok", "low"]}, {}),
    ],
)
def test_a_value_is_marked_only_where_it_is_sure_to_be_bad(columns, marks):
    assert marks_of(columns) == marks


def test_a_prop_bounds_the_column_that_it_names():
    assert marks_of({"cps": [12, 29]}, spec={"maxCps": 17}) == {"warnAbove": "spec.maxCps"}
    assert marks_of({"value": [12, 29]}, max=17) == {}


@pytest.mark.parametrize(
    ("name", "words", "kind"),
    [
        ("versusWel", ["Exceeds", "Below", "Below", "Over half"], "badge"),
        ("match", ["partial", "same", "same", "other"], "badge"),
        ("condition", ["High cholesterol", "Asthma", "Gout"], "text"),
        ("device", ["Smoke alarm", "Boiler", "Boiler"], "text"),
    ],
)
def test_repeated_verdicts_are_badges_under_any_name(name, words, kind):
    has(fields_of({name: words})[name], **{"as": kind})


def test_an_agent_can_name_the_bound():
    view = {"props": {"twa": {"warnAbove": "wel"}}}

    has(view_of({"twa": 0.2, "wel": 0.1}, view=view)["props"]["twa"], warnAbove="wel")


def test_income_above_its_budget_is_no_bad_news():
    funds = {"incomeBudget": 900, "incomeActual": 950, "spendBudget": 800, "spendActual": 850}
    lines = [{"line": name, "budget": 900, "actual": 950} for name in ("Ticket sales", "Rent")]

    views = view_of({**funds, "lines": lines})["props"]

    has(views["incomeActual"], warnAbove=None)
    has(views["spendActual"], warnAbove="spendBudget")
    has(views["lines"]["fields"]["actual"], warnAbove=None)


def test_an_allergy_is_marked():
    has(view_of({"allergies": "Penicillin"})["props"]["allergies"], warn="any")


def test_a_bare_bound_is_that_of_the_only_number_with_its_unit():
    views = view_of({"tempC": -14, "minC": -25, "maxC": -18, "pallets": 4})["props"]

    has(views["tempC"], warnBelow="minC", warnAbove="maxC")


@pytest.mark.parametrize(
    ("props", "bound"),
    [
        ({"spendUsd": 680, "budgetUsd": 620}, "budgetUsd"),
        ({"spendUsd": 680, "budgetEur": 620}, None),
        ({"balance": 680, "creditLimit": 620}, "creditLimit"),
    ],
)
def test_an_amount_is_bounded_in_its_own_currency(props, bound):
    has(view_of(props)["props"][next(iter(props))], warnAbove=bound)
