"""Every tool, route and frame, tried with every credential that must not work."""

import json
import uuid

import aiohttp
import pytest

from ggui_sessions import urls
from ggui_sessions.live.inbound import HANDLERS
from ggui_sessions.models import ApiKey, App
from ggui_sessions.services.access.keys import create_key, revoke_key
from ggui_sessions.tools import TOOLS
from tests.support.contracts import BOARD
from tests.support.files import attach
from tests.support.tab import acked, refusal

PRIVATE = "for the owner alone"
GESTURE = {"action": "say", "data": 1}
FRAMES = {
    "action": {"payload": GESTURE},
    "context_sync": {"snapshot": {"tab": "theirs"}},
    "gate_response": {"action": "approve"},
    "host_context_observed": {"hostContext": {"locale": "xx"}},
    "component_error": {"componentError": {"message": "Theirs"}},
}
# A value for each argument that any tool needs in order to get as far as its access check.
ARGUMENTS = {
    "action": "approve",
    "blueprintDraft": {"contract": {}},
    "channel": "log",
    "data": "",
    "events": [{"at": 1, "kind": "boot"}],
    "intent": "Intrude",
    "name": "board",
    "offset": 0,
    "patch": {"count": 666},
    "payload": {"intent": "say", "actionData": 1},
    "query": "owner",
    "size": 1,
    "snapshot": {"tab": "theirs"},
    "title": "Intrude?",
    "toolCatalog": {},
}
EXCEPTIONS = {
    "ggui_open_gate": {"kind": "permission"},
    "ggui_render": {"intent": None},
    "ggui_runtime_begin_upload": {"action": None},
    "ggui_runtime_pull": {"snapshot": True},
    "ggui_runtime_submit_action": {"kind": "dispatch"},
}


async def observed(agent, card):
    state = await agent.session(card)
    return await agent.journal(card), state["context"], state["props"], state["lastActivityAt"]


@pytest.fixture
async def victim(agent, tabs):
    """A card with history, a waiting action and an open gate. The test must not change it."""
    host = {"ai.ggui/host-session": {"hostName": PRIVATE, "hostSessionId": "chat"}}
    card = await agent.render(BOARD, {"title": PRIVATE}, intent=PRIVATE, _meta=host)
    await agent.update(card, count=1)
    await (await tabs.open(card)).act("say", PRIVATE)
    card.ids = {
        "sessionId": card.id,
        "gateId": await agent.ask(card, title=PRIVATE),
        "fileId": (await attach(agent, card, PRIVATE.encode(), PRIVATE))["fileId"],
        "handshakeId": (await agent.handshake(BOARD))["handshakeId"],
        "blueprintId": card.result["blueprintId"],
        "resourceUri": f"ui://ggui/render/{card.id}",
        "envelope": card.slice["wsToken"],
    }
    before = await observed(agent, card)
    yield card
    assert await observed(agent, card) == before
    await agent.call("ggui_render", handshakeId=card.ids["handshakeId"])


def create_keys(app_name, count):
    app, _ = App.objects.get_or_create(name=app_name)
    return [create_key(app=app, label="to revoke")[1] for _ in range(count)]


def revoke_keys(app_name):
    for key in ApiKey.objects.filter(app__name=app_name, label="to revoke", revoked_at=None):
        revoke_key(key)


@pytest.fixture
async def revoked(server):
    """The headers of a key that the victim's own app once had."""
    [key] = await server.run(create_keys, "tests", 1)
    await server.run(revoke_keys, "tests")
    return {"Authorization": f"Bearer {key}"}


async def over_rest_and_mcp(server, tool, arguments, headers):
    rpc = {"jsonrpc": "2.0", "id": 1, "method": "tools/call"}
    rpc["params"] = {"name": tool, "arguments": arguments}
    for path, body in ((f"/api/v1/tools/{tool}", arguments), ("/mcp", rpc)):
        async with server.http.post(path, json=body, headers=headers) as response:
            yield response.status, await response.text()


async def test_tools(server, victim, stranger, revoked):
    as_a_key = {"Authorization": f"Bearer {victim.slice['wsToken']}"}
    for name, tool in TOOLS.items():
        offered = ARGUMENTS | victim.ids | EXCEPTIONS.get(name, {})
        arguments = {key: offered[key] for key in tool.input_schema["properties"] if key in offered}
        aimed = arguments.keys() & victim.ids.keys() and name != "ggui_runtime_telemetry"

        for headers in (revoked, as_a_key, {}):
            async for status, _ in over_rest_and_mcp(server, name, arguments, headers):
                assert status == 401, name
        async for _, text in over_rest_and_mcp(server, name, arguments, stranger.headers):
            assert PRIVATE not in text, name
            assert "invalid_arguments" not in text, text
            assert not aimed or "not_found" in text.lower() or "BOOTSTRAP_INVALID" in text, text


async def test_routes_for_keys(server, victim, stranger, revoked):
    patterns = [str(route.pattern) for route in urls.api if "sessions/" in str(route.pattern)]
    paths = [f"/api/v1/{pattern}".replace("<id>", victim.id) for pattern in patterns]
    paths = [path.replace("<file_id>", victim.ids["fileId"]) for path in paths]
    assert len(paths) >= 5

    for path in [*paths, "/ggui/auth-check"]:
        assert (await server.http.get(path, headers=revoked)).status == 401
        async with server.http.get(path, headers=stranger.headers) as response:
            assert response.status == 404 if victim.id in path else response.ok, path
            assert PRIVATE not in await response.text()
    read = {"jsonrpc": "2.0", "id": 1, "method": "resources/read"}
    read["params"] = {"uri": victim.ids["resourceUri"]}
    async with server.http.post("/mcp", json=read, headers=stranger.headers) as response:
        assert PRIVATE not in await response.text()


