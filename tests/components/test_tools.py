"""The tools for writing a component and for finding one."""

import uuid

import pytest

from tests.components.samples import NOTE, PROPS, code_of, fresh_contract, note
from tests.support.contracts import BOARD

ODD_NAMES = {
    "propsSpec": {
        "properties": {
            "class": {"schema": {"type": ["string", "null"]}, "description": "Ends */ a\nline"},
            "größe": {"schema": {"type": "string", "enum": ['a"b', "é"]}, "default": "é"},
            "tree": {
                "schema": {
                    "$ref": "#/$defs/node",
                    "$defs": {
                        "node": {
                            "type": "object",
                            "properties": {
                                "sub-nodes": {"type": "array", "items": {"$ref": "#/$defs/node"}}
                            },
                        }
                    },
                }
            },
        }
    },
    "actionSpec": {"go_on": {"label": "Go"}, "goOn": {"label": "On"}, "default": {"label": "D"}},
    "contextSpec": {"new": {"schema": {"type": "integer", "minimum": 1}}},
}


@pytest.mark.databases("sqlite")
@pytest.mark.parametrize("written", [{}, BOARD, ODD_NAMES])
async def test_the_skeleton_of_any_contract_is_a_component(server, written):
    agent = await server.agent("skeletons")
    guided = await agent.call("ggui_get_component_guide", contract=written)

    assert code_of(await agent.render(written, component=guided["skeleton"]))


@pytest.mark.databases("sqlite")
async def test_the_guide_types_a_handshakes_contract_and_names_the_whole_kit(agent):
    handshake_id = (await agent.handshake(NOTE))["handshakeId"]
    async with agent.over_mcp() as mcp:
        guided = await mcp.call("ggui_get_component_guide", handshakeId=handshake_id)
    lacking = 'import { Nope } from "@ggui-ai/design"; export default Nope'

    refusal = await agent.refused(
        "ggui_render", handshakeId=handshake_id, props=PROPS, component=lacking
    )

    assert "  title: string;\n  tags?: Array<string>;\n" in guided["skeleton"]
    assert 'const sendSave = useAction<{ text: string }>("save");' in guided["skeleton"]
    kit = refusal.violations[0]["message"].partition("It has: ")[2].rstrip(".").split(", ")
    assert len(kit) > 40
    assert [name for name in kit if f"`{name}`" not in guided["guide"]] == []


async def test_a_stored_component_is_found_by_its_intent_and_used_again(agent, stranger, contract):
    word = f"é{uuid.uuid4().hex}"
    first = await agent.render(contract, PROPS, component=note(), intent=f"Zebras {word}")
    await agent.render(fresh_contract(), PROPS, intent=f"Zebras {word}, built in")

    async with agent.over_mcp() as mcp:
        found = await mcp.call("ggui_search_blueprints", query=f"ZEBRA E{word[1:]}", limit=1)
        [row] = found["results"]
        blueprint = await mcp.call("ggui_render_blueprint", blueprintId=row["id"])

    assert (row["id"], row["score"], found["total"]) == (first.result["blueprintId"], 0.7, 1)
    assert code_of(await agent.render(blueprint["contract"], PROPS)) == blueprint["code"]
    assert (await stranger.call("ggui_search_blueprints", query=word))["total"] == 0
    refusal = await stranger.refused("ggui_render_blueprint", blueprintId=row["id"])
    assert (refusal.status, refusal.message[:23]) == (404, "ggui_render_blueprint: ")


@pytest.mark.parametrize("text", [" ", "\x00", "%_*(", "bp_"])
async def test_any_text_finds_nothing_quietly(agent, text):
    assert (await agent.call("ggui_search_blueprints", query=text))["results"] == []
    assert (await agent.refused("ggui_render_blueprint", blueprintId=text)).status == 404


async def test_a_cards_source_outlasts_its_repaints(agent, stranger, contract):
    plain = await agent.render(contract, PROPS)
    card = await agent.render(contract, PROPS, component=note())
    await agent.update(card, title="Later")

    read = await agent.call("ggui_get_render_source", sessionId=card.id)

    expected = {"source": note(), "contract": contract, "fixtureProps": {"title": "Later"}}
    assert read["blueprint"] == expected
    assert (await stranger.refused("ggui_get_render_source", sessionId=card.id)).status == 404
    refusal = await agent.refused("ggui_get_render_source", sessionId=plain.id)
    assert refusal.message.startswith("render_source_unavailable:")
