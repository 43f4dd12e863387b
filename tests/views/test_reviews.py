"""How a review's calls are shown, and how what a reviewer types becomes arguments."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ggui_sessions.protocol.documents import dump_json
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.protocol.views import with_gate_view
from ggui_sessions.protocol.views.hidden_characters import spelled, unspelled
from ggui_sessions.protocol.views.review_edits import with_typed_edits
from ggui_sessions.protocol.views.reviews import call_views

AWKWARD = {
    "10": 2**63 - 1,
    "2": 1.0,
    "none": None,
    "empty": "",
    "padded": "a  ",
    "crlf": "one\r\ntwo\r\n",
    "mixed": "one\r\ntwo\n",
    "a.b": 1,
    "a": {"b": 2, "rows": [{"n": -0.0}]},
    "amount": 5,
}
PYDANTIC = {
    "$defs": {"Speed": {"enum": ["slow", "fast"], "type": "string"}},
    "properties": {
        "speed": {"$ref": "#/$defs/Speed"},
        "limit": {"anyOf": [{"type": "integer"}, {"type": "null"}], "default": 10},
        "cc": {"anyOf": [{"type": "array", "items": {"type": "string"}}, {"type": "null"}]},
        "dry": {"type": "boolean", "description": "Changes nothing."},
        "anything": {},
    },
    "required": ["speed"],
}
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e30, 1e30) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=8,
)


def call_of(arguments, name="tool", **more):
    return {"id": "1", "name": name, "arguments": arguments, "allowed": ["edit"], **more}


def view_of(arguments, **more):
    return call_views([call_of(arguments, **more)], [], is_open=True)[0]


def by_name(rows):
    return {row["name"]: row for row in rows}


def edited(arguments, typed, **more):
    values = {"decisions": [{"id": "1", "type": "edit", "typed": typed}]}
    return with_typed_edits([call_of(arguments, **more)], values)["decisions"][0]["arguments"]


@pytest.mark.parametrize(
    ("tool", "arguments", "language"),
    [
        ("run", {"query": "delete from users"}, "sql"),
        ("run_sql", {"query": "VACUUM"}, "sql"),
        ("Bash", {"command": "rm -rf build"}, "bash"),
        ("apply", {"input": "--- a\n+++ b\n@@ -1 +1 @@\n-x\n+y"}, "diff"),
        ("Write", {"content": "x = 1", "file_path": "a.py"}, "py"),
        ("python_repl", {"code": "print(1)"}, "python"),
        ("search", {"query": "cheap flights"}, None),
        ("redeem", {"code": "SUMMER-10"}, None),
    ],
)
def test_code_is_shown_as_code(tool, arguments, language):
    field = view_of(arguments, name=tool)["fields"][0]

    assert (field["as"], field.get("language")) == ("code" if language else "text", language)


def test_mail_has_its_headers_first_and_its_body_last_and_loses_no_argument():
    mail = {"body": "Hi", "track": True, "subject": "News", "bcc": ["x@y.z"], "to": "a@b.c"}

    shown = [(field["name"], field.get("mail")) for field in view_of(mail)["fields"]]

    rest = [("subject", "subject"), ("track", None), ("body", "body")]
    assert shown == [("to", None), ("bcc", None), *rest]


def test_what_is_easy_to_miss_is_spelled_out():
    arguments = {"pa\u200bth": "a\u202etxt.exe", "to": "p\u0430ypal.com", "tag": "ok\U000e0041"}
    view = view_of(AWKWARD | arguments, name="read\u2066\n")
    fields = {field["name"]: [field["text"], *field["notes"]] for field in view["fields"]}

    assert view["name"] == "read⟨U+2066⟩⟨U+000A⟩"
    assert fields == {
        "10": ["9223372036854775807"],
        "2": ["1.0"],
        "none": ["null"],
        "empty": ["", "Empty text"],
        "padded": ["a  ", "Ends with 2 spaces"],
        "crlf": ["one\ntwo\n", "Ends with 1 line break", "Lines end in CRLF"],
        "mixed": [
            "one⟨U+000D⟩\ntwo\n",
            "Ends with 1 line break",
            "1 hidden character, shown by code",
        ],
        '"a.b"': ["1"],
        "a.b": ["2"],
        "a.rows[0].n": ["-0.0"],
        "amount": ["5"],
        '"pa⟨U+200B⟩th"': ["a⟨U+202E⟩txt.exe", "1 hidden character, shown by code"],
        "to": ["p\u0430ypal.com", "“p\u0430ypal” mixes Cyrillic and Latin letters"],
        "tag": ["ok⟨U+E0041⟩", "1 hidden character, shown by code"],
    }


def test_emoji_and_persian_are_left_alone_and_a_forged_mark_is_not():
    for text in ("👩\u200d💻 ❤\ufe0f", "\u0645\u06cc\u200c\u0631\u0648\u0645"):
        assert spelled(text) == text
    assert unspelled(spelled("⟨U+0041⟩")) == "⟨U+0041⟩"


@given(st.dictionaries(st.text(), JSON, max_size=4))
def test_a_form_that_is_posted_untouched_changes_nothing(arguments):
    form = view_of(arguments)["form"]
    posted = {one["name"]: one["text"].replace("\n", "\r\n") for one in form["controls"]}

    assert len(posted) == len(form["controls"])
    assert dump_json(edited(arguments, posted)) == dump_json(arguments)
    assert dump_json(edited(arguments, form["json"])) == dump_json(arguments)


def test_an_edit_changes_only_what_was_typed():
    typed = {"amount": " +9007199254740993 ", "crlf": "one\nthree\n", "a.b": ".5", "padded": False}
    expected = AWKWARD | {"amount": 2**53 + 1, "crlf": "one\r\nthree\r\n"}
    expected["a"] = AWKWARD["a"] | {"b": 0.5}
    del expected["padded"]

    assert dump_json(edited(AWKWARD, typed)) == dump_json(expected)


def test_the_form_follows_the_schema_and_adds_no_default():
    arguments = {"speed": "slow", "cc": None, "extra": 1}
    controls = by_name(view_of(arguments, schema=PYDANTIC)["form"]["controls"])

    assert list(controls) == ["speed", "cc", "extra", "limit", "dry", "anything"]
    assert (controls["speed"]["options"], controls["speed"]["blanks"]) == (["slow", "fast"], [])
    assert controls["limit"]["placeholder"] == "Not given (default: 10)"
    assert controls["dry"]["help"] == "Changes nothing."
    typed = {"cc": "a@b.c\n\n d@e.f ", "dry": "true", "limit": ""}
    expected = arguments | {"cc": ["a@b.c", "d@e.f"], "dry": True}
    assert edited(arguments, typed, schema=PYDANTIC) == expected
    assert edited({"limit": "5"}, {"limit": "5"}, schema=PYDANTIC) == {"limit": 5}


@pytest.mark.parametrize(
    "schema",
    [
        {"$ref": "#"},
        {"$ref": "https://example.com/tool.json"},
        {"anyOf": [{"$ref": "#"}, {"$ref": "#"}], "properties": [], "required": True},
        {"properties": {"n": {"$ref": "#/nowhere/0", "type": [{}], "enum": 3, "description": 1}}},
    ],
)
def test_a_schema_that_makes_no_sense_gives_the_form_of_the_arguments(schema):
    assert view_of({"n": 1}, schema=schema)["form"] == view_of({"n": 1})["form"]


@pytest.mark.parametrize(
    ("typed", "path", "cause"),
    [
        ({"amount": "1,500"}, ".amount", "no commas"),
        ({"amount": ""}, ".amount", "needs a value"),
        ({"amount": "1e999"}, ".amount", "infinite"),
        ({"amount": "0.12345678901234567891"}, ".amount", "more digits"),
        ({"none": "yes"}, ".none", "double quotes"),
        ({"empty": "⟨U+D800⟩"}, ".empty", "surrogate"),
        ({"unknown": "1"}, "", "names of its fields"),
        ('{"a": 1, "a": 2}', "", "twice"),
        ("[]", "", "JSON object"),
        ("[" * 100_000, "", "nested"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_read_is_refused_at_its_field(typed, path, cause):
    with pytest.raises(GguiError) as refused:
        edited(AWKWARD, typed)

    [violation] = refused.value.violations
    assert violation.field == f"decisions[0].arguments{path}"
    assert cause in violation.message


def test_a_call_with_very_many_arguments_is_shown_whole_as_json():
    arguments = {f"key{number}": number for number in range(600)}

    view = view_of(arguments)

    assert [json.loads(field["text"]) for field in view["fields"]] == [arguments]
    assert view["form"]["controls"] == []


def test_the_record_shows_what_was_changed_added_and_left_out():
    decision = {"id": "1", "type": "edit", "arguments": {"same": 1, "n": 2, "new": True}}

    [view] = call_views([call_of({"same": 1, "n": 1, "old": "x"})], [decision], is_open=False)

    assert [(f["name"], f.get("was", {}).get("text"), f["text"]) for f in view["fields"]] == [
        ("same", None, "1"),
        ("n", "1", "2"),
        ("old", "x", ""),
        ("new", "", "true"),
    ]


@pytest.mark.parametrize(("title", "is_ours"), [("Run tool?", True), ("Run payroll?", False)])
def test_only_a_title_that_the_server_worded_is_marked_for_translation(title, is_ours):
    gate = {"kind": "review", "title": title, "calls": [call_of({})], "answeredBy": "anyone"}

    assert with_gate_view(gate)["view"].get("isOurTitle", False) == is_ours
