"""Handshake and render."""

import uuid

import pytest

from tests.support.agent import Card
from tests.support.contracts import BOARD, FEEDBACK
from tests.support.waiting import until


def fresh(contract):
    """The contract, under a hash that no other test has used."""
    return {**contract, "x-test": uuid.uuid4().hex}


async def test_a_handshake_leads_to_a_card(agent):
    offer = await agent.handshake(fresh(BOARD))
    card = Card(
        await agent.call("ggui_render", handshakeId=offer["handshakeId"], props={"count": 1})
    )

    digest = offer["suggestion"]["blueprintMeta"]["contractHash"]
    assert (offer["action"], offer["suggestion"]["origin"]) == ("create", "agent")
    assert offer["nextStep"]["example"].startswith(
        f'ggui_render({{"handshakeId":"{offer["handshakeId"]}"'
    )
    assert card.result["resourceUri"] == f"ui://ggui/render/{card.id}/{digest}"
    assert card.result["nextStep"]["args"] == {"sessionId": card.id, "timeout": 25}
    assert card.url.startswith(f"{agent.server.url}/cards/{card.id}?k=")
    assert card.slice["propsJson"] == '{"count":1}'


async def test_a_card_without_actions_has_no_next_step(agent):
    assert "nextStep" not in (await agent.render({})).result


async def test_the_same_contract_again_reuses_its_blueprint(agent, stranger):
    contract = fresh(FEEDBACK)
    first = await agent.render(contract)

    offer = await agent.handshake(contract)
    second = await agent.call("ggui_render", handshakeId=offer["handshakeId"], props={})

    assert (offer["action"], offer["suggestion"]["origin"]) == ("reuse", "cache")
    assert (first.result["cache"]["hit"], second["cache"]["hit"]) == (False, True)
    assert second["blueprintId"] == first.result["blueprintId"]
    assert (await stranger.handshake(contract))["action"] == "create"
    assert (await agent.handshake(contract, variance={"persona": "calm"}))["action"] == "create"


async def test_force_create_skips_the_cache_at_handshake(agent):
    await agent.render(FEEDBACK)
    draft = {"contract": FEEDBACK}
    offer = await agent.call("ggui_handshake", intent="x", blueprintDraft=draft, forceCreate=True)
    assert offer["action"] == "create"


async def test_a_session_keeps_its_own_wording_and_key_order(agent, tabs):
    def contract(*names):
        props = {name: {"schema": {"type": "string"}, "description": names[0]} for name in names}
        return {"propsSpec": {"properties": props}}

    first, second = await agent.render(contract("zz", "a")), await agent.render(contract("a", "zz"))

    spec = (await tabs.open(second)).ack["session"]["propsSpec"]
    assert first.result["blueprintId"] == second.result["blueprintId"]
    assert list(spec["properties"]) == ["a", "zz"]
    assert spec["properties"]["zz"]["description"] == "a"


async def test_wrong_props_leave_the_handshake_usable_once(agent):
    handshake = (await agent.handshake(BOARD))["handshakeId"]

    refusal = await agent.refused("ggui_render", handshakeId=handshake, props={"count": "many"})
    await agent.call("ggui_render", handshakeId=handshake, props={"count": 2})
    spent = await agent.refused("ggui_render", handshakeId=handshake, props={})

    assert refusal.message.startswith("Contract violation in ggui_render:\n- count: ")
    assert (refusal.code, refusal.fields) == ("contract_violation", ["count"])
    assert spent.message.startswith(f'ggui_render: handshakeId "{handshake}" not found.')


@pytest.mark.databases("sqlite")
async def test_a_handshake_lapses(start_server):
    agent = await (await start_server(env={"GGUI_HANDSHAKE_SECONDS": "1"})).agent()
    handshake = (await agent.handshake(BOARD))["handshakeId"]

    async def lapsed():
        refusal = await agent.refused("ggui_render", handshakeId=handshake, props={"count": "x"})
        return refusal.code == "handshake_not_found"

    assert await until(lapsed)


