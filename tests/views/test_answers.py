"""Answers that are picked by their words, and sent as a place or under a row's id."""

import pytest

from tests.e2e.card.schemas import TEXT, WHOLE, many, record
from tests.views.cards import has, view_of

ROWS = [{"id": "a", "text": "The room was warm."}, {"id": "b", "text": "The food was good."}]
THREE = WHOLE | {"minimum": 1, "maximum": 3}
SHARE = WHOLE | {"minimum": 0, "maximum": 100}


def keyed(schema):
    return {"type": "object", "additionalProperties": schema}


def asked(props, key, schema):
    action = view_of(props, {"send": record(**{key: schema})})["actions"]["send"]
    return action.get("form", record(**{key: schema}))["properties"][key].get("properties")


@pytest.mark.parametrize(
    ("name", "key", "schema"),
    [
        ("options", "optionIndex", WHOLE),
        ("choices", "selected_index", THREE),
        ("answers", "index", WHOLE),
        ("options", "selectedIndices", many(WHOLE)),
        ("slogans", "sloganIdx", WHOLE),
    ],
)
def test_a_place_among_texts_is_picked_by_its_words(name, key, schema):
    view = view_of({name: ["Ebb", "Flow", "Slack"]}, {"answer": record(**{key: schema})})

    assert view["actions"]["answer"]["fields"][key] == {"choices": f"props.{name}", "id": "index"}


@pytest.mark.parametrize(
    ("key", "schema"), [("pageIndex", WHOLE), ("optionIndex", WHOLE | {"description": "1-based"})]
)
def test_a_place_that_may_be_counted_otherwise_is_not_guessed(key, schema):
    view = view_of({"options": ["Ebb", "Flow"]}, {"answer": record(**{key: schema})})

    assert "choices" not in view["actions"]["answer"].get("fields", {}).get(key, {})


@pytest.mark.parametrize(("name", "key"), [("items", "responses"), ("criteria", "scores")])
def test_each_row_is_asked_within_the_answers_range(name, key):
    fields = asked({name: ROWS}, key, keyed(THREE))

    assert list(fields) == ["a", "b"]
    has(fields["b"], title="The food was good.", type="integer", minimum=1, maximum=3)


def test_ratings_beside_other_things_keep_their_open_keys():
    assert not asked({"hotels": ROWS}, "ratings", keyed(THREE))


def test_a_scale_names_the_steps_only_if_it_has_a_word_for_each():
    def steps(*scale):
        field = asked({"statements": ROWS, "scale": list(scale)}, "answers", keyed(THREE))["a"]
        return [(one["const"], one["title"]) for one in field.get("anyOf", ())]

    assert steps("No", "Partly", "Yes") == [(1, "No"), (2, "Partly"), (3, "Yes")]
    assert steps("No", "Yes") == []


def test_a_questions_options_count_from_the_answers_minimum():
    questions = [{"id": "q", "text": "Tide?", "options": ["Ebb", "Flow"]}]

    field = asked({"questions": questions}, "answers", keyed(THREE))["q"]

    assert [one["const"] for one in field["anyOf"]] == [1, 2]


@pytest.mark.parametrize(("name", "starts"), [("saveMix", [70, 30]), ("adjust", [None, None])])
def test_numbers_named_after_rows_start_from_them(name, starts):
    mix = [{"grain": "Pale malt", "share": 70}, {"grain": "Rye", "share": 30}]

    view = view_of({"mix": mix}, {name: record(paleMalt=SHARE, rye=SHARE)})

    fields = view["actions"][name]["form"]["properties"].values()
    assert [(one.get("default"), one["x-control"]) for one in fields] == [
        (start, "slider") for start in starts
    ]


def test_a_merged_items_further_fields_get_views():
    streams = {"changes": {"schema": record(berth=TEXT, remark=TEXT), "mode": "replace"}}

    stream = view_of({"berth": "North"}, streams=streams)["streams"]["changes"]

    has(stream, into="", fields={"remark": {"as": "text"}})


def test_an_amount_with_a_unit_is_no_money_and_a_question_keeps_its_mark():
    view = view_of({"dose": {"amount": 2.5, "unit": "ml"}}, intent="Is this right? Check it.")

    assert view["props"]["dose"]["fields"]["amount"] == {"as": "number", "unitFrom": "unit"}
    assert view["title"] == "Is this right?"
