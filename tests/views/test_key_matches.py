"""A field that is not called an id is still offered the things that it may mean, by name."""

import pytest

from tests.e2e.card.schemas import NUMBER, TEXT, WHOLE, many, record
from tests.views.cards import has, view_of
from tests.views.test_any_keys import offered
from tests.views.test_guessed_values import SECRET, form

CREW = [{"id": "u1", "name": "Al"}, {"id": "u2", "name": "Bo"}]
BOATS = [{"id": "b1", "name": "Gull"}, {"id": "b2", "name": "Tern"}]
VERDICT = {"enum": ["yes", "no"]}


def map_of(value, **more):
    return {"type": "object", "additionalProperties": value, **more}


def action_of(props, entry, name="decide", **options):
    return view_of(props, {name: entry}, **options)["actions"][name]


@pytest.mark.parametrize(
    ("key", "schema"), [("from", TEXT), ("keep", TEXT), ("rejected", many(TEXT))]
)
def test_a_part_that_a_row_plays_is_picked_from_the_only_list(key, schema):
    fields = action_of({"boats": BOATS}, record(**{key: schema}), "merge")["fields"]

    assert fields == {key: {"choices": "props.boats", "id": "id", "title": "name", "other": True}}


def test_an_example_says_which_list_is_meant_and_sends_nothing():
    fields = action_of({"crew": CREW, "boats": BOATS}, {"example": {"x": "b2", "y": "u1"}})[
        "fields"
    ]

    has(fields["x"], choices="props.boats", other=True, initial=None)
    has(fields["y"], choices="props.crew", other=True, initial=None)


@pytest.mark.parametrize(
    ("props", "field", "path", "values"),
    [
        ({"buoys": {"b-1": {"name": "Bell"}}}, {"buoyId": TEXT}, [], ["b-1"]),
        ({"stock": {"A-1": 4, "B-2": 0.5}}, {"sku": TEXT}, [], ["A-1", "B-2"]),
        ({"changed": ["a.py", "b.py"]}, {"paths": many(TEXT)}, ["items"], ["a.py", "b.py"]),
        ({"ranks": ["mate"]}, {"posts": many(form("rank"))}, ["items", "rank"], ["mate"]),
        ({"crew": CREW}, {"bills": many(form("paidBy"))}, ["items", "paidBy"], ["u1", "u2"]),
        ({"logs": [{"sha": "a1"}, {"sha": "b2"}]}, {"base": TEXT}, [], ["a1", "b2"]),
        ({"boats": BOATS}, {"escort": TEXT | {"pattern": "^b"}}, [], ["b1", "b2"]),
        ({"tides": {"2027-01-04": 3}}, {"on": TEXT | {"format": "date"}}, [], ["2027-01-04"]),
        ({"approvalToken": "t_8f"}, {"token": TEXT}, [], ["t_8f"]),
    ],
)
def test_keys_are_found_wherever_the_card_holds_them(props, field, path, values):
    found = offered(props, "decide", record(**field), *field, *path)

    assert [value for value, _ in found] == values


@pytest.mark.parametrize("rows", [BOATS, [{"hull": "b1"}, {"hull": "b2"}]], ids=["ids", "codes"])
@pytest.mark.parametrize("name", ["paint", "logRepair"])
def test_rows_that_no_action_names_are_offered_to_the_first_text_of_any_action(rows, name):
    schema = record("coats", "vessel", "yard", coats=WHOLE, vessel=TEXT, yard=TEXT)

    assert [value for value, _ in offered({"boats": rows}, name, schema, "vessel")] == ["b1", "b2"]
    assert offered({"boats": rows}, name, schema, "yard") is None
    assert "fields" not in action_of({"boats": rows}, schema, name)


def test_a_first_column_of_codes_is_offered_as_ids_are():
    found = offered({"boats": [{"hull": "b1"}]}, "paint", form("vesselId"), "vesselId")

    assert [value for value, _ in found] == ["b1"]


@pytest.mark.parametrize("name", ["search", "add", "addBoat"])
def test_an_action_that_makes_or_finds_rows_is_not_offered_them(name):
    assert offered({"boats": BOATS}, name, form("port"), "port") is None


