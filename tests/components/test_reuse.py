"""A component on a render, and the later renders that it serves."""

import asyncio
import base64
import hashlib

import pytest

from tests.components.samples import PROPS, code_of, note
from tests.support.contracts import BOARD


async def test_a_component_serves_its_render_and_later_ones(agent, contract):
    plain = await agent.render(contract, PROPS)
    first = await agent.render(contract, PROPS, component=note())
    resent = await agent.render(contract, PROPS, component=note())
    later = await agent.render(contract, PROPS)

    caches = [card.result["cache"] for card in (plain, first, resent, later)]
    assert [(cache["hit"], cache["llmCallsAvoided"]) for cache in caches] == [
        (False, 0),
        (False, 0),
        (True, 0),
        (True, 1),
    ]
    assert "Mine" in code_of(first) == code_of(later)
    assert later.result["cache"]["reason"] == "Version 1 of the component."
    assert (await agent.get(f"/api/sessions/{plain.id}/snapshot", wsToken=plain.slice["wsToken"]))[
        "session"
    ]["componentCode"] == ""


async def test_a_card_keeps_its_version_in_every_epoch(agent, contract):
    card = await agent.render(contract, PROPS, component=note("Old"))
    await agent.render(contract, PROPS, component=note("New"))

    updated = await agent.update(card, title="Second")

    assert "Old" in base64.b64decode(updated["_meta"]["ai.ggui/render"]["codeB64"]).decode()
    assert "New" in code_of(await agent.render(contract, PROPS))


async def test_a_handshake_names_the_stored_code_and_force_create_passes_it_over(agent, contract):
    card = await agent.render(contract, PROPS, component=note())

    meta = (await agent.handshake(contract))["suggestion"]["blueprintMeta"]
    forced = await agent.call(
        "ggui_handshake", intent="x", blueprintDraft={"contract": contract}, forceCreate=True
    )
    fresh = await agent.call("ggui_render", handshakeId=forced["handshakeId"], props=PROPS)

    assert meta["codeHash"] == hashlib.sha256(code_of(card).encode()).hexdigest()
    assert meta["source"] == {"kind": "user"}
    assert (fresh["cache"]["hit"], fresh["cache"]["reason"]) == (False, "The built-in card.")


async def test_a_variance_has_a_component_of_its_own(agent, contract):
    await agent.render(contract, PROPS, component=note())

    card = await agent.render(contract, PROPS, override={"variance": {"persona": "child"}})

    assert code_of(card) == ""


async def test_a_refused_component_leaves_the_handshake_usable(agent, contract):
    call = {"handshakeId": (await agent.handshake(contract))["handshakeId"], "props": PROPS}

    refusal = await agent.refused("ggui_render", **call, component=note(line="const a = ;"))

    assert (refusal.status, refusal.code) == (422, "component_invalid")
    assert refusal.fields == ["component:6:13"]
    assert "- line 6, column 13: Unexpected token\n    const a = ;" in refusal.message
    assert (await agent.call("ggui_render", **call, component=note()))["sessionId"]


async def test_wrong_props_are_not_blamed_on_the_component(agent, contract):
    call = {"intent": "x", "contract": contract, "component": note(line="title.trim();")}

    refusal = await agent.refused("ggui_render", **call, props={"title": 1, "other": 2})

    assert refusal.code == "contract_violation"


async def test_a_repeated_ref_gives_the_first_card_with_its_component(agent, contract):
    call = {"handshakeId": (await agent.handshake(contract))["handshakeId"], "props": PROPS}
    call |= {"component": note(), "ref": call["handshakeId"]}

    first, again = [await agent.call("ggui_render", **call) for _ in range(2)]

    assert again["sessionId"] == first["sessionId"]
    assert again["_meta"]["ai.ggui/render"]["codeB64"]


async def test_components_sent_at_once_get_a_number_each(agent, contract):
    marks = ["A", "B", "A", "C\\u0000\x00"]
    renders = [agent.render(contract, PROPS, component=note(mark)) for mark in marks]

    reasons = {card.result["cache"]["reason"] for card in await asyncio.gather(*renders)}

    assert reasons == {f"Version {number} of the component." for number in (1, 2, 3)}


async def test_a_gates_own_card_never_runs_a_component(server):
    agent = await server.agent("gatekeepers")
    await agent.render({}, component="export default () => <p>Mine</p>")

    gate = await agent.call("ggui_open_gate", kind="permission", title="May I?")

    token = (await agent.follow(gate["cardUrl"])).slice["wsToken"]
    ack = await agent.get(f"/api/sessions/{gate['sessionId']}/snapshot", wsToken=token)
    assert ack["session"]["componentCode"] == ""


@pytest.mark.databases("sqlite")
async def test_other_requests_go_on_while_bad_components_are_refused(agent, contract):
    sources = {
        "TIME_LIMIT": note(line="while (true) {}"),
        "MEMORY_LIMIT": note(line="const all = []; for (;;) all.push(new Uint8Array(1e7));"),
        "SYNTAX": note(line="</"),
        "IMPORT_FORBIDDEN": f'import "node:fs";\n{note()}',
    }
    call = {"intent": "x", "contract": contract, "props": PROPS}
    checks = asyncio.gather(
        *(agent.refused("ggui_render", **call, component=source) for source in sources.values())
    )

    served = 0
    while not checks.done():
        await agent.amend(await agent.render(BOARD), count=served)
        served += 1

    assert [refusal.violations[0]["keyword"] for refusal in await checks] == list(sources)
    assert served > 5
