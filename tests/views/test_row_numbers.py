"""Rows that are known by a number or a marking can be acted on without typing it."""

import pytest

from tests.e2e.card.schemas import WHOLE
from tests.views.cards import has, view_of
from tests.views.test_actions import action_of, sources
from tests.views.test_guessed_values import form


def numbered(key, *numbers):
    return [{key: one, "type": "Plain", "note": f"No. {one}"} for one in numbers]


@pytest.mark.parametrize(
    ("rows", "key", "numbers", "is_from_row"),
    [
        ("sessions", "pid", (4821, 917, 5003), True),
        ("lots", "lot", (11, 12, 13), True),
        ("readings", "reading", (110, 120, 130), False),
        ("staff", "salary", (11, 12, 13), False),
    ],
)
def test_only_a_number_that_is_the_rows_own_is_taken_from_it(rows, key, numbers, is_from_row):
    action = action_of({rows: numbered(key, *numbers)}, "release", form("why", **{key: WHOLE}))

    assert sources(action) == ({key: f"row.{key}"} if is_from_row else {})


@pytest.mark.parametrize(
    ("name", "offers"), [("ring", [[4101, "4101 · Al"], [5204, "5204 · Bo"]]), ("addDesk", None)]
)
def test_a_first_field_is_offered_a_column_of_its_name_that_never_repeats(name, offers):
    desks = [{"name": "Al", "extension": 4101}, {"name": "Bo", "extension": 5204}]

    action = action_of({"desks": desks}, name, form(extension=WHOLE, times=WHOLE))

    field = action.get("form", {}).get("properties", {}).get("extension", {})
    assert (field.get("x-suggested"), sources(action)) == (offers, {})


def test_the_numbers_of_rows_get_no_separators():
    rows = [
        {"pid": 4821, "user": "Al", "locks": 1200},
        {"pid": 5003, "user": "Bo", "locks": 3400, "blockedBy": 4821, "behind": [4821]},
    ]

    fields = view_of({"sessions": rows})["props"]["sessions"]["fields"]

    views = fields["blockedBy"], fields["behind"]["item"], fields["locks"]
    assert [one["as"] for one in views] == ["text", "text", "number"]


def test_a_marked_row_is_known_and_offered_by_its_marking():
    beds = [{"id": "104-A", "roommate": "Al"}, {"id": "212-B", "roommate": "Bo"}]
    actions = {"createStay": form("guest", bedId={"enum": ["104-A", "212-B"]})}

    shared = view_of({"beds": beds}, actions)["actions"]["createStay"]["form"]["properties"]

    assert shared["bedId"]["enumNames"] == ["104-A · Al", "212-B · Bo"]
    has(view_of({"beds": [*beds, {"id": "305-C"}]})["props"]["beds"], title="id")


def test_a_tiles_picture_is_not_also_its_link():
    photos = [{"url": "https://example.com/1", "caption": "Front"}]
    hint = {"props": {"photos": {"as": "gallery", "image": "url"}}}

    has(view_of({"photos": photos}, view=hint)["props"]["photos"], link=None)


def test_a_persons_own_number_is_not_offered_the_ids_of_rows():
    tasks = [{"id": "t1", "task": "Oil"}, {"id": "t2", "task": "Test"}]

    action = action_of({"tasks": tasks}, "signOff", form("notes", "licenseNumber"))

    assert "x-suggested" not in str(action)
