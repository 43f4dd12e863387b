"""Data is checked against a contract, and each violation names its field and its fix."""

import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from ggui_sessions.protocol.contracts import Channel, Contract, review
from ggui_sessions.protocol.documents import dump_json

NUMBER, STRING = {"type": "number"}, {"type": "string"}
ROWS = {"type": "array", "items": {"type": "object", "properties": {"price": NUMBER}}}
SHOP = {
    "propsSpec": {
        "properties": {"items": {"schema": ROWS}, "title": {"schema": STRING, "required": True}}
    },
    "actionSpec": {"rate": {"label": "", "schema": NUMBER}, "close": {"label": ""}},
    "contextSpec": {"tab": {"schema": STRING, "default": "all"}, "page": {"schema": NUMBER}},
    "streamSpec": {"log": {"schema": STRING}, "sum": {"schema": NUMBER, "complete": True}},
}


def load(document):
    assert review(document, repair=False).failure == ""
    return Contract.load(dump_json(document))


def said(violations):
    return [f"{violation.field} {violation.message}" for violation in violations]


def test_props_are_one_closed_object():
    violations = load(SHOP).props_violations({"items": [{}, {"price": "2"}], "titel": "Cart"})

    assert list(map(str, violations)) == [
        "- title: is required (expected: present, got: undefined)",
        "- items[1].price: must be a number (expected: number, got: string)",
        "- titel: is not declared; did you mean title? Declared: items, title"
        " (expected: <declared key>, got: string)",
    ]
    assert load(SHOP).props_violations({"title": "Cart"}) == []


def test_props_need_a_props_spec():
    assert load({}).props_violations({}) == []
    assert [violation.field for violation in load({}).props_violations({"a": 1})] == ["props"]


@pytest.mark.parametrize(
    ("name", "data", "fields"),
    [
        ("rate", 4, []),
        ("rate", True, ["rate.data"]),
        ("rate", None, ["rate.data"]),
        ("close", None, []),
        ("close", {}, []),
        ("close", 0, ["close.data"]),
        ("close", {"why": "done"}, ["close.data"]),
        ("clsoe", None, ["action"]),
    ],
)
def test_an_action_must_be_declared_and_carry_what_it_declares(name, data, fields):
    assert [violation.field for violation in load(SHOP).action_violations(name, data)] == fields


def test_no_action_passes_without_an_action_spec():
    assert said(load({}).action_violations("go", None)) == [
        'action "go" is not declared. Declared: none'
    ]


def test_a_snapshot_may_leave_slots_out_but_not_add_or_break_them():
    assert load(SHOP).context_violations({"page": 2}) == []
    assert said(load(SHOP).context_violations({"page": "2", "tabs": ""})) == [
        "page.value must be a number",
        "contextSpec slot tabs is not declared; did you mean tab? Declared: tab, page",
    ]


def test_channels_have_defaults_and_check_each_delivery():
    contract = load(SHOP)

    assert contract.channels["log"] == Channel(mode="append", replay="none", completable=False)
    assert contract.channels["sum"].completable
    assert contract.stream_violations("log", "a") == []
    assert said(contract.stream_violations("log", 1)) == ["log.payload must be a string"]


def test_context_defaults_are_a_valid_snapshot():
    unset = {
        "either": {"schema": {"type": ["string", "null"]}},
        "size": {"schema": {"type": "string", "enum": ["S", "M"]}},
    }

    contract = load({"contextSpec": SHOP["contextSpec"] | unset})

    assert contract.context_defaults == {"tab": "all", "page": 0}


def test_example_props_put_required_first_and_prefer_what_the_contract_gives():
    entries = {
        "a": {"schema": NUMBER, "default": 2, "example": 1},
        "b": {"schema": NUMBER, "default": 2, "example": "unfit"},
        "c": {"schema": {"enum": ["x", "y"]}, "required": True},
    }

    example = load({"propsSpec": {"properties": entries}}).example_props

    assert list(example.items()) == [("c", "x"), ("a", 1), ("b", 2)]


@pytest.mark.parametrize(("count", "rest"), [(25, "and 5 more"), (500_000, "at least 180 more")])
def test_violations_are_capped_and_the_rest_counted(count, rest):
    violations = load(SHOP).props_violations({"title": "", "items": [1] * count})

    assert len(violations) == 21
    assert rest in violations[-1].message


def test_long_names_and_values_are_cut_short():
    contract = load({"contextSpec": {"a": {"schema": {"enum": ["y" * 5000]}}}})

    violations = contract.context_violations({"a": "x" * 9000, "k" * 9000: 1})

    assert [len(str(violation)) < 500 for violation in violations] == [True, True]


def test_one_loaded_contract_serves_many_threads():
    contract = load(SHOP | {"x-fresh": True})

    with ThreadPoolExecutor(8) as pool:
        results = pool.map(lambda n: contract.props_violations({"title": n}), range(200))

    assert {tuple(said(result)) for result in results} == {("title must be a string",)}
    assert Contract.load(contract.text) is contract


def test_contracts_are_cached_by_their_size_and_not_their_number():
    def kept_after(others):
        first = weakref.ref(load(SHOP | {"x-first": len(others)}))
        first().props_violations({"title": "Cart"})
        for document in others:
            Contract.load(dump_json(document))
        return first() is not None

    assert kept_after([{"x-small": n} for n in range(2000)])
    assert not kept_after([{"x-large": [n, "x" * 200_000]} for n in range(100)])
