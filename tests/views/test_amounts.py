"""How amounts, sizes and measurements are written, and which buttons are red."""

import pytest

from tests.e2e.card.schemas import NUMBER, TEXT, record
from tests.views.cards import has, view_of


@pytest.mark.parametrize(
    ("props", "decimals"),
    [
        ({"bid": 950, "minimumBid": 1000}, [0, 0]),
        ({"vat": 230.5, "total": 1380}, [None, None]),
        ({"price": 12.5, "revenue": 1_200_000}, [None, 0]),
    ],
)
def test_a_cards_amounts_have_the_same_decimals_unless_one_is_large(props, decimals):
    views = view_of(props | {"currency": "GBP"})["props"]

    assert [views[key].get("decimals") for key in props] == decimals


def test_a_column_of_decimal_texts_is_written_one_way():
    view = view_of({"lines": [{"name": "A", "price": "12.5"}, {"name": "B", "price": "3"}]})

    has(view["props"]["lines"]["fields"]["price"], decimals=2)


@pytest.mark.parametrize("key", ["sizeBytes", "bytesSent", "durationSeconds"])
def test_bytes_and_seconds_are_scaled_unless_the_agent_says_not(key):
    has(view_of({key: 562})["props"][key], scaled=True)
    has(view_of({key: 562}, view={"props": {key: {"scaled": False}}})["props"][key], scaled=False)


def test_a_unit_goes_with_its_value_even_if_some_values_are_texts():
    rows = [("Pulse", 118, "bpm"), ("Pressure", "98/60", "mmHg")]
    vitals = [dict(zip(("label", "value", "unit"), row, strict=True)) for row in rows]

    fields = view_of({"vitals": vitals})["props"]["vitals"]["fields"]

    assert (fields["value"]["unitFrom"], fields["unit"]["as"]) == ("unit", "hidden")


def test_a_seating_plan_names_its_prices():
    seats = [{"id": f"A{n}", "row": "A", "number": n, "price": 45} for n in (1, 2)]

    has(view_of({"seats": seats})["props"]["seats"], price="price")


@pytest.mark.parametrize(
    ("name", "tone"),
    [("dropTable", "danger"), ("rollBack", "danger"), ("dropPin", None), ("rollDice", None)],
)
def test_a_button_is_red_if_it_destroys_something(name, tone):
    has(view_of({}, {name: {"type": "null"}})["actions"][name], tone=tone)


GBP = {"currency": "GBP"}


@pytest.mark.parametrize("mode", ["replace", "append"])
@pytest.mark.parametrize(
    ("props", "currency"),
    [
        (GBP, "GBP"),
        ({"lot": GBP}, "GBP"),
        ({"lot": {"currency": "USD"}} | GBP, "GBP"),
        ({"lot": GBP, "buyer": {"currency": "USD"}}, None),
    ],
)
def test_a_streamed_amount_is_in_the_cards_currency_if_it_has_one(mode, props, currency):
    streams = {"offers": {"schema": record(amount=NUMBER, buyer=TEXT), "mode": mode}}

    view = view_of(props, streams=streams)

    has(view["streams"]["offers"]["fields"]["amount"], currency=currency)
    assert bool(view.get("copies")) == bool(currency)


@pytest.mark.parametrize("key", ["amount", "value"])
@pytest.mark.parametrize(
    ("name", "beside"), [("price", GBP), ("priceGbp", {})], ids=["beside", "named"]
)
def test_an_object_that_replaces_an_amount_keeps_its_currency(key, name, beside):
    streams = {name: {"schema": record(**{key: NUMBER}, buyer=TEXT), "mode": "replace"}}

    field = view_of({name: 5} | beside, streams=streams)["props"][name]["fields"][key]

    has(field, currency="GBP", currencyFrom=None)


def test_a_streamed_amount_has_the_decimals_of_the_cards_others():
    streams = {"offer": {"schema": record(amount=NUMBER, buyer=TEXT), "mode": "replace"}}

    view = view_of({"minimumBid": 2500} | GBP, streams=streams)

    has(view["streams"]["offer"]["fields"]["amount"], decimals=0)


@pytest.mark.parametrize(
    ("key", "unit"),
    [("askUsdKg", "USD/kg"), ("base_eur_per_mwh", "EUR/MWh"), ("priceKg", None), ("totalKg", "kg")],
)
def test_a_price_for_each_unit_is_not_written_as_a_quantity(key, unit):
    has(view_of({key: 9.8})["props"][key], unit=unit)


@pytest.mark.parametrize(
    ("key", "value", "currency", "shown_as"),
    [
        ("refundValue", 613.9, "USD", "money"),
        ("totalOverdue", 11865, "USD", "money"),
        ("totalOverdue", 3, "USD", "number"),
        ("daysOverdue", 120, "USD", "number"),
        ("invoicesPaid", 120, "USD", "number"),
        ("refundValue", 613.9, None, "number"),
    ],
)
def test_a_likely_amount_is_money_beside_a_currency(key, value, currency, shown_as):
    props = {key: value} | ({"currency": currency} if currency else {})

    assert view_of(props)["props"][key]["as"] == shown_as


def test_readings_of_one_thing_share_its_unit():
    metrics = [{"name": "Start", "current": 840, "previous": 910, "unit": "ms"}]

    fields = view_of({"metrics": metrics})["props"]["metrics"]["fields"]

    assert [fields[key].get("unitFrom") for key in ("current", "previous")] == ["unit", "unit"]


