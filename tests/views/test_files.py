"""A file is one value to the rules, however its reference and its field are written."""

from tests.views.cards import view_of

FILE = {"fileId": "a", "name": "x.png", "mediaType": "", "size": 3, "sha256": "s", "url": "u"}


def test_a_reference_is_a_download_and_a_list_of_them_is_no_table():
    props = {"one": FILE, "photos": [FILE, FILE], "rows": [{"title": "A", "scan": FILE}]}
    shown = view_of(props, schemas={"later": {"type": "array", "format": "file"}})["props"]

    assert shown["one"] == shown["rows"]["fields"]["scan"] == {"as": "file"}
    assert shown["photos"] == shown["later"] == {"as": "bullets", "item": {"as": "file"}}


def test_a_form_gets_a_fields_types_as_html_writes_them():
    fields = {
        "signature": {"type": "string", "format": "file", "contentMediaType": "image/*"},
        "table": {"format": "file", "accept": ["CSV", "*.tsv"]},
    }
    form = view_of({}, {"send": {"type": "object", "properties": fields}})["actions"]["send"][
        "form"
    ]

    assert form["properties"] == {
        "signature": fields["signature"] | {"accept": "image/*", "x-control": "signature"},
        "table": {"format": "file", "accept": ".csv,.tsv"},
    }