async def test_props_need_a_props_spec(agent):
    refusal = await agent.refused("ggui_render", intent="x", contract=FEEDBACK, props={"a": 1})
    assert refusal.fields == ["props"]


async def test_a_wrong_contract_is_declined_with_its_findings(agent):
    offer = await agent.handshake({"actionsSpec": FEEDBACK["actionSpec"]})

    [finding] = offer["suggestion"]["validationFindings"]
    assert offer["action"] == "declined"
    assert offer["suggestion"]["proposedContractSummary"].startswith("DECLINED")
    assert "actionSpec" in finding["message"]
    assert "nextStep" not in offer
    refusal = await agent.refused("ggui_render", handshakeId=offer["handshakeId"], props={})
    assert refusal.code == "handshake_not_found"


async def test_repairs_are_reported_in_both_forms(agent):
    sloppy = fresh({"propsSpec": {"properties": {"n": {"schema": {"type": "int"}}}}})

    offer, card = await agent.handshake(sloppy), await agent.render(sloppy, {"n": 1})

    assert offer["suggestion"]["origin"] == "synth"
    assert offer["propsSchema"]["properties"]["n"] == {"type": "integer"}
    assert card.result["validationFindings"] == offer["suggestion"]["validationFindings"]


async def test_a_wrong_contract_in_one_call_names_its_field(agent):
    contract = {"actionSpec": {"go": {"label": "Go", "terminal": False}}}
    refusal = await agent.refused("ggui_render", intent="x", contract=contract)
    assert refusal.code == "contract_invalid"
    assert refusal.fields[0].startswith("actionSpec.go")
    assert "context" in refusal.message


async def test_an_override_replaces_the_contract_and_is_not_repaired(agent):
    handshake = (await agent.handshake(FEEDBACK))["handshakeId"]
    sloppy = {"propsSpec": {"properties": {"n": {"schema": {"type": "int"}}}}}

    refusal = await agent.refused(
        "ggui_render", handshakeId=handshake, override={"contract": sloppy}
    )
    card = await agent.call(
        "ggui_render", handshakeId=handshake, override={"contract": BOARD}, props={"count": 1}
    )

    assert refusal.message.startswith("override_contract_invalid:")
    assert card["contractHash"] == (await agent.render(BOARD)).result["contractHash"]


@pytest.mark.parametrize(
    ("meta", "expected"),
    [
        (
            {"ai.ggui/host-session": {"hostName": "claude", "hostSessionId": "c\0"}},
            ("claude", "c\0"),
        ),
        ({"openai/session": "v1/abc"}, ("chatgpt", "v1/abc")),
        ({"ai.ggui/host-session": {"hostName": "", "hostSessionId": 4}}, None),
        ({"ai.ggui/host-session": "nonsense"}, None),
    ],
)
async def test_the_host_session_is_taken_from_meta(agent, meta, expected):
    found = (await agent.session(await agent.render({}, _meta=meta))).get("hostSession")
    assert (found and (found["hostName"], found["hostSessionId"])) == expected


async def test_siblings_are_listed_by_the_host_session_in_their_headers(agent, stranger):
    chat = uuid.uuid4().hex
    await agent.render({})
    agent.headers |= {"Ggui-Host-Name": "cli", "Ggui-Host-Session-Id": chat}
    cards = [await agent.render({}) for _ in range(5)]

    listed, cursor = [], None
    for _ in range(3):
        page = await agent.call("ggui_list_sessions", hostSessionId=chat, limit=2, cursor=cursor)
        listed, cursor = listed + page["sessions"], page.get("nextCursor")

    assert [(row["sessionId"], row["cardUrl"]) for row in listed] == [(c.id, c.url) for c in cards]
    assert cursor is None
    assert (await stranger.call("ggui_list_sessions", hostSessionId=chat))["sessions"] == []
