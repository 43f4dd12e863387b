"""Files on the card page and in the inbox: picking, dropping, pasting, resuming and saving."""

import asyncio
import contextlib
import hashlib
import random
import re
import resource
import sys

import boto3
import botocore.exceptions
import pytest
from playwright.async_api import expect

from tests.support.accessibility import violations
from tests.support.card_page import button, card_of, field, submitted
from tests.support.files import PNG, asking, attach, fetch, pick, saved
from tests.support.server import free_port
from tests.support.waiting import until

PARTS = re.compile(r"/files/.*offset=")
REPORT = {
    "propsSpec": {"properties": {"title": {"schema": {"type": "string"}}, "out": {"schema": {}}}},
    "actionSpec": {
        "send": {
            "label": "Send",
            "schema": {
                "type": "object",
                "properties": {
                    "table": {"type": "string", "format": "file", "accept": "csv", "maxBytes": 9},
                    "extras": {"type": "array", "items": {"format": "file"}, "maxItems": 3},
                    "note": {"type": "string"},
                },
                "required": ["table"],
            },
        }
    },
}
HAND_OVER = """(input, [type, name]) => {
    const data = new DataTransfer();
    data.items.add(new File([type], name));
    const init = {bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data};
    input.focus();
    input.dispatchEvent(new (type === "drop" ? DragEvent : ClipboardEvent)(type, init));
}"""
COMPONENT = """
import { useState } from "react";
import { Button } from "@ggui-ai/design";
import { FileDownload, FilePicker } from "@ggui-ai/views";
import { useAction } from "@ggui-ai/wire";

export default function Desk({ out }) {
  const send = useAction("send");
  const [[file], setFiles] = useState([]);
  return (
    <>
      <FilePicker label="Scan" action="send" onChange={setFiles} />
      <Button disabled={!file} onClick={() => send({ file })}>Hand in</Button>
      <FileDownload file={out} />
    </>
  );
}"""


async def opened(page, agent, contract, **options):
    card = await agent.render(contract, **options)
    await page.goto(card.url)
    return card, card_of(page)


async def test_files_are_picked_dropped_and_pasted_and_come_back_as_downloads(agent, page):
    card, shown = await opened(page, agent, REPORT)
    parts = []
    page.on("request", lambda request: PARTS.search(request.url) and parts.append(request))

    await button(shown, "Send").click()
    await expect(shown.get_by_role("alert")).to_have_text("This is required.")
    await pick(shown, "Table", **{"a.exe": b"x"})
    await expect(shown.get_by_text("a.exe is of the wrong type. Choose .csv.")).to_be_visible()
    assert not parts
    await pick(shown, "Table", **{"売上 表.csv": b"a,b"})
    await expect(shown.get_by_text("Uploaded")).to_be_visible()
    await pick(shown, "Table", **{"big.csv": b"x" * 10})
    await expect(shown.get_by_text("big.csv is 10 bytes. Choose a file of up to 9")).to_be_visible()
    assert len(parts) == 1

    await pick(shown, "Extras", empty=b"", unwanted=b"x")
    await button(shown, "Remove unwanted").click()
    for way in "drop", "paste":
        await shown.get_by_label("Extras").evaluate(HAND_OVER, [way, f"{way}.txt"])
    await expect(shown.get_by_text("Uploaded")).to_have_count(4)
    await pick(shown, "Extras", fourth=b"x")
    await expect(shown.get_by_text("Choose at most 3 files in all.")).to_be_visible()
    assert not await violations(page)
    await button(shown, "Send").click()

    [event] = await agent.consume(card)
    files = [event["actionData"]["table"], *event["actionData"]["extras"]]
    got = {file["name"]: await fetch(agent, file) for file in files}
    assert got == {"売上 表.csv": b"a,b", "empty": b"", "drop.txt": b"drop", "paste.txt": b"paste"}

    await agent.amend(card, out=[files[0], await attach(agent, card, PNG, "plot.png")])
    await agent.update(card, out=None, title="Next")
    await page.reload()
    await expect(shown.get_by_text("Superseded")).to_be_visible()
    await shown.get_by_text("plot.png").scroll_into_view_if_needed()
    await expect(shown.get_by_role("img", name="plot.png")).to_have_attribute("width", "2")
    assert await saved(page, shown, "売上 表.csv") == ("売上 表.csv", b"a,b")


async def test_a_send_waits_for_the_bytes_and_an_upload_follows_its_form(agent, page):
    card, shown = await opened(page, agent, REPORT)
    await page.route(PARTS, lambda route: route.abort())
    await pick(shown, "Table", **{"a.csv": b"a,b"})
    await pick(shown, "Extras", unwanted=b"x")
    await expect(shown.get_by_text("Waiting for the server")).to_have_count(2)
    await button(shown, "Cancel unwanted").click()

    waiting = "This will be sent when the upload has finished."
    await button(shown, "Send").click()
    await expect(shown.get_by_text(waiting)).to_be_visible()
    await field(shown, "Note").fill("a second thought")
    await expect(shown.get_by_text(waiting)).to_be_hidden()
    await agent.update(card, title="Next")
    await expect(shown.get_by_text("Not uploaded")).to_be_visible()
    await button(card_of(page, 1), "Send").click()
    await expect(card_of(page, 1).get_by_text(waiting)).to_be_visible()
    assert await submitted(agent, card) == []
    await page.unroute(PARTS)

    [event] = await agent.consume(card, timeout=20)
    assert await fetch(agent, event["actionData"].pop("table")) == b"a,b"
    assert event["actionData"] == {"note": "a second thought"}
    listed = await agent.get(f"/api/v1/sessions/{card.id}/files/")
    assert [file["name"] for file in listed["results"]] == ["a.csv"]


