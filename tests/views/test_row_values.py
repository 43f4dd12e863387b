"""Which of an action's values come from rows, and which the person gives."""

import pytest

from tests.views.cards import has, made, view_of

TEXT, COUNT = {"type": "string"}, {"type": "integer"}


def taking(**fields):
    return {"type": "object", "properties": fields, "required": list(fields)}


@pytest.mark.parametrize(
    ("name", "field", "rows"),
    [
        ("references", COUNT, [{"name": "Al"}, {"name": "Bo"}]),
        ("essays", COUNT, [{"id": 1, "name": "Al"}, {"id": 2, "name": "Bo"}]),
        ("reference", COUNT, [{"name": "Al"}, {"name": "Bo"}]),
        ("reference", {"enum": ["weak", "strong"]}, [{"name": "Al"}, {"name": "Bo"}]),
    ],
)
def test_a_score_that_is_named_after_a_list_is_asked_for(name, field, rows):
    view = view_of(
        {name.removesuffix("s") + "s": rows}, {"submitReview": taking(**{name: field}, note=TEXT)}
    )
    has(view["actions"]["submitReview"], **{"as": "form"}, fields=None)


@pytest.mark.parametrize(("second", "source"), [({"guess": "Rent"}, "from"), ({}, "initial")])
def test_a_choice_that_some_rows_lack_starts_from_the_row(second, source):
    lines = [{"id": "a", "payee": "Al", "guess": "Fees"}, {"id": "b", "payee": "Bo"} | second]
    code = taking(lineId=TEXT, account={"enum": ["Fees", "Rent"]})
    hint = {"on": "lines", "fields": {"lineId": "row.id", "account": "row.guess"}}
    card = made({"lines": lines}, {"code": code}, view={"actions": {"code": hint}})
    assert card.view["actions"]["code"]["fields"]["account"] == {source: "row.guess"}
    assert not card.warnings


@pytest.mark.parametrize(
    ("name", "starts"),
    [("sendToKitchen", True), ("submitBake", True), ("sendReturn", False), ("sendStock", False)],
)
def test_a_list_that_is_handed_on_starts_from_its_rows(name, starts):
    items = [{"id": key, "product": key.title(), "quantity": 4} for key in ("rye", "bun")]
    entries = {"type": "array", "items": taking(id=TEXT, quantity=COUNT)}
    view = view_of({"items": items}, {name: taking(items=entries)})["actions"][name]
    held = view.get("form", {}).get("properties", {}).get("items", {}).get("default", [])
    assert [one["quantity"] for one in held if "quantity" in one] == ([4, 4] if starts else [])
