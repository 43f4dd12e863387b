"""An agent's `File` and `attach`, against a real server."""

import asyncio
import copy
import pickle
import random
from typing import Annotated

import pytest
from pydantic import BaseModel

from ggui_sessions.client import (
    CardFiles,
    Client,
    Contract,
    File,
    FileLimits,
    GguiError,
    blocking,
)
from ggui_sessions.testing.person import Person

pytestmark = pytest.mark.databases("sqlite")

DATA = random.Random(1).randbytes(2_500_000)


class Result(BaseModel):
    out: File | None = None


class Upload(BaseModel):
    table: Annotated[File, FileLimits(".csv", max_bytes=3_000_000)]
    photos: Annotated[list[File] | None, FileLimits(["image/*"])] = None


CONTRACT = Contract(props=Result, actions={"send": Upload})


@pytest.fixture
def table(tmp_path):
    (path := tmp_path / "売上 & co.csv").write_bytes(DATA)
    return path


def test_limits_go_on_the_file_wherever_they_are_written():
    fields = CONTRACT.document["actionSpec"]["send"]["schema"]["properties"]

    assert fields["table"] == {"format": "file", "accept": ".csv", "maxBytes": 3_000_000}
    assert fields["photos"]["anyOf"][0]["items"] == {"format": "file", "accept": "image/*"}


async def test_a_file_goes_from_a_tests_person_to_the_agent_and_back(agent, ggui, table, tmp_path):
    card = await ggui.render("Files", CONTRACT)
    with Person(agent.server.url, agent.key) as person:
        shown = await asyncio.to_thread(person.card, "Files")
        with pytest.raises(GguiError, match="wrong type"):
            shown.upload("send", __file__)
        shown.act("send", {"table": shown.upload("send", table)})

        file = (await anext(card.actions())).data.table
        assert (file.name, file.size) == (table.name, len(DATA))
        assert (await copy.deepcopy(file).save(tmp_path / "saved")).read_bytes() == DATA
        for content, name, data in (table, None, DATA), (b"", "empty", b""):
            await card.amend(out=await card.attach(content, name=name))
            assert shown.props["out"]["name"] == (name or table.name)
            assert shown.download(shown.props["out"]) == data

    assert agent.key.encode() not in pickle.dumps(file)
    restored = pickle.loads(pickle.dumps(file))
    assert restored == file
    with pytest.raises(RuntimeError, match=r"client\.file"):
        await restored.save(tmp_path / "again")
    assert (await ggui.file(restored).save(tmp_path / "again")).read_bytes() == DATA


def test_blocking_code_asks_for_a_file_and_attaches_one(agent, table, tmp_path):
    url = agent.server.url
    with blocking(Client(url, agent.key)) as ggui, Person(url, agent.key) as person:
        card = ggui.render("Files", CONTRACT)
        gate = card.open_gate("ask_user", "Which table?", File)
        (question := person.gate("Which table?")).answer(question.upload(table))

        assert gate.answer().value.save_blocking(tmp_path / "saved").read_bytes() == DATA
        card.amend(Result(out=card.attach(table)))
        assert card.state().props["out"]["size"] == len(DATA)


async def test_a_failed_download_leaves_the_old_file_alone(ggui, tmp_path):
    card = await ggui.render("Files", CONTRACT)
    file = (await card.attach(b"new", name="a")).model_dump()
    (path := tmp_path / "kept").write_bytes(b"old")
    gone = file["url"].replace(file["fileId"], card.id)

    for change, cause in ({"sha256": "0"}, "does not match"), ({"url": gone}, "has no file"):
        with pytest.raises(GguiError, match=cause):
            await ggui.file(file | change).save(path)

    assert [one.read_bytes() for one in tmp_path.iterdir()] == [b"old"]


async def test_transfers_outlive_a_restart_and_name_a_limit(start_server, table, tmp_path):
    server = await start_server(env={"GGUI_MAX_FILE_BYTES": "3000000"})
    async with Client(server.url, await server.key(), retry_seconds=90) as ggui:
        card = await ggui.render("Files", CONTRACT)
        with pytest.raises(GguiError, match="over the limit of 3,000,000 bytes"):
            await card.attach(DATA * 20, name="large")

        def kill_half_way(sent, size):
            if sent and not restarts:
                server.process.kill()
                restarts.append(asyncio.create_task(server.restart()))

        restarts, files = [], CardFiles(card.url, retry_seconds=90)
        reference = await files.upload(table, action="send", on_progress=kill_half_way)

        await restarts[0]
        assert (await ggui.file(reference).save(tmp_path / "saved")).read_bytes() == DATA
