"""Legal or nearly legal ways for one app, or one of its links, to keep the server busy.

Each prepares what it needs, yields once, and then does what is measured. Its docstring is its row.
"""

import asyncio
import hashlib
import io
import random
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import aiohttp
import psycopg

from tests.support.server import MANAGE

from .wire import CONTRACT, SLICE, Agent, Json

KIB, MIB = 2**10, 2**20
PING = b'\x81\x8f\0\0\0\0{"type":"ping"}'
ANY_ACTION = {"actionSpec": {"say": {"label": "Say", "schema": {}}}}
LOG = {"streamSpec": {"log": {"schema": {"type": "string"}, "replay": "all"}}}
ROW = {"type": "object", "properties": {"id": {"type": "integer"}, "name": {"type": "string"}}}
TABLE = {
    "propsSpec": {
        "properties": {
            "n": {"schema": {"type": "integer"}},
            "rows": {"schema": {"type": "array", "items": ROW}},
        }
    }
}


@dataclass(frozen=True)
class Noisy:
    url: str
    key: str
    server_environment: dict[str, str]


Steps = AsyncIterator[None]
Abuse = Callable[[Agent, Noisy], Steps]
ABUSES: list[Abuse] = []


def abuse(steps: Abuse) -> Abuse:
    ABUSES.append(steps)
    return steps


async def _render(agent: Agent, contract: Json, props: Json | None = None, **options: Any) -> Json:
    return await agent.call("render", intent="Noise", contract=contract, props=props, **options)


async def _table(agent: Agent, rows: int, name: str = "Row") -> Json:
    return await _render(agent, TABLE, {"rows": [{"id": n, "name": name} for n in range(rows)]})


def _prop(schema: Json) -> Json:
    return {"propsSpec": {"properties": {"p": {"schema": schema}}}}


async def _many(count: int, work: Callable[[int], Awaitable[object]], *, at_once: int) -> None:
    numbers = iter(range(count))

    async def worker() -> None:
        for number in numbers:
            await work(number)

    await asyncio.gather(*(worker() for _ in range(at_once)))


async def _refused(call: Awaitable[object]) -> None:
    with suppress(RuntimeError):
        await call
        raise AssertionError("It was accepted.")


async def _click(agent: Agent, rendered: Json, name: str, data: Any, *, times: int = 1) -> None:
    card = await agent.open(rendered)
    for _ in range(times):
        payload = {"payload": {"action": name, "data": data}}
        await card.socket.send_json({"type": "action", "payload": payload})
        with suppress(RuntimeError):
            await card.frame("ack")


def _route(rendered: Json, name: str, query: str = "") -> str:
    boot = rendered["_meta"][SLICE]
    return f"/api/sessions/{boot['sessionId']}/{name}?wsToken={boot['wsToken']}&{query}"


async def _get(agent: Agent, path: str) -> None:
    async with agent.http.get(path, raise_for_status=True) as response:
        await response.read()


