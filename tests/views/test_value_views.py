"""Single values get their views: money, units, dates, colours and Markdown."""

import pytest

from ggui_sessions.protocol.views.words import is_plainly_markdown, value_label
from tests.e2e.card.schemas import NUMBER, TEXT, WHOLE
from tests.views.cards import has, view_of

PASSAGE = "A passage of text that is long enough to need a line or two of its own to be read."


@pytest.mark.parametrize(
    ("key", "value", "schema", "expected"),
    [
        ("progress", 1, NUMBER, {"as": "progress"}),
        ("progress", 1, WHOLE, {"as": "progress", "max": 100}),
        ("rainChance", 40, NUMBER, {"as": "number", "unit": "%"}),
        ("closesAt", "2031-03-04T09:00:00Z", TEXT, {"as": "date", "countdown": True}),
        ("rating", 4.5, NUMBER, {"as": "number"}),
        ("rating", 4, WHOLE | {"maximum": 5}, {"as": "rating", "max": 5}),
        ("weight_kg", 3, NUMBER, {"as": "number", "unit": "kg", "label": "Weight"}),
        ("rate_l_ha", 3, NUMBER, {"as": "number", "unit": "L/ha", "label": "Rate"}),
        ("yield_kg_per_ha", 3, NUMBER, {"as": "number", "unit": "kg/ha", "label": "Yield"}),
        ("windSpeedMs", 3, NUMBER, {"as": "number", "unit": "m/s", "label": "Wind speed"}),
        ("pageSpeedMs", 3, NUMBER, {"as": "number", "unit": "ms", "label": "Page speed"}),
        ("flow_l_min", 3, NUMBER, {"as": "number", "unit": "L/min", "label": "Flow"}),
        ("visits_last_7_days", 3, NUMBER, {"as": "number"}),
        ("callsPast24Hours", 3, NUMBER, {"as": "number", "label": "Calls past 24 hours"}),
        ("p95Seconds", 3, NUMBER, {"as": "number", "unit": "s", "scaled": True, "label": "P95"}),
        ("compliant", False, {"type": "boolean"}, {"as": "badge", "tones": {"false": "error"}}),
        ("visits_per_ha", 3, NUMBER, {"as": "number"}),
        ("targetC", 3, NUMBER, {"as": "number", "unit": "°C", "label": "Target"}),
        ("confidence", 0.9, NUMBER, {"as": "progress"}),
        ("wind", 3, NUMBER | {"description": "Speed in km/h"}, {"as": "number", "unit": "km/h"}),
        ("price_eur", 3.5, NUMBER, {"as": "money", "currency": "EUR", "label": "Price"}),
        ("total_pages", 3, WHOLE, {"as": "number"}),
        ("token", "abc", TEXT | {"format": "password"}, {"as": "secret"}),
        ("note", "use __init__.py and 2*3*4", TEXT, {"as": "prose"}),
        ("report", "# Findings\n\nAll is well.", TEXT, {"as": "document"}),
        ("sessionId", "b7c1", TEXT, {"as": "hidden"}),
        ("invoice_id", "INV-204", TEXT, {"as": "text"}),
        ("tax_id", "DE123", TEXT, {"as": "text"}),
    ],
)
def test_a_single_value_gets_its_view(key, value, schema, expected):
    props = view_of({key: value, "name": "A"}, schemas={key: schema})["props"]

    assert props[key] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("use __init__.py and 2*3*4", False),
        ("rm *.py and *.js", False),
        ("# of seats: 4", False),
        ("a - b\n- 5 degrees outside", False),
        ("2**3 + 4**2", False),
        ("Run `pytest`, then edit __init__.py so it gives 2*3*4", False),
        ("rm *tmp* and __init__.py", False),
        ("rm *tmp*", False),
        ("Run `ls` on *_*", False),
        ("# Steps\n- one\n- 2*3*4", False),
        ("**Edit __init__.py**", False),
        ("Run `ls` on **/build/** now", False),
        (r"Run `dir` on \\server\*.txt", False),
        ("Set `PATH` to ~/a:~/b", False),
        ("Run `make` and write &amp;", False),
        pytest.param("Run `make`. " + "word " * 1000 + "2*3*4", False, id="long"),
        ("Edit `__init__.py` so it gives `2*3*4`", True),
        ("# Plan\n* **One**: a_b_c, ~5 to ~9 min\n* 2 * 3, *if at all*\n```\n2*3*4\n```", True),
        ("Ships **today**.", True),
        ("Run `make` first", True),
        ("- one\n- two", True),
        ("See [the manual](https://example.com).", True),
    ],
)
def test_text_is_markdown_only_where_it_plainly_is(text, expected):
    assert is_plainly_markdown(text) is expected