async def test_a_key_in_use_fails_on_every_route_as_soon_as_it_is_revoked(server, victim):
    """Each route gets a key of its own, so that none is refused thanks to an earlier refusal."""
    calls = [("POST", f"/api/v1/tools/{name}", {}) for name in [*TOOLS, "no_such_tool"]]
    for route in urls.api:
        if getattr(route.callback, "view_class", None) and "sessions/" in str(route.pattern):
            calls.append(("GET", f"/api/v1/{route.pattern}".replace("<id>", victim.id), None))
    for method in ("initialize", "ping", "tools/list", "resources/list", "no/such"):
        calls.append(("POST", "/mcp", {"jsonrpc": "2.0", "id": 1, "method": method}))
    for name in TOOLS:
        rpc = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": name}}
        calls.append(("POST", "/mcp", rpc))
    calls += [("GET", "/ggui/auth-check", None), ("GET", "/api/v1/tools/ggui_render", None)]
    keys = await server.run(create_keys, "tests", len(calls))

    async def statuses():
        for key, (method, path, body) in zip(keys, calls, strict=True):
            headers = {"Authorization": f"Bearer {key}"}
            async with server.http.request(method, path, json=body, headers=headers) as response:
                yield response.status

    assert 401 not in [status async for status in statuses()]
    await server.run(revoke_keys, "tests")
    assert {status async for status in statuses()} == {401}


async def test_routes_for_links(server, agent, victim, stranger, revoked):
    other, viewer = await agent.render(BOARD), await agent.link(victim, scope="view")
    others = {"wsToken": other.slice["wsToken"], "k": other.url.partition("k=")[2]}
    frame = {"type": "action", "payload": {"payload": GESTURE}}

    for route in urls.live:
        method = "POST" if route.name in ("token", "frames") else "GET"
        path = f"/api/sessions/{victim.id}/{route.name}?sinceSequence=0"
        for options in ({"params": others}, {"headers": stranger.headers}, {"headers": revoked}):
            assert (await server.http.request(method, path, json=frame, **options)).status == 401
    assert (await server.http.get(f"/cards/{victim.id}", params=others)).status == 403

    viewing = {"wsToken": viewer.slice["wsToken"]}
    async with server.http.get(f"/api/sessions/{victim.id}/state", params=viewing) as response:
        renewed = {"wsToken": (await response.json())["ai.ggui/render"]["wsToken"]}
    for kind, payload in FRAMES.items():
        frame = {"type": kind, "payload": payload | {"gateId": victim.ids["gateId"]}}
        for token in (viewing, renewed):
            path = f"/api/sessions/{victim.id}/frames"
            async with server.http.post(path, params=token, data=json.dumps(frame)) as response:
                assert refusal(await response.json()) == "FORBIDDEN"


async def test_frames(agent, victim, stranger, revoked, tabs):
    assert HANDLERS.keys() - FRAMES.keys() == {"channel_subscribe", "channel_unsubscribe"}
    other = await agent.render(BOARD)
    with pytest.raises(aiohttp.WSServerHandshakeError, match="401"):
        await tabs.connect(victim, params={}, headers=revoked)
    with_key = await tabs.connect(victim, params={}, headers=stranger.headers)
    assert refusal(await with_key.subscribe(wsToken=None)) == "SESSION_NOT_FOUND"
    with_token = await tabs.connect(victim)
    mismatch = await with_token.subscribe(wsToken=other.slice["wsToken"])
    assert refusal(mismatch) == "BOOTSTRAP_SESSION_MISMATCH"
    viewing = await tabs.open(await agent.link(victim, scope="view"))
    elsewhere = await tabs.open(other)

    for kind, payload in FRAMES.items():
        aimed = payload | {"sessionId": victim.id, "gateId": victim.ids["gateId"]}
        intruders = (with_key, with_token, viewing, elsewhere)
        codes = [refusal(await tab.ask(kind, **aimed)) for tab in intruders]
        assert codes == ["NOT_SUBSCRIBED", "NOT_SUBSCRIBED", "FORBIDDEN", "SESSION_MISMATCH"]
    for gate_id in (victim.ids["gateId"], str(uuid.uuid4())):
        assert refusal(await elsewhere.respond(gate_id, "approve")) == "GATE_NOT_OPEN"
    acked(await elsewhere.try_act("poke"))


async def test_a_key_that_was_in_use_fails_at_once_whatever_it_asks(server):
    asked = [("ggui_list_sessions", {}), ("ggui_amend", {"wrong": 1}), ("nothing", {})]
    asked += [("ggui_get_component_guide", {})]
    made = await server.run(create_keys, "in use", 9)
    keys = [{"Authorization": f"Bearer {key}"} for key in made]
    for headers in keys:
        assert (await server.http.post("/api/v1/tools/ggui_list_sessions", headers=headers)).ok
    await server.run(revoke_keys, "in use")

    rpc = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
    requests = [("/mcp", rpc)]
    for name, arguments in asked:
        call = rpc | {"method": "tools/call", "params": {"name": name, "arguments": arguments}}
        requests += [("/mcp", call), (f"/api/v1/tools/{name}", arguments)]
    for (path, body), headers in zip(requests, keys, strict=True):
        assert (await server.http.post(path, json=body, headers=headers)).status == 401, body
