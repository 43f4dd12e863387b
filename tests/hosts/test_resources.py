"""What the server tells a host: the extension, the tools' declarations, the shell and locators."""

import re
import uuid

import pytest
from mcp import MCPError

from tests.hosts.locators import AWKWARD, PREFIX, read, rpc
from tests.support.contracts import BOARD

pytestmark = pytest.mark.databases("sqlite")

MIME_TYPE = "text/html;profile=mcp-app"
NOT_FOUND = {"code": -32002, "message": "Resource not found.", "data": {"code": "NOT_FOUND"}}


@pytest.mark.parametrize("mode", ["legacy", "auto"])
async def test_a_host_finds_the_shell_and_its_policy(server, agent, mode):
    async with agent.over_mcp(mode=mode) as mcp:
        extensions = mcp.client.server_capabilities.extensions
        metas = {tool.name: tool.meta for tool in (await mcp.client.list_tools()).tools}
        [listed] = (await mcp.client.list_resources()).resources
        [shell] = (await mcp.client.read_resource(listed.uri)).contents
        with pytest.raises(MCPError, match="Resource not found"):
            await mcp.client.read_resource(f"ui://ggui/render/{uuid.uuid4()}")

    assert extensions["io.modelcontextprotocol/ui"] == {"mimeTypes": [MIME_TYPE]}
    assert re.fullmatch("ui://ggui/render/rt-[0-9a-f]{12}", listed.uri)
    ui = {"resourceUri": listed.uri, "visibility": ["model"]}
    assert metas.pop("ggui_render") == {"ui": ui, "ui/resourceUri": listed.uri}
    assert metas.pop("ggui_update") == {"ui": ui, "ui/resourceUri": listed.uri}
    assert metas.pop("ggui_amend") is None
    for name, meta in metas.items():
        assert meta == {"ui": {"visibility": ["app" if "_runtime_" in name else "model"]}}
    assert listed.mime_type == shell.mime_type == MIME_TYPE
    assert listed.meta["ui"] == shell.meta["ui"]
    assert shell.meta["ui"]["csp"] == {
        "connectDomains": [server.url, server.url.replace("http", "ws")],
        "resourceDomains": [server.url],
    }
    assert "__GGUI_META__ = " not in shell.text


async def test_the_shells_address_follows_its_policy_and_old_addresses_work(agent, start_server):
    origins = {
        "GGUI_PUBLIC_URL": "https://cards.example.com",
        "GGUI_HOST_RESOURCE_ORIGINS": "https://pictures.example.com",
    }
    public = await (await start_server(env=origins)).agent()
    [old], [new] = [
        (await rpc(one, "resources/list"))["result"]["resources"] for one in (agent, public)
    ]

    assert old["uri"] != new["uri"]
    for uri in (old["uri"], "ui://ggui/render"):
        [shell] = (await rpc(public, "resources/read", uri=uri))["result"]["contents"]
        assert shell["uri"] == uri
        assert shell["_meta"]["ui"]["csp"] == {
            "connectDomains": ["https://cards.example.com", "wss://cards.example.com"],
            "resourceDomains": list(origins.values()),
        }


async def test_no_text_in_props_can_end_the_script_that_holds_them(agent):
    card = await agent.render(BOARD, {"title": AWKWARD})
    reply = await rpc(agent, "resources/read", uri=card.result["resourceUri"])
    embedded = reply["result"]["contents"][0]["text"].partition(PREFIX)[2].partition(";</script>")

    assert not set("<>&\u2028\u2029") & set(embedded[0])
    assert (await read(agent, card.result["resourceUri"]))["props"] == {"title": AWKWARD}


async def test_a_locator_may_be_spelt_in_several_ways(agent):
    card = await agent.render(BOARD, {"count": 0})
    await agent.update(card, count=1)
    uri, bare = card.result["resourceUri"], f"ui://ggui/render/{card.id}"

    for spelling in (f"{uri}#0", f"{uri}%230", f"{bare}#0", f" {uri}#0\n", f"{bare}/{'0' * 16}#0"):
        assert (await read(agent, spelling))["props"] == {"count": 0}
    for spelling in (uri, bare, f"{uri}#1", bare.replace(card.id, card.id.upper())):
        assert (await read(agent, spelling))["props"] == {"count": 1}


async def test_a_malformed_locator_or_a_pin_past_the_head_is_not_found(agent):
    uri = (await agent.render(BOARD)).result["resourceUri"]
    endings = [
        "#1",
        "#-1",
        "#00",
        "#1.5",
        "#x",
        "#",
        "#0#0",
        f"#{'9' * 5000}",
        "/more",
        "\0",
        "#\u0660",
    ]
    others = ["", "ui://ggui/render/", f"ui://ggui/render//{uri[-16:]}", "ui://other/render"]

    for wrong in [uri + ending for ending in endings] + others:
        assert await read(agent, wrong) == NOT_FOUND, wrong


async def test_another_apps_session_is_exactly_a_missing_one(agent, stranger):
    contract = {"actionSpec": {"go": {"label": str(uuid.uuid4())}}}
    card, missing = await agent.render(contract), str(uuid.uuid4())
    uri = card.result["resourceUri"]
    assert await read(stranger, uri) == await read(stranger, uri.replace(card.id, missing))
    assert await read(stranger, uri) == NOT_FOUND

    await stranger.render(contract)
    theirs = await read(stranger, f"{uri}#7")
    assert theirs["state"] == "static"
    assert theirs | {"sessionId": missing} == await read(stranger, uri.replace(card.id, missing))


async def test_a_host_with_no_ui_has_all_that_it_needs_in_the_structured_result(agent, tabs):
    async with agent.over_mcp() as mcp:
        arguments = {"intent": "Ask", "contract": BOARD}
        result = await mcp.client.call_tool("ggui_render", arguments)
        output, instructions = result.structured_content, mcp.client.instructions
        await (await tabs.open(await agent.follow(output["cardUrl"]))).act("poke")
        step = output["nextStep"]
        [event] = (await mcp.call(step["tool"], **step["args"]))["events"]

    assert event["intent"] == "poke"
    assert "cardUrl" in step["description"]
    assert "call it again" in instructions
    assert not re.search("doorbell|notif|end your turn", f"{instructions} {result.content}")
