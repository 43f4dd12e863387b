"""`/mcp`: the official client, the tool list, and what is refused before any tool runs."""

import json
import uuid

import pytest
from mcp import MCPError

from tests.support.contracts import BOARD

pytestmark = pytest.mark.databases("sqlite")

LIST = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}


@pytest.mark.parametrize("mode", ["legacy", "auto"])
async def test_the_official_client_runs_every_tool(agent, tabs, mode):
    async with agent.over_mcp(mode=mode) as mcp:
        assert "placement rule" in mcp.client.instructions
        await mcp.handshake(BOARD)
        card = await mcp.render(BOARD, _meta={"openai/session": "chat"})
        await (await tabs.open(card)).act("poke")
        [event] = await mcp.consume(card)
        await mcp.amend(card, notes={"none": [None]})
        await mcp.update(card, count=2)
        await mcp.emit(card, "log", None)
        session = await mcp.session(card)
        listed = await mcp.call("ggui_list_sessions", hostName="chatgpt", limit=200)
        refusal = await mcp.refused("ggui_amend", sessionId=card.id, patch={"count": "x"})

    assert (event["intent"], event["actionData"]) == ("poke", None)
    assert session["props"] == {"notes": {"none": [None]}, "count": 2}
    assert card.id in [row["sessionId"] for row in listed["sessions"]]
    assert (refusal.code, refusal.fields) == ("contract_violation", ["count"])


async def test_the_last_text_block_repeats_the_output(agent):
    async with agent.over_mcp() as mcp:
        result = await mcp.client.call_tool("ggui_render", {"intent": "x", "contract": BOARD})
    assert "ggui_consume" in result.content[0].text
    assert json.loads(result.content[-1].text) == result.structured_content


async def test_what_a_model_reads_is_small_and_plain(server, agent):
    headers = agent.headers | {"Accept": "application/json"}
    async with server.http.post("/mcp", json=LIST, headers=headers) as response:
        tools = (await response.json())["result"]["tools"]

    shown = [tool for tool in tools if tool.get("_meta") != {"ui": {"visibility": ["app"]}}]
    seen = [{key: tool[key] for key in ("name", "description", "inputSchema")} for tool in shown]
    assert len(json.dumps(seen).encode()) < 18_000
    for schema in (tool[key] for tool in tools for key in ("inputSchema", "outputSchema")):
        assert schema["type"] == "object"
        assert not {"anyOf", "oneOf", "allOf", "not", "$defs"} & schema.keys()


async def test_the_contract_in_renders_description_is_valid(agent):
    async with agent.over_mcp() as mcp:
        [render] = [t for t in (await mcp.client.list_tools()).tools if t.name == "ggui_render"]
    [example] = [line for line in render.description.split("\n") if line.startswith("{")]
    assert "validationFindings" not in (await agent.handshake(json.loads(example)))["suggestion"]


@pytest.mark.parametrize(
    ("method", "headers", "status"),
    [
        ("POST", {"Authorization": ""}, 401),
        ("POST", {"Authorization": "Bearer wrong"}, 401),
        ("POST", {"Host": "elsewhere.example"}, 403),
        ("POST", {"Origin": "https://elsewhere.example"}, 403),
        ("POST", {"Origin": "http://localhost.elsewhere.example"}, 403),
        ("POST", {"Origin": "null"}, 403),
        ("GET", {}, 405),
        ("DELETE", {}, 405),
    ],
)
async def test_a_refusal_is_a_json_rpc_error(server, agent, method, headers, status):
    async with server.http.request(
        method, "/mcp", json=LIST, headers=agent.headers | headers
    ) as reply:
        assert (reply.status, (await reply.json())["error"]["code"]) == (status, -32000)


async def test_ordinary_variations_are_accepted(server, agent):
    headers = {
        "Authorization": f"bearer   {agent.key}",
        "Origin": "http://localhost:6274",
        "Content-Type": "application/json; charset=utf-8",
    }
    body = json.dumps(LIST, indent=2).replace("\n", "\r\n").encode("utf-8-sig")
    async with server.http.post("/mcp/", data=body, headers=headers) as response:
        assert "tools" in (await response.json())["result"]


@pytest.mark.parametrize("body", ["", "{oops", "[]", "7", '{"method": "tools/call", "params": 1}'])
async def test_a_malformed_message_is_a_bad_request(server, agent, body):
    headers = agent.headers | {"Content-Type": "application/json"}
    async with server.http.post("/mcp", data=body, headers=headers) as response:
        assert (response.status, "error" in await response.json()) == (400, True)


@pytest.mark.parametrize(("mode", "number"), [("legacy", -32002), ("auto", -32602)])
async def test_a_missing_resource_has_its_protocol_versions_code(agent, mode, number):
    async with agent.over_mcp(mode=mode) as mcp:
        for uri in (f"ui://ggui/render/{uuid.uuid4()}", "ui://ggui/view/none", "other://thing"):
            with pytest.raises(MCPError) as caught:
                await mcp.client.read_resource(uri)
            assert (caught.value.code, caught.value.data) == (number, {"code": "NOT_FOUND"})


async def test_each_tools_hints_say_what_it_does(agent):
    async with agent.over_mcp() as mcp:
        tools = (await mcp.client.list_tools()).tools

    def having(hint):
        return {t.name.removeprefix("ggui_") for t in tools if getattr(t.annotations, hint)}

    assert having("read_only_hint") == {
        *("get_session", "list_sessions", "get_component_guide", "get_render_source"),
        *("search_blueprints", "list_featured_blueprints", "render_blueprint"),
        "runtime_read_file",
        *("runtime_pull", "runtime_load_view", "runtime_telemetry", "runtime_declare_tool_catalog"),
    }
    assert having("idempotent_hint") - having("read_only_hint") == {
        *("await_gate", "cancel_gate", "runtime_upload_part"),
        *("runtime_sync_context", "runtime_respond_gate", "runtime_open_card"),
    }
    assert having("destructive_hint") == {"cancel_gate", "delete_session"}
    assert having("open_world_hint") == set()
