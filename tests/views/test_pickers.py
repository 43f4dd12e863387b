"""Fields that are drawn, picked as a colour, or filled by picking a line of a diff."""

import pytest

from tests.e2e.card.schemas import TEXT, WHOLE, record
from tests.views.cards import has, view_of
from tests.views.test_guessed_values import form

PATCH = "--- a/app.py\n+++ b/app.py\n@@ -1 +1 @@\n-old\n+new\n"
FILES = {"files": [{"path": "app.py", "patch": PATCH}]}
SIDE = {"type": "string", "enum": ["LEFT", "RIGHT"]}


@pytest.mark.parametrize(
    ("key", "keywords", "chosen"),
    [
        ("signature", {"description": "As a data URL"}, ("signature", "data-url")),
        ("tenant_signature_png", {}, ("signature", "data-url")),
        ("sketch", {"description": "Base64 PNG"}, ("drawing", "base64")),
        ("photo", {"description": "The meter, as a data URI"}, (None, "data-url")),
        ("drawing", {"description": "Upload it as a data URL"}, (None, "data-url")),
        ("attachment", {"description": "Base64"}, (None, "base64")),
        ("logo", {"description": "An https link or a data URL"}, (None, None)),
        ("signature", {}, (None, None)),
        ("signature", {"description": "Type your full name"}, (None, None)),
        ("signature", {"description": "The base64 HMAC"}, (None, None)),
        ("signatureImageUrl", {}, (None, None)),
        ("sketch", {"description": "SVG path data"}, (None, None)),
        ("tint", {"format": "color"}, ("color", "color")),
        ("paint", {"pattern": "^#[0-9a-fA-F]{6}$"}, ("color", None)),
        ("accentColour", {"description": "Such as #336699"}, ("color", None)),
        ("color", {"description": "The car's colour"}, (None, None)),
    ],
)
def test_a_picker_is_chosen_only_where_the_schema_says_what_is_wanted(key, keywords, chosen):
    schema = record(**{key: TEXT | keywords})

    field = view_of({}, {"save": schema})["actions"]["save"].get("form", schema)["properties"][key]

    assert (field.get("x-control"), field.get("format", field.get("contentEncoding"))) == chosen


@pytest.mark.parametrize(
    ("props", "key", "source"),
    [
        (FILES, "path", "row.path"),
        (FILES, "file", "row.path"),
        ({"diff": PATCH}, "file", "pick.path"),
    ],
)
def test_a_comment_on_a_line_takes_its_file_line_and_side_from_the_pick(props, key, source):
    view = view_of(props, {"comment": form(key, "body", line=WHOLE, side=SIDE)})

    [picking] = view["actions"]["comment"]["also"]
    has(picking, on=next(iter(props)), sides={"old": "LEFT", "new": "RIGHT"})
    sources = {path: field["from"] for path, field in picking["fields"].items()}
    assert sources == {key: source, "line": "pick.line", "side": "pick.side"}


def test_a_side_whose_values_are_unclear_is_asked_for():
    side = {"type": "string", "enum": ["ours", "theirs"]}

    view = view_of(FILES, {"comment": form("path", line=WHOLE, side=side)})

    [picking] = view["actions"]["comment"]["also"]
    assert "sides" not in picking
    assert "side" not in picking["fields"]


def test_a_view_with_a_pick_on_a_line_can_be_sent_back():
    actions = {"comment": form("path", "body", line=WHOLE)}
    given = {"as": "row", "on": "files", "also": [{"as": "line", "on": "files"}]}

    assert view_of(FILES, actions, view={"actions": {"comment": given}}) == view_of(FILES, actions)


@pytest.mark.parametrize(
    ("held", "control"), [("A\nB", "textarea"), ("word " * 20, "textarea"), ("Short", None)]
)
def test_a_field_that_starts_from_a_passage_has_room_for_it(held, control):
    form = {"type": "object", "properties": {"caption": {"type": "string"}}}
    action = view_of({"suggestedCaption": held}, {"save": form})["actions"]["save"]

    assert action.get("form", form)["properties"]["caption"].get("x-control") == control


@pytest.mark.parametrize(
    ("more", "options", "control"),
    [
        ({}, {}, None),
        ({"description": "A slider"}, {}, "slider"),
        ({"x-control": "slider"}, {}, "slider"),
        ({}, {"intent": "Pain slider"}, "slider"),
        ({}, {"view": {"actions": {"send": {"fields": {"pain": {"as": "slider"}}}}}}, "slider"),
    ],
)
def test_a_range_is_a_slider_if_the_agent_asks_for_one(more, options, control):
    pain = {"type": "integer", "minimum": 0, "maximum": 10} | more
    schema = {"type": "object", "properties": {"pain": pain}}

    form = view_of({}, {"send": schema}, **options)["actions"]["send"].get("form", schema)

    field = form["properties"]["pain"]
    assert (field.get("x-control"), "x-asked" in field) == (control, bool(control))
    assert "default" not in field
