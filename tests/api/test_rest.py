"""The REST API: keys, the read-only resources, OpenAPI and health."""

import base64
import io
import uuid

import pytest

from ggui_sessions.api.documentation import for_type_generators
from tests.support.contracts import BOARD


@pytest.mark.parametrize(
    "path", ["/api/v1/tools/ggui_consume", "/api/v1/sessions/", "/ggui/auth-check"]
)
@pytest.mark.parametrize("key", ["", "ggui_unknown", "an-unknown-token"])
async def test_no_valid_key_is_401(server, path, key):
    method, headers = "POST" if "tools" in path else "GET", {"Authorization": f"Bearer {key}"}
    challenge = 'Bearer realm="mcp"' + (', error="invalid_token"' if key else "")
    async with server.http.request(method, path, headers=headers) as response:
        assert (response.status, response.headers["WWW-Authenticate"]) == (401, challenge)
        assert (await response.json())["error"]["code"] == "unauthenticated"


async def test_an_unknown_host_is_refused(server, agent):
    headers = agent.headers | {"Host": "elsewhere.example"}
    async with server.http.post("/api/v1/tools/ggui_list_sessions", headers=headers) as response:
        assert response.status == 403


async def test_a_body_is_json_whatever_curl_calls_it(server, agent):
    headers = agent.headers | {"Content-Type": "application/x-www-form-urlencoded"}
    body = '{"intent": "x", "contract": {}}'
    async with server.http.post(
        "/api/v1/tools/ggui_render/", data=body, headers=headers
    ) as response:
        assert "cardUrl" in await response.json()


@pytest.mark.parametrize("path", ["/api/v1/tools/ggui_render", "/mcp"])
async def test_a_body_past_the_limit_is_413(server, agent, path):
    body = io.BytesIO(b" " * (12 * 2**20 + 1))
    async with server.http.post(path, data=body, headers=agent.headers) as response:
        assert (response.status, "12,582,912" in await response.text()) == (413, True)


async def test_sessions_are_filtered_and_paged_within_the_app(agent, stranger):
    chat = uuid.uuid4().hex
    cards = [await agent.render(BOARD, _meta={"openai/session": chat}) for _ in range(3)]

    first = await agent.get("/api/v1/sessions/", hostSessionId=chat, status="active", limit=2)
    second = await agent.get(first["next"].removeprefix(agent.server.url))
    [host] = (await agent.get("/api/v1/host-sessions/", hostSessionId=chat))["results"]

    assert [row["id"] for row in first["results"] + second["results"]] == [
        c.id for c in cards[::-1]
    ]
    assert first["results"][0]["hostSession"] == host
    assert (await agent.get("/api/v1/sessions/", hostSessionId=chat, status="expired"))[
        "results"
    ] == []
    for path in ("/api/v1/sessions/", "/api/v1/host-sessions/"):
        assert (await stranger.get(path, hostSessionId=chat))["results"] == []


async def test_filtered_events_still_have_full_props(agent, tabs):
    tab = await tabs.open(card := await agent.render(BOARD, {"title": "t"}))
    for count in (1, 2, 3):
        await agent.amend(card, count=count)
        await tab.act("poke")

    page = await agent.get(
        f"/api/v1/sessions/{card.id}/events/", type="ui.updated", sinceSequence=2
    )

    assert [e["data"]["props"] for e in page["results"]] == [
        {"title": "t", "count": n} for n in (2, 3)
    ]


@pytest.mark.parametrize("suffix", ["", "epochs/", "events/"])
async def test_another_apps_resources_are_missing_and_none_is_writable(
    server, agent, stranger, suffix
):
    path = f"/api/v1/sessions/{(await agent.render({})).id}/{suffix}"
    async with server.http.get(path, headers=stranger.headers) as response:
        assert (response.status, (await response.json())["error"]["code"]) == (
            404,
            "session_not_found",
        )
    async with server.http.delete(path, headers=agent.headers) as response:
        assert (response.status, (await response.json())["error"]["code"]) == (
            405,
            "method_not_allowed",
        )


@pytest.mark.parametrize(
    "query",
    [{"status": "odd"}, {"createdAfter": "soon"}, {"cursor": base64.b64encode(b"p=x").decode()}],
)
async def test_a_wrong_query_is_named(server, agent, query):
    async with server.http.get(
        "/api/v1/sessions/", params=query, headers=agent.headers
    ) as response:
        assert response.status in (400, 404)
        assert next(iter(query)) in (await response.json())["error"]["message"]


@pytest.mark.databases("sqlite")
async def test_openapi_and_mcp_describe_the_same_tools(server, agent):
    async with server.http.get("/api/v1/schema/", params={"format": "json"}) as response:
        paths = (await response.json(content_type=None))["paths"]
    async with agent.over_mcp() as mcp:
        tools = (await mcp.client.list_tools()).tools

    for tool in tools:
        body = paths[f"/api/v1/tools/{tool.name}"]["post"]["requestBody"]["content"]
        documented = body["application/json"]["schema"]["properties"]
        listed = tool.input_schema["properties"] | {"_meta": {"type": "object"}}
        assert documented == for_type_generators(listed)
    assert "/api/v1/sessions/{id}/epochs/" in paths
    assert "Warning" not in server.output


async def test_the_docs_page_works_with_no_other_host(server, page):
    await page.route(lambda url: not url.startswith(server.url), lambda route: route.abort())
    await page.goto(f"{server.url}/api/v1/docs/")
    await page.get_by_text("Wait for actions").wait_for()


async def test_health_needs_no_key(server):
    async with server.http.get("/ggui/health") as health, server.http.get("/ggui/live") as live:
        assert ((await health.json())["status"], (await live.json())["status"]) == ("ok", "alive")


@pytest.mark.parametrize(("listing", "number"), [("events", "seq"), ("epochs", "epoch")])
async def test_large_history_comes_in_pages_both_ways(server, agent, listing, number):
    card = await agent.render(BOARD, {"title": "x" * 1_500_000})
    repaint, first = (agent.amend, 1) if listing == "events" else (agent.update, 0)
    for count in range(7 - first):
        await repaint(card, count=count)

    page, seen = await agent.get(f"/api/v1/sessions/{card.id}/{listing}/", limit=100), []
    for way in ("next", "next", "previous", "previous"):
        page = await agent.get(page[way].removeprefix(server.url))
        seen.append([row[number] - first for row in page["results"]])

    assert seen == [[3, 4, 5], [6], [3, 4, 5], [0, 1, 2]]
    assert page["previous"] is None
    assert page["results"][2].get("data", page["results"][2])["props"]["count"] == 1


async def test_a_time_out_of_range_is_refused(server, agent):
    cursor = base64.b64encode(b"p=0001-01-01T00:00%2B23:00").decode()
    for query in ({"createdAfter": "0001-01-01T00:00:00+23:00"}, {"cursor": cursor}):
        async with server.http.get("/api/v1/sessions/", params=query, headers=agent.headers) as r:
            assert (r.status, "out of range" in await r.text()) == (400, True)
