"""Files on the server: who may send and read what, and when a file goes."""

import asyncio
import base64
import hashlib
import io
import json
import random
import resource
import uuid
from datetime import timedelta
from urllib.parse import urlencode

import aiohttp
import pytest
from django.core.management import call_command
from django.utils import timezone

from ggui_sessions.models import CardFile, Inbox
from ggui_sessions.services.access import inbox_links
from ggui_sessions.services.cards import operations
from tests.support.agent import RefusedError
from tests.support.files import Uploader, asking, attach, fetch
from tests.support.inbox import Inbox as InboxRoutes
from tests.support.stored import update_rows, update_session, with_locked_session
from tests.support.tab import acked, refusal
from tests.support.waiting import until

pytestmark = pytest.mark.databases("sqlite")
both_databases = pytest.mark.databases("sqlite", "postgresql")

DATA = random.Random(1).randbytes(1_200_000)
LONG_AGO = timezone.now() - timedelta(days=30)


@pytest.fixture
async def card(agent):
    return await agent.render(asking({"format": "file"}))


@pytest.fixture
def person(server, card):
    return Uploader(server, card)


async def refused(call):
    with pytest.raises(RefusedError) as caught:
        await call
    return caught.value


def folders_of(files):
    return list(CardFile.objects.filter(pk__in=files).values_list("folder", flat=True))


def command(*arguments):
    call_command(*arguments, stdout=(printed := io.StringIO()))
    return printed.getvalue()


async def on_disk(server, *files):
    """A function that says which of the files still have bytes in the data folder."""
    folders = [(await server.run(folders_of, [file["fileId"]]))[0] for file in files]
    return lambda: [(server.folder / "data/files" / folder).exists() for folder in folders]


@both_databases
async def test_an_action_carries_a_reference_and_the_agent_gets_the_bytes(
    agent, card, person, tabs
):
    upload = await person.begin("C:\\fakepath\\売上 \u202e2026\r\n.csv", len(DATA))
    first, again = await asyncio.gather(*(person.put(upload, 0, DATA[:100_000]) for _ in "12"))
    assert first == again == await person.put(upload, 700_000, DATA[700_000:])
    file = await person.finish(again, DATA)
    await (await tabs.open(card)).act("send", {"file": file})

    [event] = await agent.consume(card)

    assert event["actionData"]["file"] == {
        "fileId": upload["fileId"],
        "name": "売上 2026.csv",
        "mediaType": "text/csv",
        "size": len(DATA),
        "sha256": hashlib.sha256(DATA).hexdigest(),
        "url": f"{agent.server.url}/api/v1/sessions/{card.id}/files/{upload['fileId']}/",
    }
    assert await fetch(agent, file) == DATA
    assert (await person.download(file)).content_disposition.filename == "売上 2026.csv"
    assert (await agent.get(f"/api/v1/sessions/{card.id}/files/"))["results"] == [file]


@pytest.mark.parametrize(
    ("field", "as_sent"),
    [
        ({"type": "string", "format": "file"}, lambda file: file),
        ({"type": "object", "format": "file"}, lambda file: file),
        ({"type": "array", "format": "file"}, lambda file: [file]),
        ({"type": "array", "items": {"type": "string", "format": "file"}}, lambda file: [file]),
        ({"anyOf": [{"format": "file"}, {"type": "null"}]}, lambda file: file),
    ],
)
async def test_a_file_field_is_taken_however_it_is_written(server, agent, tabs, field, as_sent):
    card, other = await agent.render(asking(field)), await agent.render(asking(field))
    own, foreign = [await Uploader(server, each).upload("empty", b"") for each in (card, other)]
    unfinished = own | {"fileId": (await Uploader(server, card).begin("late", 5))["fileId"]}
    tab = await tabs.open(card)

    for wrong in foreign, unfinished, own | {"url": "http://localhost/"}, own | {"name": "x"}:
        assert refusal(await tab.try_act("send", {"file": as_sent(wrong)})) == "CONTRACT_VIOLATION"
    await tab.act("send", {"file": as_sent(own)})

    assert (own["size"], await fetch(agent, own)) == (0, b"")
    assert "LINT_" not in str(card.result.get("validationFindings"))


async def test_a_string_field_still_takes_a_string(agent, tabs):
    card = await agent.render(asking({"type": "string", "format": "file"}))
    await (await tabs.open(card)).act("send", {"file": "data:text/plain;base64,aGk="})
    assert len(await agent.consume(card)) == 1