def test_a_unit_or_currency_beside_a_number_is_shown_with_it_and_not_by_itself():
    row = {"name": "Flour", "quantity": 2, "unit": "kg", "cost": 3.5}
    props = view_of({"currency": "EUR", "stock": [row]})["props"]

    fields = props["stock"]["fields"]
    assert (props["currency"], fields["unit"]) == ({"as": "hidden"}, {"as": "hidden"})
    assert (fields["quantity"]["unitFrom"], fields["cost"]["currency"]) == ("unit", "EUR")


def test_no_row_is_shown_in_the_currency_of_another():
    items = [{"name": "a", "price": 1}]
    rows = [{"name": code, "currency": code, "items": items} for code in ("USD", "JPY")]

    props = view_of({"currency": "EUR", "orders": rows, "lanes": rows})["props"]

    orders = props["orders"]["fields"]
    assert orders["items"]["fields"]["price"] == {"as": "money"}
    assert orders["currency"] == {"as": "text"}
    assert props["lanes"]["fields"]["price"]["currencyFrom"] == "$parent.currency"


def test_a_column_of_amounts_with_no_currency_is_written_one_way():
    rows = [{"item": "Strings", "price": 640}, {"item": "Pin", "price": 0.85}]

    assert view_of({"lines": rows})["props"]["lines"]["fields"]["price"]["decimals"] == 2


def test_a_year_under_another_name_is_not_grouped_like_an_amount():
    views = view_of({"founded": 1868, "published": 12_500})["props"]

    assert [view["as"] for view in views.values()] == ["text", "number"]


def test_some_names_are_money_only_beside_a_currency():
    amounts = {"lateFine": 2, "deductible": 500, "reserve": 40, "totalValue": 90}

    alone, priced = (view_of(amounts | more)["props"] for more in ({}, {"currency": "EUR"}))

    assert [alone[key]["as"] for key in amounts] == ["money", "money", "number", "number"]
    assert [priced[key]["as"] for key in amounts] == ["money"] * 4


def test_accented_options_get_a_capital_like_the_others():
    options = ["thé_vert", "écru", "µg"]

    assert list(map(value_label, options)) == ["Thé vert", "Écru", "µg"]


@pytest.mark.parametrize(("more", "shown_as"), [({"currency": "EUR"}, "money"), ({}, "number")])
def test_pay_is_money_on_a_card_that_names_a_currency(more, shown_as):
    assert view_of({"grossPay": 12.5} | more)["props"]["grossPay"]["as"] == shown_as


def test_a_constant_is_spelt_out_and_a_period_has_its_unit():
    views = view_of({"mode": "self_use", "kind": "Oak", "duration_s": 184})["props"]

    assert (views["mode"]["as"], views["kind"]["as"]) == ("badge", "text")
    has(views["duration_s"], unit="s", label="Duration")


def test_an_object_that_is_called_a_document_is_shown_as_a_record():
    view = view_of({"mail": {"to": "Al", "body": PASSAGE}}, view={"props": {"mail": "document"}})

    assert view["props"]["mail"]["as"] == "record"


def test_a_hex_colour_is_a_swatch_only_under_a_name_that_says_so():
    views = view_of({"brandColor": "#1f5c3d", "ticket": "#123"})["props"]

    assert (views["brandColor"]["as"], views["ticket"]["as"]) == ("color", "text")


def test_a_channel_gets_dates_and_gauges_before_its_first_item():
    streams = {
        "bids": {"schema": {"type": "object", "properties": {"bid": NUMBER, "time": TEXT}}},
        "pressure": {"schema": NUMBER | {"minimum": 0, "maximum": 8}, "mode": "replace"},
        "visitors": {"schema": NUMBER | {"minimum": 0}, "mode": "replace"},
    }

    views = view_of({}, streams=streams)["streams"]

    assert views["bids"]["fields"]["time"]["as"] == "date"
    assert (views["pressure"].get("gauge"), views["visitors"].get("gauge")) == (True, None)


