"""Context slots that narrow or order a list. The terminal applies them as the browser does."""

import pytest

from ggui_sessions.terminal.filters import filtered
from ggui_sessions.terminal.props import card_of
from tests.e2e.card.schemas import FLAG, NUMBER
from tests.views.cards import view_of

FLATS = [
    {"name": "Mews", "rent": 900, "rating": 4.1, "status": "let", "listed": "2026-03-01"},
    {"name": "Loft", "rent": 1400, "rating": 4.8, "status": "vacant", "listed": "2026-05-01"},
    {"name": "Barn", "rent": 700, "status": "vacant", "listed": "2026-01-01", "furnished": True},
]
ORDERS = {"enum": ["relevance", "rent", "rent_high_to_low", "rating", "newest", "Name"]}
CASES = [
    ("sortBy", ORDERS, "relevance", "Mews Loft Barn"),
    ("sortBy", ORDERS, "rent", "Barn Mews Loft"),
    ("sortBy", ORDERS, "rent_high_to_low", "Loft Mews Barn"),
    ("sortBy", ORDERS, "rating", "Loft Mews Barn"),
    ("sortBy", ORDERS, "newest", "Loft Mews Barn"),
    ("sortBy", ORDERS, "Name", "Barn Loft Mews"),
    ("furnishedOnly", FLAG, True, "Barn"),
    ("furnishedOnly", FLAG, False, "Mews Loft Barn"),
    ("showVacantFlatsOnly", FLAG, True, "Loft Barn"),
    ("hideLet", FLAG, True, "Loft Barn"),
    ("includeLet", FLAG, False, "Loft Barn"),
    ("includeLet", FLAG, True, "Mews Loft Barn"),
    ("furnished", FLAG, True, "Mews Loft Barn"),
    ("maxRent", NUMBER, 900, "Mews Barn"),
    ("maxRent", NUMBER, 0, "Mews Loft Barn"),
    ("minRating", NUMBER, 4.5, "Loft Barn"),
    ("tab", {"enum": ["all", "let", "vacant"]}, "let", "Mews"),
]


@pytest.mark.parametrize(("name", "schema", "value", "shown"), CASES)
def test_a_slot_narrows_or_orders_the_list_that_it_names(name, schema, value, shown):
    props = {"flats": FLATS}
    view = view_of(props, slots={name: {"schema": schema}})

    flats = filtered(card_of(view, props).at("flats"), view["context"], {name: value}, "flats")

    assert [row["name"] for row in flats.value] == shown.split()


def test_the_agent_can_say_what_each_choice_sorts_by():
    orders = {"cheapest": "rent", "dearest": {"key": "rent", "direction": "desc"}}
    hint = {"context": {"by": {"as": "sort", "on": "flats", "orders": orders}}}

    view = view_of({"flats": FLATS}, slots={"by": {"schema": {"enum": [*orders]}}}, view=hint)

    assert view["context"]["by"]["orders"] == orders | {"cheapest": {"key": "rent"}}
