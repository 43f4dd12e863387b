"""Which pages may call `/mcp` and REST from a browser."""

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as LocalServer
from asgiref.testing import ApplicationCommunicator

from ggui_sessions.asgi import GguiApplication
from tests.support.waiting import TIMEOUT_SECONDS

pytestmark = pytest.mark.databases("sqlite")

ALLOWED, UNLISTED = "https://app.example.com", "https://elsewhere.example"
ROUTES = [
    ("POST", "/mcp"),
    ("POST", "/api/v1/tools/ggui_list_sessions"),
    ("GET", "/api/v1/sessions/"),
    ("GET", "/api/v1/host-sessions/"),
    ("GET", "/ggui/auth-check"),
]
PING = {"jsonrpc": "2.0", "id": 1, "method": "ping"}
FETCH = """async ([method, url, key, message]) => {
    const headers = {Authorization: `Bearer ${key}`, "Content-Type": "application/json"};
    const body = method === "POST" ? JSON.stringify(message) : undefined;
    const reply = await fetch(url, {method, headers, body}).catch(() => null);
    return reply ? reply.ok || reply.headers.get("WWW-Authenticate") : "blocked";
}"""


async def preflight(server, method, path, origin):
    headers = {
        "Origin": origin,
        "Access-Control-Request-Method": method,
        "Access-Control-Request-Headers": "authorization,mcp-session-id",
    }
    async with server.http.options(path, headers=headers) as reply:
        return reply


async def test_an_allowed_origin_gets_cors_on_replies_and_refusals(start_server):
    server = await start_server(env={"GGUI_ALLOWED_ORIGINS": f"https://a.example, {ALLOWED}/"})
    agent = await server.agent()
    for method, path in ROUTES:
        for origin in (ALLOWED, "http://localhost:6274"):
            asked = await preflight(server, method, path, origin)
            assert (asked.status, asked.headers["Access-Control-Allow-Origin"]) == (204, origin)
            assert asked.headers["Access-Control-Allow-Headers"] == "authorization,mcp-session-id"
            for key, succeeds in (agent.headers, True), ({}, False):
                headers = key | {"Origin": origin}
                async with server.http.request(method, path, json=PING, headers=headers) as reply:
                    assert reply.ok == succeeds
                    assert reply.headers.getall("Access-Control-Allow-Origin") == [origin]
                    assert "Origin" in reply.headers.getall("Vary")
                    assert "Mcp-Session-Id" in reply.headers["Access-Control-Expose-Headers"]


@pytest.mark.parametrize("origin", [UNLISTED, "null", "http://localhost.elsewhere.example", "é"])
@pytest.mark.parametrize(("method", "path"), ROUTES)
async def test_another_origin_gets_none_but_rest_still_serves_it(
    server, agent, method, path, origin
):
    asked = await preflight(server, method, path, origin)
    headers = agent.headers | {"Origin": origin}
    async with server.http.request(method, path, json=PING, headers=headers) as reply:
        assert reply.ok == (path != "/mcp")
    assert "Access-Control-Allow-Origin" not in [*asked.headers, *reply.headers]


@pytest.mark.parametrize("path", ["/admin/login/", "/api/v1/docs/", "/metrics"])
async def test_routes_that_read_cookies_get_none(server, path):
    async with server.http.get(path, headers={"Origin": "http://localhost:6274"}) as reply:
        assert "Access-Control-Allow-Origin" not in reply.headers


@pytest.mark.slow
async def test_a_browser_agrees(start_server, page):
    async def blank(request):
        return web.Response(text="<title>An app</title>", content_type="text/html")

    app = web.Application()
    app.router.add_get("/", blank)
    async with LocalServer(app) as site:
        # Browsers resolve these names to loopback, but our own rule for loopback leaves them out.
        listed, unlisted = (f"http://{name}.localhost:{site.port}" for name in ("app", "other"))
        server = await start_server(env={"GGUI_ALLOWED_ORIGINS": listed})
        key = await server.key()

        async def outcomes(origin, key):
            await page.goto(origin)
            calls = ([method, server.url + path, key, PING] for method, path in ROUTES)
            return [await page.evaluate(FETCH, call) for call in calls]

        assert set(await outcomes(listed, key)) == {True}
        assert all("invalid_token" in seen for seen in await outcomes(listed, "ggui_wrong"))
        assert set(await outcomes(unlisted, key)) == {"blocked"}


@pytest.mark.parametrize("method", ["OPTIONS", "GET"])
async def test_a_host_projects_own_cors_headers_are_left_alone(method):
    own = [(b"Access-Control-Allow-Origin", b"*"), (b"Access-Control-Max-Age", b"5")]
    reply = {"type": "http.response.start", "status": 200, "headers": own}
    asked = [(b"origin", b"http://localhost:3000"), (b"access-control-request-method", b"GET")]
    scope = {"type": "http", "method": method, "path": "/api/v1/sessions/", "headers": asked}

    async def host_project(scope, receive, send):
        await send(reply)

    browser = ApplicationCommunicator(GguiApplication(host_project), scope)
    await browser.send_input({"type": "http.request"})
    assert await browser.receive_output(TIMEOUT_SECONDS) == reply