@pytest.mark.parametrize(
    ("key", "options", "tones"),
    [
        ("shift", ["early", "late"], {"late": "neutral"}),
        ("size", ["small", "medium", "large"], {"medium": "neutral"}),
        ("status", ["early", "late"], None),
        ("check", ["pass", "fail", "skipped"], None),
    ],
)
def test_an_enum_is_coloured_only_if_its_name_or_most_of_its_values_are_statuses(
    key, options, tones
):
    card = {"props": {key: options[0]}, "schemas": {key: {"enum": options}}}
    view = view_of(**card)["props"][key]

    has(view, tones=tones)
    assert view_of(**card, view={"props": {key: view}})["props"][key] == view


@pytest.mark.parametrize(
    ("key", "value", "shown_as"),
    [("lastYear", 120000, "number"), ("lastYear", 2024, "text"), ("year", 1066, "text")],
)
def test_an_amount_for_a_year_is_not_a_year(key, value, shown_as):
    assert view_of({key: value})["props"][key]["as"] == shown_as


@pytest.mark.parametrize("key", ["cost7Days", "visits_24_hours"])
def test_a_period_in_a_name_is_no_unit(key):
    assert "unit" not in view_of({key: 515})["props"][key]


def test_a_measured_difference_is_neither_good_nor_bad_news():
    views = view_of({"deltaE": 2.8, "delta_t": 4, "variancePct": 32, "salesDelta": 3})["props"]

    assert [key for key, view in views.items() if view.get("signed")] == ["salesDelta"]


@pytest.mark.parametrize("flag", ["conflict", "hasClash", "isSuspended"])
def test_a_flag_that_reports_a_problem_is_not_green(flag):
    assert view_of({flag: True})["props"][flag]["tones"] == {"true": "error"}


@pytest.mark.parametrize(("sales", "shown_as"), [(9, "number"), (900, "money")])
def test_a_few_whole_sales_are_a_count(sales, shown_as):
    view = view_of({"sales": sales, "currency": "GBP"}, schemas={"sales": {"type": "integer"}})

    assert view["props"]["sales"]["as"] == shown_as


def test_an_address_on_a_host_of_pictures_is_a_picture():
    view = view_of({"proof": "https://images.unsplash.com/photo-15?w=900"})

    assert view["props"]["proof"]["as"] == "image"


def test_exceeding_a_limit_is_bad_news():
    assert view_of({"exceeds": True})["props"]["exceeds"]["tones"] == {"true": "error"}


@pytest.mark.parametrize(("first", "kind"), [("INV-204", "text"), ("5519", "hidden")])
def test_a_reference_of_digits_does_not_hide_the_others(first, kind):
    bills = [{"id": first, "name": "Al"}, {"id": "5520", "name": "Bo"}]

    assert view_of({"bills": bills})["props"]["bills"]["fields"]["id"]["as"] == kind


@pytest.mark.parametrize(
    ("key", "unit"), [("areaSqFt", "sq ft"), ("volumeCubicM", "cu m"), ("seedsPerSqFt", None)]
)
def test_an_area_or_a_volume_is_no_length(key, unit):
    assert view_of({key: 120})["props"][key].get("unit") == unit


def test_a_percentage_over_time_is_a_line():
    load = [{"time": f"2027-01-01T0{hour}:00:00Z", "percent": hour * 2.1} for hour in range(8)]

    view = view_of({"load": load})["props"]["load"]

    assert (view["as"], view.get("kind"), view.get("y")) == ("chart", "line", ["percent"])


@pytest.mark.parametrize(
    ("key", "values", "view"),
    [
        ("planted", [2014], {"as": "text"}),
        ("refit", [2014, 1998, 2003], {"as": "text"}),
        ("visitors", [2014, 1998, 2003], {"as": "number"}),
        ("planted", [2000, 1950], {"as": "number"}),
        (
            "reason",
            ["ROUNDING", "NOT_IN_FILE"],
            {"as": "badge", "labels": {"ROUNDING": "Rounding"}},
        ),
        ("variable", ["DATABASE_URL", "HOME"], {"as": "text"}),
        ("raisedAt", ["2027-01-01T07:42:00Z"], {"as": "date", "brief": True}),
    ],
)
def test_a_column_is_read_by_the_shape_of_its_values(key, values, view):
    rows = [{"name": f"Row {at}", key: one} for at, one in enumerate(values)]

    assert view_of({"rows": rows})["props"]["rows"]["fields"][key] == view