def test_what_people_write_afresh_gets_no_menu():
    schema = record(name=TEXT, city=TEXT, tags=many(TEXT), amount=NUMBER, meta=map_of(TEXT))
    letter = form("to", "subject")

    view = view_of({"boats": BOATS}, {"report": schema, "mail": letter, "verify": form("code")})

    assert "x-suggested" not in str(view)
    assert "choices" not in str(view["actions"])


def test_a_secret_dictionary_gives_no_keys():
    schemas = {"vault": map_of(TEXT, writeOnly=True)}

    assert offered({"vault": {"K-1": "x"}}, "drop", form("key"), "key", schemas=schemas) is None


def test_an_id_is_not_picked_from_the_outer_list_if_its_own_lies_deeper():
    props = {"fleets": [{"id": "f1", "name": "N", "ports": [{"id": "p1", "boats": BOATS}]}]}

    action = action_of(props, form("boatId"))

    assert "choices" not in action.get("fields", {}).get("boatId", {})
    assert action["form"]["properties"]["boatId"]["x-suggested"] == [["b1", "Gull"], ["b2", "Tern"]]


def test_the_ends_of_a_new_edge_are_not_taken_from_an_old_one():
    props = {"boats": BOATS, "tows": [{"source": "b1", "target": "b2"}]}

    fields = action_of(props, form("source", "target"), "connect")["fields"]

    assert [field.get("choices") for field in fields.values()] == ["props.boats"] * 2


@pytest.mark.parametrize(
    ("props", "entry"),
    [
        ({"boats": [one | {"plan": "no"} for one in BOATS]}, record(plan=map_of(VERDICT))),
        ({"boats": BOATS, "crew": CREW}, record(plan=map_of(WHOLE, description="Keyed by boat"))),
        ({"boats": BOATS, "crew": CREW}, {"example": {"plan": {"b2": 3}}}),
    ],
)
def test_a_map_that_is_keyed_by_rows_has_an_optional_field_for_each(props, entry):
    plan = action_of(props, entry)["form"]["properties"]["plan"]

    assert {key: one["title"] for key, one in plan["properties"].items()} == {
        "b1": "Gull",
        "b2": "Tern",
    }
    assert not plan.get("required")


@pytest.mark.parametrize(("key", "is_by_row"), [("decisions", True), ("preferences", False)])
def test_a_map_whose_keys_may_be_anything_stays_open(key, is_by_row):
    part = action_of({"boats": BOATS}, record(**{key: map_of(VERDICT)}))["form"]["properties"][key]

    assert (part["additionalProperties"] is False) == is_by_row


def test_a_map_from_one_list_to_another_offers_both():
    props = {"boats": BOATS, "crew": CREW}

    sure = action_of(props, {"example": {"berths": {"u1": "b2"}}})["form"]["properties"]["berths"]
    unsure = action_of(props, record(berths=map_of(TEXT)))["form"]["properties"]["berths"]

    assert sure["properties"]["u2"]["x-suggested"] == [["b1", "Gull"], ["b2", "Tern"]]
    for part in ("propertyNames", "additionalProperties"):
        assert [value for value, _ in unsure[part]["x-suggested"]] == ["b1", "b2", "u1", "u2"]


@pytest.mark.parametrize(
    ("name", "schema", "mode"),
    [("calls", form("id", "title"), "append"), ("near", many(form("id", "title")), "replace")],
)
def test_rows_that_arrive_on_a_channel_are_offered(name, schema, mode):
    streams = {name: {"schema": schema, "mode": mode}}

    field = action_of({"port": "Hull"}, form("callId"), streams=streams)["fields"]["callId"]

    assert field == {"choices": f"streams.{name}", "id": "id", "title": "title", "other": True}


def test_a_streamed_secret_is_not_offered():
    streams = {"calls": {"schema": record(id=SECRET, title=TEXT), "mode": "append"}}

    assert "fields" not in action_of({"port": "Hull"}, form("callId"), streams=streams)
