"""A card writes its amounts one way, and like numbers alike."""

import pytest

from ggui_sessions.protocol.views.reuse import keeps_view
from tests.views.cards import has, view_of

MONEY, NUMBER = {"as": "money"}, {"as": "number"}


def columns(rows, **beside):
    named = [{"name": f"Row {at}"} | row for at, row in enumerate(rows)]
    return view_of({"rows": named} | beside)["props"]["rows"]["fields"]


@pytest.mark.parametrize(
    ("beside", "currency"),
    [
        ({"budgetEur": 900}, "EUR"),
        ({"note": "Anything over £500 needs a second quote"}, "GBP"),
        ({"note": "Anything over $500 needs a second quote"}, "$"),
        ({"note": "Over $500", "budgetCad": 900}, "CAD"),
        ({"note": "Over £500", "budgetEur": 900}, None),
        ({"note": "Check the INR and the CAD file"}, None),
        ({"targetInr": 2.5}, None),
        ({"sql": "select * from t where id = $1"}, None),
        ({}, None),
    ],
)
def test_an_amount_takes_the_only_currency_that_the_card_names(beside, currency):
    has(columns([{"price": 12.5}], **beside)["price"], currency=currency)


def test_a_view_is_made_again_when_a_text_names_another_currency():
    before, after = ({"fee": 5, "note": f"Up to {sign}50"} for sign in "£€")

    assert not keeps_view(view_of(before), before, after)


@pytest.mark.parametrize(
    ("key", "value", "expected"),
    [
        ("spousePension", 11137.5, MONEY),
        ("lumpSum", 0, MONEY),
        ("depositHeld", 500, MONEY),
        ("dayRate", 95, MONEY),
        ("feesTotal", 120, MONEY),
        ("linesTotal", 1200, NUMBER),
        ("activeLoans", 140, NUMBER),
        ("loanTerm", 360, NUMBER),
        ("stateOfCharge", 80, NUMBER),
        ("pValue", 0.08, NUMBER),
        ("mileage", 48210, NUMBER),
    ],
)
def test_a_name_shows_an_amount_on_a_card_with_a_currency(key, value, expected):
    has(view_of({key: value, "budgetGbp": 900})["props"][key], **expected)


@pytest.mark.parametrize(
    ("description", "currency"), [("Margin, in EUR", "EUR"), ("Orders over €500", None)]
)
def test_a_description_can_say_that_a_number_is_money(description, currency):
    schemas = {"big": {"type": "number", "description": description}}

    has(view_of({"big": 12}, schemas=schemas)["props"]["big"], currency=currency)


def test_a_bare_total_takes_no_currency_from_elsewhere():
    has(view_of({"total": 240, "note": "Entry is £5"})["props"]["total"], currency=None)


def test_numbers_that_add_up_to_an_amount_are_amounts():
    rows = [
        {"north": 120.5, "south": 300, "west": 0, "revenue": 420.5, "visits": 310},
        {"north": 100, "south": 200, "west": 150, "revenue": 450, "visits": 120},
    ]

    fields = columns(rows, currency="EUR")

    assert [key for key in rows[0] if fields[key]["as"] != "money"] == ["visits"]


def test_amounts_with_no_currency_share_their_cents():
    fields = columns([{"ask": 184, "bid": 181.5}])

    assert [fields[key]["decimals"] for key in ("ask", "bid")] == [2, 2]


@pytest.mark.parametrize(
    ("values", "decimals"), [((1.73, 1.712), 3), ((2, 3), None), ((0.5, 1 / 3), None)]
)
def test_a_columns_numbers_share_their_decimals(values, decimals):
    has(columns([{"factor": one} for one in values])["factor"], minDecimals=decimals)


@pytest.mark.parametrize(
    ("props", "expected"),
    [
        ({"winRate": 0.62}, {"percent": True}),
        ({"conversionRate": 0.0115}, {"percent": True}),
        ({"conversionRate": 0.85}, {"percent": None}),
        ({"earningsPerShare": 0.4}, {"percent": None}),
        ({"probability": 0.4}, {"as": "progress"}),
        ({"probability": 0.00034}, NUMBER),
        ({"probability": 0.4, "threshold": 0.25}, NUMBER),
    ],
)
def test_a_fraction_is_a_percentage_only_where_that_cannot_mislead(props, expected):
    has(view_of(props)["props"][next(iter(props))], **expected)


@pytest.mark.parametrize(
    ("key", "target", "is_measured"),
    [
        ("gravity", "targetGravity", False),
        ("currentThickness", "targetThickness", False),
        ("noiseDb", "noiseLimitDb", False),
        ("tonnes", "targetTonnes", True),
        ("revenue", "revenueTarget", True),
    ],
)
def test_a_level_to_hold_is_no_progress_towards_its_target(key, target, is_measured):
    assert ("of" in view_of({key: 5, target: 6})["props"][key]) == is_measured


@pytest.mark.parametrize(
    "beside",
    [
        lambda code: {"billingCurrency": code},
        lambda code: {"account": {"homeCurrency": code.lower()}},
        lambda code: {"currencies": [code]},
    ],
)
def test_a_view_is_made_again_when_a_field_names_another_currency(beside):
    before, after = ({"fee": 5} | beside(code) for code in ("TRY", "ILS"))

    has(view_of(before)["props"]["fee"], currency="TRY")
    assert not keeps_view(view_of(before), before, after)


def test_each_row_is_in_its_own_ccy():
    has(columns([{"price": 12.5, "ccy": "EUR"}])["price"], currency=None, currencyFrom="ccy")


def test_a_dollar_sign_in_a_description_gives_way_to_the_currency_beside_it():
    schemas = {"price": {"type": "number", "description": "Such as $12.50"}}

    alone = view_of({"price": 9.5}, schemas=schemas)
    beside = view_of({"price": 9.5, "currency": "EUR"}, schemas=schemas)

    has(alone["props"]["price"], currency="$")
    has(beside["props"]["price"], currency=None, currencyFrom="currency")


def test_a_share_with_a_unit_beside_it_is_not_multiplied():
    has(columns([{"share": 0.5, "unit": "%"}])["share"], percent=None, unitFrom="unit")


def test_the_currency_of_a_channels_example_is_not_given_to_every_item():
    example = {"item": "Tea", "price": 1.5, "billingCurrency": "GBP"}

    view = view_of({}, streams={"sales": {"schema": {}, "example": example}})

    has(view["streams"]["sales"]["fields"]["price"], currency=None)


def test_percentages_that_are_sorted_upwards_are_not_taken_for_fractions():
    rows = [{"share": share} for share in [*(at / 40 for at in range(1, 30)), 35]]

    has(columns(rows)["share"], percent=None)
