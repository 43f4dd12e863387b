"""The words of a `scale` are shown on the fields that have its range."""

import pytest

from tests.e2e.card.schemas import TEXT, WHOLE, many, record
from tests.views.cards import view_of
from tests.views.test_answers import ROWS, THREE, asked, keyed

WORDS = ["No", "Partly", "Yes"]
STEPS = [{"const": step, "title": word} for step, word in enumerate(WORDS, 1)]
NUMBERED = [{"value": step, "label": word} for step, word in enumerate(WORDS, 1)]


def on_scale(scale, key="pace", schema=THREE):
    """The field, and whether the scale is still shown apart from it."""
    form = record(**{key: schema})
    view = view_of({"scale": scale}, {"send": form})
    field = view["actions"]["send"].get("form", form)["properties"][key]
    return field, view["props"]["scale"]["as"] != "hidden"


@pytest.mark.parametrize(
    "scale",
    [WORDS, NUMBERED, {"1": "No", "2": "Partly", "3": "Yes"}, {"min": 1, "labels": WORDS}],
)
def test_a_word_for_each_step_becomes_the_choices(scale):
    field, is_apart = on_scale(scale)

    assert (field["anyOf"], is_apart) == (STEPS, False)


@pytest.mark.parametrize(
    ("scale", "key", "said"),
    [
        ({"min": 1, "max": 3, "minLabel": "No", "maxLabel": "Yes"}, "pace", "1 = No · 3 = Yes"),
        (["No", "Yes"], "pace", "1 = No · 3 = Yes"),
        (WORDS, "rating", "1 = No · 2 = Partly · 3 = Yes"),
    ],
)
def test_words_for_the_ends_or_for_stars_become_the_help(scale, key, said):
    field, is_apart = on_scale(scale, key)

    assert (field["description"], "anyOf" in field, is_apart) == (said, False, False)


@pytest.mark.parametrize(
    ("scale", "key"),
    [
        ([*WORDS, "Very"], "pace"),
        ({"min": 0, "max": 2, "labels": WORDS}, "pace"),
        ({"0": "No", "1": "Partly", "2": "Yes"}, "pace"),
        ([1, None, {"value": []}], "pace"),
        ("1:50", "pace"),
        (WORDS, "guestCount"),
    ],
)
def test_another_scale_or_a_count_is_left_alone(scale, key):
    field, is_apart = on_scale(scale, key)

    assert (field.keys() & {"anyOf", "description"}, is_apart) == (set(), True)


@pytest.mark.parametrize("noun", ["question", "statement"])
def test_the_words_reach_each_entry_of_a_list(noun):
    answers = many(record("score", **{f"{noun}Id": TEXT}, score=THREE))

    view = view_of({f"{noun}s": ROWS, "scale": WORDS}, {"send": record("answers", answers=answers)})

    assert str(STEPS) in str(view["actions"])
    assert view["props"]["scale"] == {"as": "hidden"}


@pytest.mark.parametrize(("scale", "steps"), [(NUMBERED, STEPS), (WORDS, None)])
def test_answers_with_no_range_take_only_numbers_that_the_scale_gives(scale, steps):
    fields = asked({"questions": ROWS, "scale": scale}, "answers", keyed(WHOLE))

    assert fields["a"].get("anyOf") == steps
