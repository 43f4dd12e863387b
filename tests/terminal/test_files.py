"""Uploading from a path, and saving a card's file."""

import pytest

from tests.support.files import asking, attach, fetch
from tests.terminal.person import attached

pytestmark = pytest.mark.databases("sqlite")


async def test_files_are_uploaded_from_their_paths(agent, tmp_path):
    (table := tmp_path / "売上 1.csv").write_bytes(b"a,b")
    (empty := tmp_path / "empty.csv").touch()
    card = await agent.render(asking({"type": "array", "format": "file", "accept": ".csv"}))
    async with attached(card, size=(200, 50)) as person:
        await person.sees("Paths of files, one per line (.csv)")
        for path, refusal in (tmp_path, "There is no file at"), (__file__, "of the wrong type"):
            await person.fill("File", str(path))
            await person.press("ctrl+s")
            await person.sees(refusal)
        await person.fill("File", f"{table}\n'{empty}'\n{str(table).replace(' ', chr(92) + ' ')}")
        await person.press("ctrl+s")
        [event] = await agent.consume(card, timeout=20)

        gate = await agent.ask(card, "ask_user", schema={"format": "file"})
        await person.sees("The path of a file")
        await person.fill("Answer", str(table))
        await person.press("enter")
        files = [*event["actionData"]["file"], (await agent.answer_to(gate))["values"]["answer"]]

    assert [file["name"] for file in files] == [table.name, "empty.csv", table.name, table.name]
    assert [await fetch(agent, file) for file in files] == [b"a,b", b"", b"a,b", b"a,b"]


async def test_a_file_is_saved_and_replaces_nothing(agent, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "profile").write_bytes(b"mine")
    card = await agent.render(asking({"format": "file"}))
    async with attached(card, size=(200, 50)) as person:
        await agent.amend(card, out=await attach(agent, card, b"theirs", ".profile"))
        await person.sees(".profile (6 bytes; F4 saves)", "Save a file")
        await person.press("f4")
        await person.sees("Enter saves it")
        await person.press("enter")
        await person.sees("Type another name")
        await person.press("end", "2", "enter")
        await person.sees("Saved as")

    saved = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert saved == {"profile": b"mine", "profile2": b"theirs"}
