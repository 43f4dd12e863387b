"""Events that run across one midnight are not cut in two by a calendar."""

import pytest

from tests.views.cards import view_of
from tests.views.test_guessed_values import form


@pytest.mark.parametrize(
    ("last", "actions", "expected"),
    [
        (("05T01:00", "05T02:00"), {}, "gantt"),
        (("04T23:00", "05T00:00"), {}, "calendar"),
        (("05T21:00", "05T22:00"), {}, "calendar"),
        (("05T01:00", "05T02:00"), {"move": form("id", "start")}, "calendar"),
    ],
)
def test_one_nights_events_share_an_axis_unless_they_are_moved(last, actions, expected):
    stops = [
        {"id": start, "name": "Jam", "start": f"2027-01-{start}", "end": f"2027-01-{end}"}
        for start, end in (("04T22:00", "04T22:30"), last)
    ]

    assert view_of({"stops": stops}, actions)["props"]["stops"]["as"] == expected
