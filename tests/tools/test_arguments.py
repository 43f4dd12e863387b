"""Arguments as models really send them, over both MCP and REST."""

import json

import pytest

from tests.support.agent import Card
from tests.support.contracts import BOARD

pytestmark = pytest.mark.databases("sqlite")


@pytest.fixture(params=["rest", "mcp"])
def entry_point(request):
    return request.param


@pytest.fixture
def call(agent, entry_point):
    """Call a tool with raw JSON text. Returns its output, or its error with a `message`."""

    async def call(tool, text=None, **arguments):
        text = text or json.dumps(arguments)
        path, headers = (
            f"/api/v1/tools/{tool}",
            agent.headers | {"Content-Type": "application/json"},
        )
        if entry_point == "mcp":
            params = f'{{"name": "{tool}", "arguments": {text}}}'
            path, text = (
                "/mcp",
                f'{{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {params}}}',
            )
        async with agent.server.http.post(path, data=text, headers=headers) as response:
            assert response.status < 500
            body = await response.json()
        if "result" not in body:
            return body.get("error", body)
        result = body["result"]
        if result.get("isError"):
            assert "structuredContent" not in result
            return result["_meta"]["ggui-sessions/error"] | {
                "message": result["content"][0]["text"]
            }
        return result["structuredContent"]

    return call


async def test_objects_may_come_as_json_strings(agent, call):
    draft = json.dumps({"contract": json.dumps(BOARD), "variance": None})
    offer = await call("ggui_handshake", intent="x", blueprintDraft=draft)
    card = Card(await call("ggui_render", handshakeId=offer["handshakeId"], props=' {"count": 1}'))
    await call("ggui_amend", sessionId=card.id, patch='{"count": null, "title": "t"}')

    assert (await agent.session(card))["props"] == {"title": "t"}


async def test_a_string_that_holds_json_stays_a_string(agent, tabs, call):
    text = '{"a": 1}'
    contract = {
        **BOARD,
        "streamSpec": {**BOARD["streamSpec"], "rows": {"schema": {"type": "array"}}},
    }
    card = await agent.render(contract, {"title": text}, intent=text)
    tab = await tabs.open(card)

    for channel, payload in [("chatter", text), ("log", text), ("rows", "[1]"), ("progress", "25")]:
        await call("ggui_emit", sessionId=card.id, channel=channel, payload=payload)

    stored = await agent.get(f"/api/v1/sessions/{card.id}/")
    assert (stored["intent"], stored["props"]["title"]) == (text, text)
    assert [(await tab.next("data"))["payload"] for _ in range(4)] == [text, text, [1], 25]


async def test_null_means_absent_and_numbers_may_be_quoted(agent, call):
    nulls = dict.fromkeys(["handshakeId", "override", "themeId", "props", "unknown"])
    card = Card(await call("ggui_render", intent="x", contract=BOARD, ttlSeconds="25", **nulls))
    await call(
        "ggui_amend", sessionId=f" {card.id.upper()} ", kind="Merge", patch={"count": 1}, props=None
    )

    session = await agent.session(card)
    assert (session["expiresAt"] - session["createdAt"], session["props"]) == (25_000, {"count": 1})
    assert (await call("ggui_consume", sessionId=card.id, timeout="0"))["events"] == []


@pytest.mark.parametrize(
    ("tool", "text", "cause"),
    [
        ("ggui_amend", "{}", "ggui_amend: sessionId: is required"),
        ("ggui_consume", '{"sessionId": "x", "timeout": -1}', "timeout: must be greater than or"),
        ("ggui_consume", '{"sessionId": "x", "timeout": "inf"}', "timeout: must be a finite"),
        ("ggui_consume", "[]", "must be a JSON object"),
        ("ggui_render", '{"props": {}}', "give both `intent` and `contract`"),
        ("ggui_render", '{"intent": "x", "contract": "{oops"}', "contract: must be a JSON object"),
        ("ggui_render", '{"intent": "x", "contract": {}, "ttlSeconds": 1e30}', "ttlSeconds"),
        (
            "ggui_handshake",
            '{"intent": "x", "blueprintDraft": {"contract": {}, "y": 1}}',
            "Draft.y",
        ),
        ("ggui_list_sessions", '{"cursor": "99999999999999999999.x"}', "nextCursor"),
        ("ggui_nonsense", "{}", "MCP error -32602: Tool ggui_nonsense not found"),
    ],
)
async def test_wrong_arguments_name_their_cause(call, tool, text, cause):
    assert cause in (await call(tool, text))["message"]


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("NaN", "NaN"),
        ("-Infinity", "infinite"),
        ("1e999", "infinite"),
        ("1" + "0" * 400, "infinite"),
        ('"\\ud83d"', "surrogate"),
        ("[" * 63 + "]" * 63, "limit of 64"),
        ("[" * 100_000 + "]" * 100_000, "nesting limit"),
        ('"' + "x" * 10_500_000 + '"', "limit of 10,485,760 bytes"),
    ],
    ids=lambda value: value[:12],
)
@pytest.mark.parametrize("quote", [str, json.dumps])
async def test_what_json_cannot_carry_is_refused(agent, call, value, cause, quote):
    card = await agent.render(BOARD)
    patch = quote(f'{{"notes": {{"v": {value}}}}}')

    refusal = await call("ggui_amend", f'{{"sessionId": "{card.id}", "patch": {patch}}}')

    assert cause in refusal["message"]
    assert (await agent.session(card))["props"] == {}


