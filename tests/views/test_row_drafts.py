"""A text that is asked for each row starts from the row's draft of it, and from nothing else."""

import pytest

from ggui_sessions.protocol.views import keeps_view
from tests.e2e.card.schemas import TEXT, many, record
from tests.views.cards import view_of
from tests.views.test_answers import keyed
from tests.views.test_guessed_values import SECRET
from tests.views.test_row_lists import field_of


def phrases(*columns, text="Ja"):
    rows = [{"key": "yes", "source": "Yes"}, {"key": "no", "source": "No"}]
    return {"phrases": [row | dict.fromkeys(columns, text) for row in rows]}


def entries(name, key):
    return record(name, **{name: many(record("key", key, key=TEXT, **{key: TEXT}))})


@pytest.mark.parametrize(
    ("action", "name", "key", "columns", "start"),
    [
        ("submit", "translations", "text", ["draft"], "Ja"),
        ("save", "translations", "text", ["translation"], "Ja"),
        ("save", "changes", "translation", ["target"], "Ja"),
        ("sendBatch", "lines", "translation", ["machineTranslation"], "Ja"),
        ("saveBatch", "lines", "caption", ["currentCaption"], "Ja"),
        ("sendBatch", "lines", "caption", ["currentCaption"], None),
        ("saveBatch", "lines", "caption", ["previousCaption"], None),
        ("saveBatch", "lines", "caption", ["draftCaption", "suggestedCaption"], None),
        ("saveBatch", "lines", "comment", ["draft"], None),
        ("saveBatch", "comments", "text", ["draft"], None),
        ("saveBatch", "translations", "text", [], None),
    ],
)
def test_an_entry_starts_only_from_what_is_plainly_its_own_text(action, name, key, columns, start):
    view = view_of(phrases(*columns), {action: entries(name, key)})

    assert [one.get(key) for one in field_of(view, action, name)["default"]] == [start, start]


def test_a_long_draft_gets_a_box_of_several_lines():
    props = phrases("draftResponse", text="Thank you for telling us about your stay.")

    view = view_of(props, {"sendBatch": entries("lines", "response")})

    response = field_of(view, "sendBatch", "lines")["items"]["properties"]["response"]
    assert response["x-control"] == "textarea"


@pytest.mark.parametrize("column", ["draft", "target", "translation"])
def test_an_object_of_texts_starts_from_the_rows_and_follows_them(column):
    view = view_of(phrases(column), {"save": record(translations=keyed(TEXT))})

    fields = field_of(view, "save", "translations")["properties"]
    assert {key: one["default"] for key, one in fields.items()} == {"yes": "Ja", "no": "Ja"}
    assert not keeps_view(view, phrases(column), phrases(column, text="Si"))


def test_a_secret_is_no_draft():
    schemas = {"phrases": many(record(key=TEXT, source=TEXT, draft=SECRET))}
    actions = {"saveBatch": entries("translations", "text")}

    assert "hunter2" not in str(view_of(phrases("draft", text="hunter2"), actions, schemas=schemas))


def test_a_target_that_is_a_text_is_offered_no_rows():
    view = view_of(phrases("target"), {"save": entries("lines", "target")})

    assert "x-suggested" not in str(view)
