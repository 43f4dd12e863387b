"""Rows by columns, and two texts that are versions of each other."""

import pytest

from ggui_sessions.protocol.views import rows_of, summarize_view
from tests.views.cards import has, view_of

DATES = ["2030-01-01", "2030-01-02", "2030-01-03"]
LOAD = [{"day": day, "hour": hour, "calls": hour} for day in ("Mon", "Tue") for hour in (8, 9, 10)]
ROTA = [{"date": day, "nurse": name, "duty": "Late"} for day in DATES for name in ("Al", "Bo")]
SALES = [{"town": town, "good": good, "sold": 1} for town in "ABC" for good in ("Tea", "Jam")]
OLD = "The tenant shall repair the roof and the walls at the tenant's own cost."
REDLINE = {"originalClause": OLD, "proposedClause": OLD.replace("the roof and ", "")}


def people(*cells):
    return [{"name": f"P{at}", "free": one} for at, one in enumerate(cells)]


@pytest.mark.parametrize(
    ("props", "intent", "roles"),
    [
        ({"rows": LOAD}, "", {"row": "day", "column": "hour", "value": "calls"}),
        ({"rows": ROTA}, "", {"row": "nurse", "column": "date", "value": "duty"}),
        ({"rows": SALES}, "A heatmap", {"row": "town", "column": "good", "value": "sold"}),
        ({"rows": people(DATES[:2], []), "dates": DATES}, "", {"row": "name", "across": "dates"}),
        ({"rows": people(*[dict.fromkeys(DATES, "yes")] * 2)}, "", {"column": "free"}),
        ({"rows": people([1, 2, 3], [4, 5, 6]), "days": DATES}, "Heat map", {"across": "days"}),
    ],
)
def test_rows_by_columns_are_a_grid(props, intent, roles):
    has(view_of(props, intent=intent)["props"]["rows"], **{"as": "grid"}, **roles)


@pytest.mark.parametrize(
    "props",
    [{"rows": SALES}, {"rows": ROTA + ROTA}, {"rows": people(["a"], ["b"]), "tags": ["a", "b"]}],
)
def test_other_lists_are_no_grid(props):
    assert view_of(props)["props"]["rows"]["as"] != "grid"


@pytest.mark.parametrize(
    "hint",
    [
        {"as": "grid", "row": "good"},
        {"as": "heatmap", "x": "town", "y": "good"},
        {"as": "chart", "kind": "heatmap", "x": "town", "y": ["sold"], "series": "good"},
    ],
)
def test_a_grid_can_be_asked_for_as_a_heatmap(hint):
    view = view_of({"rows": SALES}, view={"props": {"rows": hint}})["props"]["rows"]

    has(view, **{"as": "grid"}, row="good", column="town", value="sold")


def test_two_versions_of_a_text_are_one_diff_that_can_be_sent_back():
    view = view_of(REDLINE)

    diff = view["props"]["proposedClause"]
    [row] = rows_of(diff, REDLINE["proposedClause"], REDLINE)
    assert [row[diff["before"]], row[diff["after"]]] == list(REDLINE.values())
    assert view["props"]["originalClause"] == {"as": "hidden"}
    assert view_of(REDLINE, view=summarize_view(view, REDLINE))["props"] == view["props"]


@pytest.mark.parametrize(
    "props",
    [
        {"oldName": "Acme", "newName": "Acme Ltd"},
        {"original": OLD, "revised": "Le locataire répare les murs à ses propres frais, toujours."},
        {"originalClause": OLD, "proposedNote": OLD},
    ],
)
def test_texts_that_are_short_or_unrelated_stay_apart(props):
    assert not {"diff", "hidden"} & {one["as"] for one in view_of(props)["props"].values()}


def test_a_row_and_a_column_of_numbers_are_places_in_a_grid():
    wells = [{"row": row, "column": at, "growth": at / 2} for row in "AB" for at in (1, 2, 3)]
    view = view_of({"wells": wells})["props"]["wells"]
    has(view, **{"as": "grid"}, row="row", column="column", value="growth")


def test_scattered_rows_and_columns_are_neither_a_grid_nor_a_board():
    faults = [{"row": at // 2, "column": at % 7, "code": "E1"} for at in range(10)]
    assert view_of({"faults": faults})["props"]["faults"]["as"] == "table"


def test_a_rate_by_date_and_version_is_a_chart():
    rows = [{"date": day, "version": v, "errorsPerSession": 0.5} for day in DATES for v in "ab"]

    has(view_of({"rows": rows})["props"]["rows"], **{"as": "chart"}, series="version")


WEEK = ["Mon 3", "Tue 4", "Wed 5"]
DUTIES = ["Early", "Late", "Off"]
SKILLS = dict.fromkeys(("lathe", "mill", "weld", "saw", "drill", "press", "crane"), "trained")


@pytest.mark.parametrize(
    "cells",
    [
        dict(zip(WEEK, DUTIES, strict=True)),
        {day: ["Al", "Bo"] for day in WEEK},
        {day: {"guest": "Al", "paid": True} for day in DATES},
        {"Jan": 4, "Feb": 5},
        SKILLS,
        DUTIES,
        [{"day": day, "duty": "Late"} for day in WEEK],
    ],
)
def test_a_row_that_holds_its_cells_is_a_line_of_a_grid(cells):
    props = {"rows": people(cells, cells)} | ({"days": WEEK} if cells is DUTIES else {})

    has(view_of(props)["props"]["rows"], **{"as": "grid"}, row="name", column="free")


def test_an_object_of_lines_is_a_grid():
    view = view_of({"rota": {name: dict.fromkeys(WEEK, "Late") for name in ("Al", "Bo")}})

    has(view["props"]["rota"], **{"as": "grid"}, entries=True, row="name", column="value")


def test_details_and_secrets_are_no_cells():
    details = people(*({key: f"{key} {at}" for key in SKILLS} for at in (1, 2)))
    codes = people(*[dict.fromkeys(WEEK, "1234")] * 2)
    masked = {"props": {"codes": {"fields": {"free": {"fields": {WEEK[0]: "secret"}}}}}}

    views = view_of({"details": details, "codes": codes}, view=masked)["props"]

    assert [one["as"] for one in views.values()] == ["table", "table"]


@pytest.mark.parametrize("columns", ["columns", "labels"])
def test_a_matrix_takes_the_names_of_its_lines_from_the_list_beside_it(columns):
    names = {"rows": ["A", "B"], "columns": ["N", "S"]} if columns == "columns" else {}
    props = (names or {"labels": ["cat", "dog"]}) | {"values": [[6.6, 6.7], [5.8, 6.1]]}

    view = view_of(props)["props"]["values"]

    has(view, **{"as": "grid"}, names="rows" if names else "labels", across=columns)