async def test_a_component_uploads_and_offers_a_download(agent, page):
    # The app's later cards with the same contract would get this component too.
    contract = asking({"format": "file"}) | {"streamSpec": {"log": {"schema": {}}}}
    card, shown = await opened(page, agent, contract, component=COMPONENT)

    await pick(shown, "Scan", **{"page.html": b"<h1>Hi"})
    await button(shown, "Hand in").click()

    [event] = await agent.consume(card)
    await agent.amend(card, out=event["actionData"]["file"])
    assert await saved(page, shown, "page.html") == ("page.html", b"<h1>Hi")


@pytest.mark.parametrize("place", ["card", "inbox"])
async def test_a_gate_is_answered_with_a_file(agent, page, place):
    card = await agent.render(asking({"format": "file"}))
    other = await attach(agent, card, b"for the card's viewers", "other.txt")
    gate = await agent.ask(
        card, "ask_user", schema={"format": "file"}, answeredBy={"subjects": ["bo"]}
    )
    where = {"sessionId": card.id} if place == "card" else {"inbox": True}
    link = await agent.call("ggui_create_link", subject="bo", **where)
    await page.goto(url := link["cardUrl"])
    question = page.get_by_role("group", name="May I?")

    await pick(question, "Your answer", **{"scan.png": PNG})
    await button(question, "Send answer").click()

    assert await fetch(agent, (await agent.answer_to(gate))["values"]["answer"]) == PNG
    await expect(question.get_by_role("img", name="scan.png")).to_have_attribute("width", "2")
    assert await saved(page, question, "scan.png") == ("scan.png", PNG)
    if place == "inbox":
        route = f"/inbox/api/files?{url.partition('?')[2]}&gate={gate}&file={other['fileId']}"
        assert (await agent.server.http.get(route)).status == 404


@pytest.fixture
async def bucket():
    """The settings for a bucket of a local S3-compatible server, and a count of its bytes."""
    port, quiet = free_port(), asyncio.subprocess.DEVNULL
    command = [sys.executable, "-m", "moto.server", "-H", "127.0.0.1", "-p", str(port)]
    moto = await asyncio.create_subprocess_exec(*command, stdout=quiet, stderr=quiet)
    options = {
        "endpoint_url": f"http://127.0.0.1:{port}",
        "aws_access_key_id": "test",
        "aws_secret_access_key": "test",
    }
    store = boto3.resource("s3", region_name="us-east-1", **options).Bucket("cards")

    async def create():
        with contextlib.suppress(botocore.exceptions.EndpointConnectionError):
            return await asyncio.to_thread(store.create)

    try:
        await until(create)
        env = {f"AWS_{name.upper().removeprefix('AWS_')}": value for name, value in options.items()}
        env |= {"GGUI_S3_BUCKET": "cards", "AWS_EC2_METADATA_DISABLED": "true"}
        yield env, lambda: sum(part.size for part in store.objects.all())
    finally:
        moto.kill()
        await moto.wait()


@pytest.mark.slow
async def test_100_mb_go_to_disk_through_a_full_disk_and_a_restart(start_server, page, tmp_path):
    server = await start_server()
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1_500_000, -1))

    async def make_room(shown):
        await expect(shown.get_by_text("The server has no room for the file")).to_be_visible()
        await button(shown, "Send").click()
        await expect(shown.get_by_role("alert")).to_contain_text("A file was not uploaded")
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (-1, -1))
        await button(shown, "Try again").click()

    await upload_through_a_restart(server, page, tmp_path, make_room)


@pytest.mark.slow
async def test_100_mb_go_to_s3_through_a_restart(start_server, page, tmp_path, bucket):
    env, stored_bytes = bucket
    server = await start_server(env=env)

    card = await upload_through_a_restart(server, page, tmp_path)

    assert stored_bytes() >= 100_000_000
    assert not (server.folder / "data/files").exists()
    await (await server.agent()).call("ggui_delete_session", sessionId=card.id)
    await until(lambda: stored_bytes() == 0)


async def upload_through_a_restart(server, page, folder, first=None):
    data, agent = random.Random(1).randbytes(100_000_000), await server.agent()
    (path := folder / "large.bin").write_bytes(data)
    card, shown = await opened(page, agent, asking({"format": "file"}))
    offsets = []

    def note(request):
        offsets.extend(map(int, re.findall(r"offset=(\d+)", request.url)))

    page.on("request", note)
    # A part is held, as the rest could otherwise arrive before the test has heard of this one.
    held = asyncio.get_running_loop().create_future()
    await page.route(re.compile(r"offset=2\d{7}"), lambda route: held.set_result(route), times=1)
    await shown.get_by_label("File").set_input_files(path)
    if first:
        await first(shown)
    await button(shown, "Send").click()
    await (await until(lambda: held.done() and held.result())).continue_()
    await server.kill()
    await expect(shown.get_by_text("Waiting for the server")).to_be_visible()
    await server.start()

    [event] = await until(lambda: agent.consume(card))
    file, sha256 = event["actionData"]["file"], hashlib.sha256(data).hexdigest()
    assert file["sha256"] == hashlib.sha256(await fetch(agent, file)).hexdigest() == sha256
    assert offsets == sorted(offsets)
    return card