async def _read_nothing(noisy: Noisy, path: str, *, times: int, seconds: float) -> None:
    port = int(noisy.url.rpartition(":")[2])
    writers = [(await asyncio.open_connection("127.0.0.1", port))[1] for _ in range(times)]
    for writer in writers:
        writer.write(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    await asyncio.sleep(seconds)


async def _upserted_table(agent: Agent) -> Json:
    rendered = await _table(agent, 10_000)
    for n in range(90):
        change = {"kind": "rows", "prop": "rows", "upsert": [{"id": n, "name": "Changed"}]}
        await agent.call("amend", sessionId=rendered["sessionId"], **change)
    return rendered


async def _long_log(agent: Agent) -> Json:
    rendered = await _render(agent, LOG)
    for _ in range(256):
        item = {"channel": "log", "payload": "x" * (256 * KIB - 2)}
        await agent.call("emit", sessionId=rendered["sessionId"], **item)
    return rendered


@abuse
async def huge_body(agent: Agent, noisy: Noisy) -> Steps:
    """A body of 200 MB, and JSON nested 100,000 deep"""

    async def spaces() -> AsyncIterator[bytes]:
        for _ in range(200):
            yield b" " * MIB

    yield
    for data in spaces(), "[" * 100_000 + "]" * 100_000:
        async with agent.http.post("/mcp", data=data) as response:
            assert response.status == 413


@abuse
async def costly_schemas(agent: Agent, noisy: Noisy) -> Steps:
    """`^(a+)+$` on a near miss, a `$ref` to a URL, a schema that doubles 60 times"""
    doubling = {f"d{n}": {"allOf": [{"$ref": f"#/$defs/d{n + 1}"}] * 2} for n in range(60)}
    schemas: list[Json] = [
        {"pattern": "^(a+)+$"},
        {"$ref": f"{noisy.url}/ggui/live"},
        {"$ref": "#/$defs/d0", "$defs": doubling | {"d60": {}}},
    ]
    yield
    for schema in schemas:
        await _refused(_render(agent, _prop(schema), {"p": "a" * 100_000 + "!"}))


@abuse
async def frame_flood(agent: Agent, noisy: Noisy) -> Steps:
    """A million frames"""
    card = await agent.open(await agent.render())
    yield
    card.socket._writer.transport.write(PING * 1_000_000)
    await _refused(card.frame("none but the error"))
    card.socket._writer.transport.abort()


@abuse
async def letter_patterns(agent: Agent, noisy: Noisy) -> Steps:
    r"""100 patterns `^\p{L}{1,N}$`"""
    props = {
        f"p{n}": {"schema": {"type": "string", "pattern": rf"^\p{{L}}{{1,{n}}}$"}}
        for n in range(50, 150)
    }
    yield
    await _render(agent, {"propsSpec": {"properties": props}}, dict.fromkeys(props, "José"))


@abuse
async def object_enum(agent: Agent, noisy: Noisy) -> Steps:
    """A click with 5,000 items of an `enum` of 5,000 objects"""
    items = [{"n": n} for n in range(5000)]
    pick = {"label": "Pick", "schema": {"type": "array", "items": {"enum": items}}}
    yield
    await _click(agent, await _render(agent, {"actionSpec": {"pick": pick}}), "pick", items)


@abuse
async def journal_replay(agent: Agent, noisy: Noisy) -> Steps:
    """A replay of 90 upserts into 10,000 rows"""
    rendered = await _upserted_table(agent)
    yield
    card = await agent.open(rendered, sinceSequence=0)
    for _ in range(91):
        await card.frame("render_event")


@abuse
async def single_events(agent: Agent, noisy: Noisy) -> Steps:
    """The last of those events alone, 32 times, 16 at once"""
    path = _route(await _upserted_table(agent), "events", "sinceSequence=90&limit=1")
    yield
    await _many(32, lambda _: _get(agent, path), at_once=16)


@abuse
async def unread_streams(agent: Agent, noisy: Noisy) -> Steps:
    """15 event streams of 64 MiB that are never read"""
    path = _route(await _long_log(agent), "stream", "fromSeq=0")
    yield
    await _read_nothing(noisy, path, times=15, seconds=6)


@abuse
async def frozen_log(agent: Agent, noisy: Noisy) -> Steps:
    """5 updates of a card with that stream"""
    session = (await _long_log(agent))["sessionId"]
    yield
    await _many(5, lambda n: agent.call("update", sessionId=session, patch={"n": n}), at_once=5)


@abuse
async def unconsumed_clicks(agent: Agent, noisy: Noisy) -> Steps:
    """400 clicks of 512 KiB that nobody consumes"""
    rendered = await _render(agent, ANY_ACTION)
    yield
    await _click(agent, rendered, "say", "x" * (512 * KIB - 2), times=400)
    assert (await agent.call("get_session", sessionId=rendered["sessionId"]))["pendingActions"] < 99


@abuse
async def tiny_amends(agent: Agent, noisy: Noisy) -> Steps:
    """32 tiny amends, 16 at once, on 40,000 rows"""
    session = (await _table(agent, 40_000))["sessionId"]
    yield
    await _many(32, lambda n: agent.call("amend", sessionId=session, patch={"n": n}), at_once=16)


@abuse
async def large_audience(agent: Agent, noisy: Noisy) -> Steps:
    """180 sockets that subscribe to 2 MB of props"""
    rendered = await _table(agent, 20_000, "x" * 75)
    yield
    await _many(180, lambda _: agent.open(rendered), at_once=180)


@abuse
async def unread_snapshots(agent: Agent, noisy: Noisy) -> Steps:
    """180 snapshots of those props that are never read"""
    path = _route(await _table(agent, 20_000, "x" * 75), "snapshot")
    yield
    await _read_nothing(noisy, path, times=180, seconds=15)


@abuse
async def large_reads(agent: Agent, noisy: Noisy) -> Steps:
    """64 reads of those props with a key, over REST and MCP, 32 at once"""
    session = (await _table(agent, 20_000, "x" * 75))["sessionId"]
    yield
    await _many(32, lambda _: _get(agent, f"/api/v1/sessions/{session}/"), at_once=32)
    await _many(32, lambda _: agent.call("get_session", sessionId=session), at_once=32)


@abuse
async def large_renders(agent: Agent, noisy: Noisy) -> Steps:
    """32 renders of those props, 16 at once"""
    yield
    await _many(32, lambda _: _table(agent, 20_000, "x" * 75), at_once=16)


@abuse
async def many_renders(agent: Agent, noisy: Noisy) -> Steps:
    """1,500 renders, 32 at once"""
    yield
    await _many(1500, lambda n: _render(agent, CONTRACT, {"n": n}), at_once=32)


@abuse
async def endless_components(agent: Agent, noisy: Noisy) -> Steps:
    """10 components that loop for ever"""
    source = "export default function Card() {{ for (;;) {{}} return <p>{}</p>; }}"
    yield
    await _many(10, lambda n: _refused(_render(agent, {}, component=source.format(n))), at_once=10)


@abuse
async def endless_components_beside_checks(agent: Agent, noisy: Noisy) -> Steps:
    """The same, while the neighbour renders components of its own"""
    async for _ in endless_components(agent, noisy):
        yield


@abuse
async def sweep(agent: Agent, noisy: Noisy) -> Steps:
    """`sweepsessions` over 2,000 cards"""
    await _many(2000, lambda n: _render(agent, CONTRACT, {"n": n}, ttlSeconds=1), at_once=32)
    await asyncio.sleep(1)
    yield
    command = sys.executable, MANAGE, "sweepsessions", "--grace=0"
    sweeping = await asyncio.create_subprocess_exec(
        *command, env=noisy.server_environment, stdout=asyncio.subprocess.PIPE
    )
    assert (await sweeping.communicate())[0].endswith(b" 2000\n")


@abuse
async def uploads(agent: Agent, noisy: Noisy) -> Steps:
    """Ten uploads of 100 MB at once"""
    contract = {"actionSpec": {"send": {"label": "Send", "schema": {"format": "file"}}}}
    cards = [await _render(agent, contract) for _ in range(10)]
    data = random.Random(1).randbytes(100_000_000)
    sha256 = hashlib.sha256(data).hexdigest()
    yield

    async def upload(number: int) -> None:
        send = partial(agent.http.request, raise_for_status=True)
        asked = {"name": "large.bin", "size": len(data), "action": "send"}
        reply = await (await send("POST", _route(cards[number], "files"), json=asked)).json()
        while "file" not in reply:
            offset = reply["offset"]
            path = _route(cards[number], f"files/{reply['fileId']}", f"offset={offset}")
            part = io.BytesIO(data[offset : offset + reply["partBytes"]])
            reply = await (await send("PUT", path, data=part)).json()
        if reply["file"]["sha256"] != sha256:
            raise AssertionError("It arrived changed.")

    await _many(len(cards), upload, at_once=len(cards))


@abuse
async def locked_row(agent: Agent, noisy: Noisy) -> Steps:
    """Four amends that wait for a locked row"""
    session = (await agent.render())["sessionId"]

    async def amend(n: int) -> None:
        with suppress(aiohttp.ClientResponseError):
            await agent.call("amend", sessionId=session, patch={"n": n})

    with psycopg.connect(noisy.server_environment["DATABASE_URL"]) as database:
        database.execute("SELECT FROM ggui_sessions_gguisession FOR UPDATE")
        yield
        await _many(4, amend, at_once=4)


POSTGRESQL_ONLY = [locked_row]
NEIGHBOUR_RENDERS_COMPONENTS = [endless_components_beside_checks]
