"""An id or a code that no rule links to a list can still be picked from what the card holds."""

import pytest

from ggui_sessions.protocol.views import keeps_view
from tests.e2e.card.schemas import TEXT, WHOLE, many, record
from tests.views.cards import view_of
from tests.views.test_guessed_values import SECRET, form

CREW = {
    "ashore": [{"id": "a1", "name": "Al"}],
    "aboard": [{"id": "b1", "name": "Bo"}, {"id": "b2", "name": "Cy"}],
}
EVERYONE = [["a1", "Ashore: Al"], ["b1", "Aboard: Bo"], ["b2", "Aboard: Cy"]]


def offered(props, name, schema, *path, **options):
    action = view_of(props, {name: schema}, **options)["actions"][name]
    field = action.get("form", schema)
    for key in path:
        field = field[key] if key in ("items", "propertyNames") else field["properties"][key]
    return field.get("x-suggested")


@pytest.mark.parametrize(
    ("field", "path"),
    [
        ({"sailorId": TEXT}, ["sailorId"]),
        ({"sailorIds": many(TEXT)}, ["sailorIds", "items"]),
        ({"lookout": TEXT | {"description": "The id of who keeps watch"}}, ["lookout"]),
        ({"watches": many(form("sailorId", "hour"))}, ["watches", "items", "sailorId"]),
        (
            {"watches": many(record(sailorIds=many(TEXT)))},
            ["watches", "items", "sailorIds", "items"],
        ),
        (
            {"hoursBySailor": {"type": "object", "additionalProperties": WHOLE}},
            ["hoursBySailor", "propertyNames"],
        ),
    ],
)
def test_an_id_is_offered_every_lists_rows_wherever_it_lies_in_the_form(field, path):
    assert offered(CREW, "muster", record(**field), *path) == EVERYONE


def test_keys_that_are_named_like_the_field_are_the_only_offer():
    props = CREW | {"stores": [{"id": 1, "name": "Rum", "holdId": h} for h in ("H1", "H1", "H2")]}

    schema = record(checks=many(form("holdId", "remark")))

    assert offered(props, "survey", schema, "checks", "items", "holdId") == [["H1"] * 2, ["H2"] * 2]


def test_a_code_is_offered_a_lists_own_codes():
    props = {"tariff": [{"code": "0901", "description": "Coffee"}]}

    found = offered(props, "declare", form("commodityCode", "weight"), "commodityCode")

    assert found == [["0901", "Tariff: Coffee"]]


@pytest.mark.parametrize(
    ("name", "key", "schema"),
    [
        ("call", "phoneNumber", TEXT),
        ("createWatch", "watchCode", TEXT),
        ("muster", "sailorId", WHOLE),
        ("muster", "sailorId", SECRET),
        ("muster", "remark", TEXT),
    ],
)
def test_nothing_is_offered_where_no_key_could_be_meant(name, key, schema):
    assert offered(CREW, name, form("why", **{key: schema}), key) is None


def test_a_secret_is_never_offered():
    schemas = {"ashore": many(record(id=SECRET, name=TEXT)), "aboard": many(record(name=SECRET))}

    schema = record(watches=many(form("sailorId", "hour")))

    found = offered(CREW, "muster", schema, "watches", "items", "sailorId", schemas=schemas)

    assert found == [["b1", "Aboard: b1"], ["b2", "Aboard: b2"]]


def test_choices_from_the_likeliest_list_still_offer_the_others():
    props = {"staff": CREW["ashore"], "aboard": CREW["aboard"]}

    found = offered(props, "page", form("recipientId"), "recipientId")

    assert [value for value, _ in found] == ["a1", "b1", "b2"]


def test_an_id_in_one_branch_of_a_union_is_offered_too():
    schema = record(target={"oneOf": [form("sailorId"), form("remark")]})

    target = view_of(CREW, {"muster": schema})["actions"]["muster"]["form"]["properties"]["target"]

    assert target["oneOf"][0]["properties"]["sailorId"]["x-suggested"] == EVERYONE
    assert target["oneOf"][1] == form("remark")


@pytest.mark.parametrize(("limits", "first"), [({}, 0), ({"minimum": 1}, 1)])
def test_an_index_is_offered_by_its_rows_name(limits, first):
    props = {"verses": [{"text": "Ebb"}, {"text": "Flow"}]}

    found = offered(props, "strike", record(verseIndex=WHOLE | limits), "verseIndex")

    assert found == [[first, "Ebb"], [first + 1, "Flow"]]


def test_a_group_that_may_be_null_still_may():
    schema = record(watch={"anyOf": [record(mate=form("sailorId")), {"type": "null"}]})

    watch = view_of(CREW, {"muster": schema})["actions"]["muster"]["form"]["properties"]["watch"]

    assert {"type": "null"} in watch["anyOf"]


def test_a_card_has_no_more_than_twenty_menus():
    schema = form(*(f"post{at}Id" for at in range(30)))

    assert str(view_of(CREW, {"muster": schema, "drill": schema})).count("x-suggested") == 20


def test_the_offer_follows_the_rows():
    view = view_of(CREW, {"muster": form("sailorId")})

    assert not keeps_view(view, CREW, CREW | {"ashore": [{"id": "a2", "name": "Di"}]})


@pytest.mark.parametrize("key", ["goat", "goatName", "treatedGoat"])
def test_rows_that_one_field_is_named_after_are_not_offered_to_the_first_text(key):
    props = {"goats": CREW["aboard"]}
    schema = record("drug", key, drug=TEXT, **{key: TEXT})

    assert offered(props, "treat", schema, "drug") is None
    assert view_of(props, {"treat": schema})["actions"]["treat"]["fields"][key]["choices"]


def test_rows_with_no_id_and_no_name_are_picked_by_their_code():
    props = {"goats": [{"tag": "UK1", "symptom": "Lame"}, {"tag": "UK2", "symptom": "Cough"}]}

    view = view_of(props, {"treat": form("drug", "goat")})

    assert view["actions"]["treat"]["fields"]["goat"]["id"] == "tag"


def test_an_enum_of_one_lists_codes_is_offered_with_the_rows_names():
    props = {"frames": [{"sku": "LJ-3", "name": "Maple"}, {"sku": "RM-8", "name": "Silver"}]}
    schema = record(finish=TEXT, frameSku={"enum": ["LJ-3", "RM-8"]})

    action = view_of(props, {"createOrder": schema})["actions"]["createOrder"]

    assert action["form"]["properties"]["frameSku"]["enumNames"] == [
        "LJ-3 · Maple",
        "RM-8 · Silver",
    ]


@pytest.mark.parametrize(
    ("ids", "names"), [(["b2", "b1"], ["Cy", "Bo"]), (["b1", "z9"], None), (["a1", "b1"], None)]
)
def test_an_enum_of_one_lists_ids_is_offered_by_the_rows_names(ids, names):
    schema = record(watches=many(record(sailorId={"enum": ids}, hour=WHOLE)))

    action = view_of(CREW, {"post": schema})["actions"]["post"]

    entry = action.get("form", schema)["properties"]["watches"]["items"]
    assert entry["properties"]["sailorId"].get("enumNames") == names
