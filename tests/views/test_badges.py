"""Which values become badges, and the colour that each gets."""

import pytest

from ggui_sessions.protocol.views.words import tone_of
from tests.views.cards import has, view_of


@pytest.mark.parametrize(
    ("tone", "statuses"),
    [
        ("error", ["Faulted", "safety hazard", "OUT_OF_ORDER", "payment failed", "P1", "red"]),
        ("warning", ["needs_sub", "Not fixed", "unpaid", "Awaiting parts", "low stock", "amber"]),
        ("success", ["Free", "deposit paid", "within limit", "on schedule", "green"]),
        ("info", ["In progress", "on job"]),
        (None, ["not due", "no issues", "non-urgent", "Low risk", "low", "fermenting", "Redwood"]),
        (None, ["The pump failed twice before it was replaced"]),
    ],
)
def test_a_status_is_coloured_by_the_words_in_it(tone, statuses):
    assert {status: tone_of(status) for status in statuses} == dict.fromkeys(statuses, tone)


@pytest.mark.parametrize(
    ("flag", "tones"),
    [
        ("depositPaid", {"false": "warning"}),
        ("done", None),
        ("inTolerance", {"false": "error"}),
        ("fragile", {"true": "info"}),
        ("needsSwap", {"true": "warning"}),
        ("isSevere", {"true": "error"}),
    ],
)
def test_a_flag_is_coloured_by_whether_its_name_is_good_news(flag, tones):
    has(view_of({flag: True})["props"][flag], tones=tones)


def test_repeated_status_words_are_badges_under_any_name():
    rows = [
        {"name": name, "vetting": vetting, "shift": shift}
        for name, vetting, shift in [
            ("Ada", "cleared", "early"),
            ("Bo", "pending", "late"),
            ("Cy", "cleared", "late"),
        ]
    ]
    fields = view_of({"staff": rows})["props"]["staff"]["fields"]
    assert (fields["vetting"]["as"], fields["shift"]["as"]) == ("badge", "text")


@pytest.mark.parametrize(
    ("name", "value", "kind"),
    [
        ("weatherAlert", "Gusts of 60 mph by noon", "alert"),
        ("warnings", ["Bites when its paws are touched"], "alert"),
        ("lastAlert", "Disk full", "text"),
    ],
)
def test_a_sentence_that_warns_is_an_alert(name, value, kind):
    assert view_of({name: value})["props"][name]["as"] == kind


@pytest.mark.parametrize(
    ("key", "words", "tones"),
    [
        ("state", ["up", "down"], {"up": "success"}),
        ("trend", ["up", "down"], None),
        ("flag", ["Low", "High", "Normal"], {"Low": "warning"}),
        ("level", ["low", "critical"], {"low": "warning"}),
        ("level", ["low", "high", "critical"], None),
        ("status", ["received", "outstanding"], {"outstanding": "warning"}),
        ("outcome", ["Good", "Outstanding"], {"Outstanding": "success"}),
    ],
)
def test_a_word_of_two_meanings_is_read_with_the_other_statuses(key, words, tones):
    rows = [{"name": f"Row {word}", key: word} for word in words]

    has(view_of({"rows": rows})["props"]["rows"]["fields"][key], tones=tones)


def test_a_phrase_warns_only_if_it_asks_for_something():
    phrases = ["Action needed", "Monitor", "Monitor paste", "Watch strap"]

    assert list(map(tone_of, phrases)) == ["warning", "warning", None, None]