@pytest.mark.parametrize(
    ("limits", "name", "declared", "size", "outcome"),
    [
        ({"contentMediaType": "text/csv"}, "A.CSV", "application/vnd.ms-excel", 9, "text/csv"),
        ({"accept": ["image/*", "pdf"]}, "scan.PDF", "", 9, "application/pdf"),
        ({"accept": "image/*, .pdf"}, "photo", "image/heic", 9, "image/heic"),
        ({"accept": "image/*, .pdf"}, "a.exe", "", 9, "wrong type. Choose image/* or .pdf."),
        ({"maxBytes": 2000}, "a", "x\r\ny: z", 2000, "application/octet-stream"),
        (
            {"maxBytes": 2000},
            "a",
            "",
            2001,
            "a is 2,001 bytes. Choose a file of up to 2,000 bytes.",
        ),
        ({"maxBytes": 10**12}, "a", "", 200_000_000, "a is 200 MB. Choose a file of up to 105 MB."),
    ],
)
async def test_a_fields_limits_hold_before_any_byte(
    server, agent, limits, name, declared, size, outcome
):
    person = Uploader(server, await agent.render(asking({"format": "file", **limits})))
    try:
        upload = await person.begin(name, size, mediaType=declared)
        got = (await person.finish(upload, bytes(size)))["mediaType"]
    except RefusedError as error:
        got = error.message
    assert got.endswith(outcome)


async def test_a_file_cannot_move_to_a_stricter_field_or_outgrow_its_size(server, agent, tabs):
    fields = {"any": {"format": "file"}, "small": {"format": "file", "maxBytes": 3}}
    card = await agent.render(asking({"type": "object", "properties": fields}))
    person = Uploader(server, card)
    file = await person.upload("a.txt", b"four")

    reply = await (await tabs.open(card)).try_act("send", {"file": {"small": file}})

    assert "up to 3 bytes" in json.dumps(reply)
    assert (await refused(person.put(await person.begin("b", 3), 0, b"four"))).status == 400


@pytest.mark.parametrize(
    "field",
    [
        {"maxBytes": 3, "items": {"format": "file"}},
        {"maxBytes": 3, "format": "file", "items": {"format": "file"}},
        {"format": "file", "items": {"maxBytes": 3}},
        {"maxBytes": 3, "items": {"$ref": "#/$defs/file"}},
        {"format": "file", "items": {"$ref": "#/$defs/small"}},
        {"items": {"$ref": "#/$defs/file", "maxBytes": 3}},
    ],
)
async def test_a_lists_limits_hold_wherever_they_are_written(server, agent, tabs, field):
    field = {"type": "array", **field}
    definitions = {"file": {"format": "file"}, "small": {"format": "file", "maxBytes": 3}}
    alone = Uploader(server, await agent.render(asking(field, definitions)))
    assert "up to 3 bytes" in (await refused(alone.begin("a", 4))).message

    fields = {"any": {"format": "file"}, "small": field}
    card = await agent.render(asking({"type": "object", "properties": fields}, definitions))
    fits, large = [await Uploader(server, card).upload("a", bytes(size)) for size in (3, 4)]
    tab = await tabs.open(card)
    assert "up to 3 bytes" in json.dumps(await tab.try_act("send", {"file": {"small": [large]}}))
    await tab.act("send", {"file": {"small": [fits]}})


async def test_access_is_that_of_the_card(server, agent, stranger, card, person):
    file = await person.upload("a.txt", b"text")
    viewer = Uploader(server, await agent.link(card, scope="view"))
    someone_else = Uploader(server, await agent.link(card, subject="ben"))
    elsewhere = Uploader(server, await agent.render(asking({"format": "file"})))

    assert (await viewer.download(file)).data == b"text"
    assert (await refused(viewer.begin("a", 1))).status == 403
    assert (await refused(person.begin("a", 1, action="poke"))).status == 403
    assert (await refused(someone_else.cancel(file))).status == 404
    assert ((await elsewhere.download(file)).status, await fetch(stranger, file)) == (404, 404)
    assert (await refused(attach(stranger, card, b"x", "x"))).status == 404

    await server.run(with_locked_session, card.id, operations.revoke_links, by="a test")

    assert ((await person.download(file)).status, await fetch(agent, file)) == (401, b"text")


