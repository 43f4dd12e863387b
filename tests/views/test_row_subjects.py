"""Which list an action goes on when it names two things, and what its form starts from."""

import pytest

from tests.e2e.card.schemas import NUMBER, TEXT, record
from tests.views.cards import has, view_of

VANS = [{"name": "Red", "drivers": ["Al Ames"]}, {"name": "Blue", "drivers": ["Bo Best"]}]
VAN = {"type": "string", "enum": ["Red", "Blue"]}
LOTS = [{"id": "l1", "name": "Vase", "weight": 4, "price": 90, "suggestedPrice": 80}]


def action_of(props, name, schema, hint=None):
    return view_of(props, {name: schema}, view={"actions": {name: hint or {}}})["actions"][name]


def test_the_id_beside_an_enum_says_which_rows_get_the_button():
    send = record("lotId", "van", lotId=TEXT, van=VAN)

    action = action_of({"vans": VANS, "lots": LOTS}, "sendVan", send)

    has(action, on="lots", fields={"lotId": {"from": "row.id"}})


def test_an_id_is_never_picked_from_a_list_of_names():
    props = {"vans": VANS, "spare": [{"id": "d7", "name": "Cy Cole"}]}

    action = action_of(props, "assignVan", record("driverId", "van", driverId=TEXT, van=VAN))

    assert action["form"]["properties"]["driverId"]["x-suggested"] == [["d7", "Spare: Cy Cole"]]


def test_an_enum_with_a_choice_that_no_row_has_is_asked_for():
    cancel = record("van", van={"type": "string", "enum": ["Red", "Blue", "Hired"]})

    has(action_of({"vans": VANS}, "cancelVan", cancel), on=None, fields=None)


def test_a_new_finding_does_not_start_from_the_last_one():
    schema = record("lotId", "weight", "price", lotId=TEXT, weight=NUMBER, price=NUMBER)

    fields = action_of({"lots": LOTS}, "recordSale", schema)["fields"]

    assert fields == {"lotId": {"from": "row.id"}, "price": {"initial": "row.price"}}


def test_a_suggestion_can_be_changed_unless_the_action_agrees_to_it():
    schema = record("lotId", "ask", lotId=TEXT, ask=NUMBER, note=TEXT)
    hint = {"fields": {"lotId": "row.id", "ask": "row.suggestedPrice"}}

    offer, accept = (action_of({"lots": LOTS}, name, schema, hint) for name in ("offer", "accept"))

    assert offer["fields"]["ask"] == {"initial": "row.suggestedPrice"}
    assert accept["fields"]["ask"] == {"from": "row.suggestedPrice"}


def test_an_enum_of_the_hidden_ids_of_props_has_their_labels():
    props = {"ours": {"id": "b10", "title": "Emma"}, "theirs": {"id": "b11", "title": "Emma"}}

    action = action_of(props, "merge", record("keep", keep={"enum": ["b11", "b10"]}))

    assert action["form"]["properties"]["keep"]["enumNames"] == ["Theirs · b11", "Ours · b10"]


def test_an_edit_that_could_only_send_the_rows_own_value_asks_for_it():
    schema = record("lotId", "weight", lotId=TEXT, weight=NUMBER)
    hint = {"fields": {"lotId": "row.id", "weight": "row.weight"}}

    edit, ship = (action_of({"lots": LOTS}, name, schema, hint) for name in ("setWeight", "ship"))

    assert edit["fields"]["weight"] == {"initial": "row.weight"}
    assert ship["fields"]["weight"] == {"from": "row.weight"}


def test_of_two_ids_that_name_no_list_neither_is_taken_from_the_row():
    schema = record("vehicleId", "itemNoteId", vehicleId=TEXT, itemNoteId=TEXT)

    action = action_of({"lots": LOTS, "bids": LOTS}, "load", schema, {"on": "lots"})

    assert "row.id" not in str(action)


def test_a_text_that_starts_from_a_time_gets_a_picker():
    cues = [{"id": "c1", "name": "Fog", "start": "2031-03-04T12:30:00"}]

    action = action_of({"cues": cues}, "editCue", record("id", "start", id=TEXT, start=TEXT))

    assert action["form"]["properties"]["start"]["format"] == "iso-date-time"


def test_an_action_that_sets_a_value_lets_its_suggestion_be_changed():
    hint = {"fields": {"lotId": "row.id", "ask": "row.suggestedPrice"}}

    action = action_of(
        {"lots": LOTS}, "setAsk", record("lotId", "ask", lotId=TEXT, ask=NUMBER), hint
    )

    assert action["fields"]["ask"] == {"initial": "row.suggestedPrice"}


def test_a_field_that_starts_from_its_row_still_offers_the_rows_of_another_list():
    rota = [{"id": "s1", "duty": "Door", "person": "Al"}]
    free = [{"name": "Bo", "phone": "1"}, {"name": "Cy", "phone": "2"}]
    schema = record("id", "person", id=TEXT, person=TEXT)

    action = action_of({"rota": rota, "free": free}, "assign", schema)

    assert [one for one, _ in action["form"]["properties"]["person"]["x-suggested"]] == ["Bo", "Cy"]


def test_a_second_id_is_picked_from_the_only_other_list():
    props = {"lots": LOTS, "waiting": [{"id": "w1", "name": "Al"}]}

    action = action_of(props, "offer", record("lotId", "bidderId", lotId=TEXT, bidderId=TEXT))

    has(action["fields"]["bidderId"], choices="props.waiting", other=True)


def test_a_text_that_is_to_be_rewritten_opens_in_a_box():
    schema = record("lotId", "name", lotId=TEXT, name=TEXT, note=TEXT)
    hint = {"fields": {"lotId": "row.id", "name": "row.name"}}

    action = action_of({"lots": LOTS}, "rewrite", schema, hint)

    assert action["fields"] == {"lotId": {"from": "row.id"}, "name": {"initial": "row.name"}}


def _form(**fields):
    return {"type": "object", "properties": fields, "required": [*fields]}


@pytest.mark.parametrize("sector", [{"enum": ["City", "Coast"]}, {"type": "string"}])
def test_an_action_that_fills_an_empty_list_is_not_put_on_its_rows(sector):
    schemas = {"offers": {"type": "array", "items": _form(sector={"type": "string"})}}

    view = view_of({"offers": []}, {"offerOvertime": _form(sector=sector)}, schemas=schemas)

    assert view["actions"]["offerOvertime"]["as"] == "form"


def test_an_id_that_is_said_to_be_of_either_list_is_offered_both():
    props = {
        "incidents": [{"id": "INC-1", "type": "Fall"}],
        "missedMeds": [{"id": "MAR-1", "drug": "Donepezil"}],
    }
    item = {"type": "string", "description": "Incident or missed medication id"}

    action = view_of(props, {"signOff": _form(itemId=item)})["actions"]["signOff"]

    offered = action["form"]["properties"]["itemId"]["x-suggested"]
    assert [value for value, _ in offered] == ["INC-1", "MAR-1"]


def test_a_rows_own_words_are_rewritten_in_a_box():
    clues = [{"id": "1A", "clue": "Bath, for one"}, {"id": "4A", "clue": "Quick"}]
    form = _form(id={"type": "string"}, clue={"type": "string"})

    action = view_of({"clues": clues}, {"editClue": form})["actions"]["editClue"]

    assert action["fields"]["clue"] == {"initial": "row.clue"}