async def test_nesting_up_to_the_limit_works(agent, call):
    card = await agent.render(BOARD)
    notes = {"v": json.loads("[" * 62 + "]" * 62)}
    await call("ggui_amend", sessionId=card.id, patch={"notes": notes})
    assert (await call("ggui_get_session", sessionId=card.id))["props"] == {"notes": notes}


@pytest.mark.parametrize("tool", ["consume", "amend", "update", "emit", "get_session"])
async def test_another_apps_session_looks_like_a_missing_one(stranger, call, tool):
    theirs, missing = (await stranger.render(BOARD)).id, "00000000-0000-4000-8000-000000000000"
    arguments = {"patch": {"count": 1}, "channel": "log", "payload": 1}

    refusals = [
        await call(f"ggui_{tool}", sessionId=id_, **arguments) for id_ in (theirs, missing, "\0")
    ]

    assert json.dumps(refusals[0]).replace(theirs, missing) == json.dumps(refusals[1])
    assert refusals[1]["message"].startswith(f'GguiSession "{missing}" not found.')
    assert refusals[2]["code"] == "session_not_found"


async def test_another_apps_handshake_looks_like_a_missing_one(stranger, call):
    theirs = (await stranger.handshake(BOARD))["handshakeId"]
    assert (await call("ggui_render", handshakeId=theirs))["code"] == "handshake_not_found"
    await stranger.call("ggui_render", handshakeId=theirs)


async def test_an_unknown_argument_is_ignored_with_a_warning_that_names_the_nearest(agent, call):
    card = Card(await call("ggui_render", intent="x", contract=BOARD, ttl=4, props={"count": 1}))
    consume = json.dumps({"timout": 1})
    amended = await call("ggui_amend", session_id=card.id, patch={"count": 1}, consume=consume)
    clean = await call("ggui_amend", sessionId=card.id, patch={"count": 2}, _meta={}, other=None)
    answers = [{"id": "x", "outcome": "done", "mesage": "Hi"}]
    refused = await call("ggui_amend", sessionId=card.id, pach={}, answers=answers)

    assert card.result["warning"].startswith(
        "`ttl` is not an argument, and was ignored. The nearest is `ttlSeconds`"
    )
    assert "`consume.timout` is not" in amended["warning"]
    assert "mean `consume.timeout`? NO-OP" in amended["warning"]
    assert "warning" not in clean
    assert "mean `patch`?" in refused["message"]
    assert "mean `answers[0].message`?" in refused["message"]
    for tool in ("get_session", "consume", "create_link", "runtime_pull", "list_sessions"):
        assert "`zzz` is not" in (await call(f"ggui_{tool}", sessionId=card.id, zzz=1))["warning"]


async def test_a_fraction_that_loses_digits_is_named_in_a_warning(call):
    async def warning_for(number):
        contract = '{"propsSpec": {"properties": {"total": {"schema": {"type": "number"}}}}}'
        text = f'{{"intent": "Pay", "contract": {contract}, "props": {{"total": {number}}}}}'
        result = await call("ggui_render", text)
        assert "sessionId" in result
        return result.get("warning")

    warning = await warning_for("99999999999999.99")

    assert "99999999999999.99 was read as 99999999999999.98" in warning
    assert "as a string" in warning
    for kept in "0.10000000000000001", "0.30000000000000004", "19.900000000000000000", "1e-7":
        assert await warning_for(kept) is None


async def test_a_host_session_among_the_arguments_is_answered_with_where_it_belongs(call):
    chat = {"hostName": "helpdesk", "hostSessionId": "81"}
    card = await call("ggui_render", intent="x", contract=BOARD, hostSession=chat)
    gate = await call("ggui_open_gate", kind="permission", title="May I?", **chat)

    for result in card, gate:
        assert "was ignored. A card joins a host session by the call's `_meta" in result["warning"]