async def test_only_those_who_may_answer_upload_to_a_gate(server, agent, card, person, tabs):
    gate = await agent.ask(card, "ask_user", schema={"format": "file"}, answeredBy=["ada"])
    ada = await agent.link(card, subject="ada")
    assert (await refused(person.begin("a", 1, gateId=gate))).status == 403

    file = await Uploader(server, ada).upload("receipt.png", b"png", gateId=gate)
    acked(await (await tabs.open(ada)).respond(gate, "answer", answer=file))

    assert (await agent.answer_to(gate))["values"] == {"answer": file}


@pytest.mark.parametrize("as_form", [False, True])
async def test_an_agent_attaches_a_file_that_is_never_a_page(agent, card, person, as_form):
    page = b"<script>alert(1)</script>" + DATA * 5
    if as_form:
        form = aiohttp.FormData(quote_fields=False)
        form.add_field("file", io.BytesIO(page), filename="結果.html", content_type="text/html")
        file = await attach(agent, card, form)
    else:
        file = await attach(agent, card, io.BytesIO(page), "../結果.html")
    await agent.update(card, out=file)

    download = await person.download(file)

    assert (file["name"], file["mediaType"], download.data) == ("結果.html", "text/html", page)
    assert (download.content_type, download.content_disposition.type) == (
        "application/octet-stream",
        "attachment",
    )
    assert download.headers["Content-Security-Policy"].startswith("sandbox")


async def test_a_wrong_attachment_is_refused_with_its_cause(agent, card):
    broken = {"Content-Type": "multipart/form-data"}
    assert "has no name" in (await refused(attach(agent, card, b"x"))).message
    assert "form is broken" in (await refused(attach(agent, card, b"x", "x", broken))).message


async def test_a_model_gets_a_link_and_reads_a_small_file(agent, stranger, card, person, tabs):
    tab, sent = await tabs.open(card), {"a.csv": "\ufeffü,1".encode(), "b.png": b"png", "c": DATA}
    for name, data in sent.items():
        await tab.act("send", {"file": await person.upload(name, data)})

    async with agent.over_mcp() as mcp, stranger.over_mcp() as other:
        result = await mcp.client.call_tool("ggui_consume", {"sessionId": card.id})
        text, picture, large = [b.uri for b in result.content if b.type == "resource_link"]

        assert (await mcp.client.read_resource(text)).contents[0].text == "ü,1"
        assert (await mcp.client.read_resource(picture)).contents[0].blob == "cG5n"
        with pytest.raises(Exception, match="with the app's key"):
            await mcp.client.read_resource(large)
        with pytest.raises(Exception, match="has no file"):
            await other.client.read_resource(text)


async def test_only_a_file_of_the_card_gets_a_link(agent, card, tabs):
    anything = {"type": "object", "additionalProperties": True}
    open_card = await agent.render(asking(anything))
    own, foreign = [await attach(agent, one, b"x", "a.txt") for one in (open_card, card)]
    fakes = [foreign, own | {"name": "b.txt"}, own | {"fileId": "1"}, dict.fromkeys(own)]
    tab, typed = await tabs.open(open_card), {"typed": [*fakes, own]}
    gate = await agent.call(
        "ggui_open_gate", sessionId=open_card.id, kind="form", title="Any?", schema=anything
    )
    await tab.act("send", {"file": typed})
    answer = {"gateId": gate["gateId"], "action": "accept", "values": typed}
    await agent.call("ggui_runtime_respond_gate", sessionId=open_card.id, **answer)

    async with agent.over_mcp() as mcp:
        for tool, about in ("await_gate", "gateId"), ("consume", "sessionId"):
            result = await mcp.client.call_tool(f"ggui_{tool}", {about: gate[about]})
            links = [block.uri for block in result.content if block.type == "resource_link"]
            assert links == [f"ggui://files/{own['fileId']}"]


async def test_a_card_in_a_chat_host_moves_files_through_tools(agent, card):
    async def call(tool, **arguments):
        return await agent.call(f"ggui_runtime_{tool}", sessionId=card.id, **arguments)

    upload = await call("begin_upload", action="send", name="a.bin", size=len(DATA))
    while "file" not in upload:
        part = DATA[upload["offset"] :][: upload["partBytes"]]
        place = {"fileId": upload["fileId"], "offset": upload["offset"]}
        upload = await call("upload_part", **place, data=base64.b64encode(part).decode())
    read = await call("read_file", fileId=upload["fileId"], offset=1_100_000)

    assert base64.b64decode(read["data"]) == DATA[1_100_000:]


