"""Context slots that narrow or order a list. The terminal applies them as the browser does."""

import pytest

from ggui_sessions.protocol.errors import GguiError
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


@pytest.mark.parametrize(
    ("name", "choices", "shows"),
    [
        ("tab", ["Flats", "viewing"], {"Flats": ["flats"], "viewing": ["nextViewings"]}),
        ("view", ["all", "flats", "next"], {"flats": ["flats"], "next": ["nextViewings"]}),
        ("tab", ["flats", "map"], None),
        ("export", ["flats", "viewings"], None),
    ],
)
def test_a_tab_that_is_named_after_props_shows_them(name, choices, shows):
    props = {"flats": FLATS, "nextViewings": [{"who": "Al"}]}

    view = view_of(props, slots={name: {"schema": {"enum": choices}}})

    assert view["context"][name].get("shows") == shows


def test_a_form_with_a_group_for_each_listed_step_goes_in_steps():
    names = ["Base", "Ties", "Tag"]
    group = {"type": "object", "properties": {"sound": FLAG}}
    groups = {name.lower(): group | {"title": f"The {name}"} for name in names}

    view = view_of(
        {"steps": [{"name": name, "status": "todo"} for name in names]},
        {"submit": {"type": "object", "properties": groups}},
        slots={"step": {"schema": {"enum": names}}},
    )

    assert view["actions"]["submit"]["steps"][1] == {"title": "The Ties", "fields": ["ties"]}
    assert view["context"]["step"] == {"as": "hidden"}


def test_tabs_can_be_asked_for_and_must_name_props():
    props, slots = {"flats": FLATS}, {"side": {"schema": {"enum": ["a", "b"]}}}

    def slot_with(shows):
        view = {"context": {"side": {"shows": shows}}}
        return view_of(props, slots=slots, view=view)["context"]["side"]

    assert slot_with({"a": "flats", "b": []})["shows"] == {"a": ["flats"], "b": []}
    with pytest.raises(GguiError, match=r"view\.context\.side\.shows\.a"):
        slot_with({"a": ["houses"]})


def test_the_selected_one_of_several_long_texts_is_read_alone():
    letters = [{"id": name, "to": name, "body": f"Dear {name}. " * 20} for name in ("Al", "Bo")]
    slots = {"selectedLetterId": {"schema": {"type": "string"}}}

    slot = view_of({"letters": letters}, slots=slots)["context"]["selectedLetterId"]

    assert (slot["as"], slot["on"], slot["field"]) == ("filter", "letters", "id")


def test_a_choice_with_no_words_names_no_tab():
    view = view_of({"open": [1], "past": [2]}, slots={"tab": {"schema": {"enum": ["-", "open"]}}})

    assert "shows" not in view["context"]["tab"]


def test_a_choice_that_a_columns_enum_lacks_makes_no_filter_of_it():
    row = {"type": "object", "properties": {"decision": {"enum": ["pending", "keep"]}}}

    view = view_of(
        {"grants": [{"user": "Al", "decision": "pending"}]},
        schemas={"grants": {"type": "array", "items": row}},
        slots={"show": {"schema": {"enum": ["all", "pending", "unused"]}}},
    )

    assert view["context"]["show"]["as"] == "control"