@pytest.mark.parametrize(("beside", "shown_as"), [("spent", "money"), ("price", "number")])
def test_what_remains_of_a_budget_is_money(beside, shown_as):
    rows = [{"name": "Gifts", beside: 688.4, "remaining": 238}]

    fields = view_of({"currency": "USD", "lines": rows})["props"]["lines"]["fields"]

    assert fields["remaining"]["as"] == shown_as


@pytest.mark.parametrize("key", ["principal", "interest", "totalDuty"])
def test_the_parts_of_a_debt_are_money_only_beside_a_currency(key):
    has(view_of({key: 412.5, "currency": "USD"})["props"][key], **{"as": "money"})
    has(view_of({key: 412.5})["props"][key], **{"as": "number"})


@pytest.mark.parametrize(
    ("key", "label", "unit"),
    [
        ("mlFor5Litres", "Ml for 5 litres", None),
        ("fuelPer100Km", "Fuel per 100 km", None),
        ("stage4Places", "Stage 4 places", None),
        ("co2Ppm", "CO₂", "ppm"),
    ],
)
def test_a_number_in_a_name_keeps_its_own_unit(key, label, unit):
    has(view_of({key: 30.8})["props"][key], label=label, unit=unit)


def test_the_address_of_a_swatch_is_a_picture():
    assert view_of({"swatchUrl": "https://example.com/7"})["props"]["swatchUrl"]["as"] == "image"


@pytest.mark.parametrize(
    ("key", "value", "shown_as"),
    [("outlets", 9, "table"), ("spareKw", 9, "chart"), ("requests", 9000, "chart")],
)
def test_bars_in_different_units_do_not_share_an_axis(key, value, shown_as):
    feeds = [{"feed": name, "usedKw": 3.1, key: value} for name in "AB"]

    assert view_of({"feeds": feeds})["props"]["feeds"]["as"] == shown_as


@pytest.mark.parametrize(
    ("name", "columns", "kind"),
    [
        ("rows", {"gap": [-0.01, -48], "ledgerAmount": [9.99, 48], "paidAmount": [9.98, None]}, 1),
        ("rows", {"guide": [9150, 12900, 15600], "maxBid": [8700, None, 15200]}, 1),
        ("rows", {"mileage": [38412, 29655], "maxBid": [8700, 15200]}, 0),
        ("rows", {"shares": [900, 1500], "cost": [870, 1520]}, 0),
        ("rows", {"basePerCopy": [48, 20], "copies": [3, 2], "total": [144, 40]}, 1),
        ("rows", {"copies": [3, 2], "basePerCopy": [48, 20], "total": [144, 40]}, 0),
        ("rows", {"rrp": [6, 15], "cost": [1.6, 5.5]}, 1),
        ("rows", {"novGross": [4200, 2730]}, 1),
        ("rows", {"gross": [4200, 2730], "tare": [1200, 900]}, 0),
        ("rows", {"previous": [389.5, 14], "value": [418, 15], "currency": ["GBP", None]}, 1),
        ("takings", {"card": [248.5, 301], "washes": [120, 140]}, 1),
        ("takings", {"footfall": [1200, 1400], "card": [248.5, 301]}, 0),
        ("expenses", {"distance": [120.5, 240]}, 0),
        ("takings", {"washes": [120, 140], "card": [248.5, 301]}, 0),
    ],
)
def test_a_number_is_money_by_how_it_relates_to_other_money(name, columns, kind):
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    fields = view_of({name: rows}, intent="Under £900")["props"][name]["fields"]

    assert fields[next(iter(columns))]["as"] == ("number", "money")[kind]


def test_props_that_do_not_add_up_to_an_amount_are_no_money():
    props = {"weight": 1234.5, "depth": 310.5, "wordsEach": 2, "ratePerDay": 7, "price": 9.5}
    views = view_of(props | {"currency": "EUR"})["props"]

    assert [key for key in props if views[key]["as"] == "money"] == ["price"]


@pytest.mark.parametrize(("quoted", "kind"), [(140, "money"), (4.35, "number")])
def test_what_is_quoted_is_money_if_it_is_too_large_for_a_rate(quoted, kind):
    assert view_of({"taken": "£140.00", "quoted": quoted})["props"]["quoted"]["as"] == kind


@pytest.mark.parametrize(("waist", "decimals"), [(36.12, 2), (36.125, None)])
def test_columns_of_one_size_share_their_decimals_but_eighths_are_not_padded(waist, decimals):
    rows = [{"part": "Chest", "was": 41, "now": 42}, {"part": "Waist", "was": waist, "now": 38.5}]

    fields = view_of({"sizes": rows})["props"]["sizes"]["fields"]

    assert [fields[key].get("minDecimals") for key in ("was", "now")] == [decimals] * 2


def test_a_recipes_percentages_keep_their_fractions_and_a_long_unit_is_none():
    rows = [{"part": one, "unit": "Flat A (4x12, build 2)", "qty": 4} for one in "ab"]
    shares = [{"material": "Stemone", "note": "top", "percent": one} for one in (2.5, 60)]

    props = view_of({"cuts": rows, "formula": shares}, view={"props": {"formula": "table"}})[
        "props"
    ]

    assert "unitFrom" not in props["cuts"]["fields"]["qty"]
    has(props["formula"]["fields"]["percent"], **{"as": "number"}, unit="%")