@both_databases
async def test_files_go_when_cancelled_unused_swept_or_deleted(server, agent, card, person, tabs):
    cancelled, unused, read, unread = [await person.upload(name, b"x") for name in "abcd"]
    attached, tab = await attach(agent, card, b"x", "e"), await tabs.open(card)
    await tab.act("send", {"file": read})
    await agent.consume(card)
    await tab.act("send", {"file": unread})
    kept = await on_disk(server, cancelled, unused, read, attached, unread)

    await person.cancel(cancelled)
    await person.cancel(read)
    await until(lambda: kept() == [False, True, True, True, True])
    await server.run(update_rows, CardFile, {"session": card.id}, created_at=LONG_AGO)
    await server.run(command, "sweepsessions")
    assert kept() == [False, False, True, True, True]
    await server.run(update_session, card.id, expires_at=LONG_AGO)
    await server.run(command, "sweepsessions")
    assert kept() == [False, False, False, False, True]
    await agent.call("ggui_delete_session", sessionId=card.id)
    await until(lambda: not any(kept()))


async def test_abandoned_uploads_make_room(server, card, person):
    whole = await person.upload("whole", b"x")
    for _ in range(20):
        await person.begin("left", 100 * 2**20)
    assert "never sent" in (await refused(person.begin("next", 1))).message

    await server.run(update_rows, CardFile, {"session": card.id}, created_at=LONG_AGO)

    await person.upload("next", b"y")
    assert (await on_disk(server, whole))() == [True]


async def test_a_persons_files_are_exported_and_erased(server, agent, card, tmp_path):
    name = uuid.uuid4().hex
    file = await Uploader(server, await agent.link(card, subject=name)).upload("cv.pdf", DATA)
    kept = await on_disk(server, file)

    for number, export in enumerate([["exportperson", name], ["exportsessions", card.id]]):
        lines = await server.run(command, *export, "--files", tmp_path / str(number))
        assert file["sha256"] in lines
        assert (tmp_path / str(number) / file["fileId"]).read_bytes() == DATA
    await server.manage("eraseperson", name)

    assert (kept(), await fetch(agent, file)) == ([False], 404)


async def test_an_upload_outlives_a_full_disk_and_a_kill(start_server):
    server = await start_server(env={"GGUI_MAX_FILE_BYTES": "3000000"})
    agent = await server.agent()
    card = await agent.render(asking({"format": "file"}))
    person, data = Uploader(server, card), DATA * 2
    assert (await refused(attach(agent, card, io.BytesIO(DATA * 3), "big"))).status == 413
    upload = await person.put(await person.begin("a", len(data)), 0, data[:100_000])

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1_500_000, -1))
    full = await refused(person.put(upload, 100_000, io.BytesIO(data[100_000:2_000_000])))
    also_full = await refused(attach(agent, card, io.BytesIO(data), "b"))
    await server.restart()

    assert (full.status, also_full.status, "no room" in full.message) == (507, 507, True)
    assert await fetch(agent, await person.finish(upload, data)) == data


def revoke_inbox(subject):
    inbox_links.revoke_links(Inbox.objects.get(subject=subject), by="operator")


async def test_revoking_an_inbox_link_ends_its_download(server, agent, card):
    subject, data = uuid.uuid4().hex, DATA * 20  # More than the sockets' buffers hold.
    question = {"title": "Which?", "schema": {"format": "file"}, "answeredBy": [subject]}
    gate = await agent.call("ggui_open_gate", sessionId=card.id, kind="ask_user", **question)
    link = await agent.call("ggui_create_link", inbox=True, subject=subject)
    inbox = InboxRoutes(server, link=link["cardUrl"])
    file = await attach(agent, card, io.BytesIO(data), "large.bin")
    assert await inbox.answer(gate["gateId"], "answer", answer=file) == "ack"
    query = inbox.query | {"gate": gate["gateId"], "file": file["fileId"]}

    # An ordinary client's receive buffer can grow until it holds the whole file.
    download, writer = await server.slow_reader(f"GET /inbox/api/files?{urlencode(query)}")
    assert await download.readexactly(10) == data[:10]
    await server.run(revoke_inbox, subject)

    with pytest.raises((asyncio.IncompleteReadError, ConnectionResetError)):
        await download.readexactly(len(data) - 10)
    writer.close()
