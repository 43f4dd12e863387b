"""`loadblueprints`."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

from ggui_sessions.local import LocalAgent
from ggui_sessions.models import App, Blueprint, BlueprintVersion
from ggui_sessions.services.blueprints import versions
from tests.components.samples import NOTE, PROPS, fresh_contract, note

MANIFEST = {"id": "note", "name": "Café note", "category": "writing", "contract": NOTE}
AGENT = LocalAgent("shop")


@pytest.fixture
def write(tmp_path):
    def write(source=None, folder="note", encoding="utf-8", newline="\n", **manifest):
        (tmp_path / folder).mkdir(exist_ok=True, parents=True)
        text = json.dumps(MANIFEST | manifest, indent=2, ensure_ascii=False)
        for name, content in [("ggui.ui.json", text), ("index.tsx", source or note("Crème"))]:
            (tmp_path / folder / name).write_text(content, encoding, newline=newline)

    return write


@pytest.fixture
def load(tmp_path):
    def load(*options):
        output = io.StringIO()
        try:
            call_command("loadblueprints", tmp_path, *options, stdout=output, stderr=output)
        except CommandError as error:
            output.write(f"Failed: {error}")
        return output.getvalue().replace(f"{tmp_path}/", "")

    return load


def served():
    return AGENT.render("A note", NOTE, PROPS).cache.reason


def test_it_loads_once_and_again_only_on_a_change(db, write, load):
    write()
    assert load("--app", "shop").endswith("note: version 1 of shop\n")
    versions.pin(Blueprint.objects.get(), None)

    assert load().endswith("note: unchanged\n")
    assert served() == "The built-in card."

    write(note("Edited"))
    load()
    AGENT.render("A note", NOTE, PROPS, component=note("An agent's"))
    assert served() == "Version 2 of the component."


def test_agents_find_what_was_loaded(db, write, load):
    write(matchPatterns=["memo"])
    load("--app", "shop")

    [row] = AGENT.call("ggui_list_featured_blueprints").blueprints
    scores = [
        [found.score for found in AGENT.call("ggui_search_blueprints", query=query).results]
        for query in ("cafe NOTE", "memos", "invoice")
    ]

    assert (row.id, row.name, row.tags) == ("note", "Café note", ["writing"])
    assert scores == [[1], [0.7], []]
    assert "Crème" in AGENT.call("ggui_render_blueprint", blueprintId="note").code


def test_an_id_follows_its_changed_contract(db, write, load, contract):
    write()
    load("--app", "shop")
    write(contract=contract)
    load()

    assert AGENT.call("ggui_list_featured_blueprints").total == 1
    assert AGENT.call("ggui_render_blueprint", blueprintId="note").contract == contract
    assert served() == "Version 1 of the component."


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_on_windows_are_the_same_files(db, write, load, encoding):
    write()
    load("--app", "shop")

    write(encoding=encoding, newline="\r\n")

    assert load().endswith("note: unchanged\n")
    assert Blueprint.objects.get().manifest["name"] == "Café note"


def test_checking_needs_no_database(write, load):
    write()

    assert load("--check").endswith("note: ok\n")


@pytest.mark.parametrize(
    ("other", "message"),
    [
        ({"source": note(line="const a = ;")}, "other/index.tsx:6:13: error: Unexpected token"),
        ({"encoding": "cp1252"}, "Line 3 of ggui.ui.json is not UTF-8"),
        ({"entrypoint": "x"}, "entrypoint: is not a known key"),
        ({"entryPoint": "main.tsx"}, "There is no main.tsx beside it"),
        ({"contract": {"propSpec": {}}}, "propsSpec"),
        ({"id": "note"}, "note/ggui.ui.json has the same id"),
        ({"contract": NOTE}, "note/ggui.ui.json has the same contract"),
    ],
)
def test_one_fault_is_named_and_nothing_is_loaded(db, write, load, other, message):
    write()
    write(folder="other", **{"id": "other", "contract": fresh_contract()} | other)

    output = load("--app", "shop")

    assert message in output
    assert "Failed: 1 of 2" in output
    assert not BlueprintVersion.objects.exists()


def test_a_project_file_names_the_app_and_the_folders(db, write, load, tmp_path):
    App.objects.bulk_create([App(name="one"), App(name="two")])
    write(folder="ui/note")
    write(folder="node_modules/package", id="outside")
    assert load().endswith("Failed: Name the app with --app: one, two.")

    write(folder="drafts", source="(")
    project = {"schema": "1", "app": {"slug": "shop"}, "blueprints": {"include": ["ui/**/*.json"]}}
    (tmp_path / "ggui.json").write_text(json.dumps(project))

    assert load().endswith("note: version 1 of shop\n")
