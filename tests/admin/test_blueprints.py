"""An operator picks a blueprint's default, and writes a component."""

import json

import pytest
from playwright.async_api import expect

from tests.components.samples import PROPS, code_of, fresh_contract, note
from tests.support.card_page import button, field


def path_of(card):
    return f"blueprint/{card.result['blueprintId'].removeprefix('bp_')}/"


async def test_the_operators_choice_holds_against_agents_until_it_is_unpinned(agent, root):
    contract = fresh_contract()
    card = await agent.render(contract, PROPS, component=note("First"))
    await agent.render(contract, PROPS, component=note("Second"))

    async def after(choice, sent):
        await root.post(f"{path_of(card)}choose/", choice=choice)
        assert sent in code_of(await agent.render(contract, PROPS, component=note(sent)))
        return (await agent.render(contract, PROPS)).result["cache"]["reason"]

    assert await after("1", "Third") == "Version 1 of the component."
    assert await after("built-in", "Fourth") == "The built-in card."
    assert await after("unpin", "Fifth") == "Version 5 of the component."
    assert (await root.post(f"{path_of(card)}choose/", choice="9" * 30)).status == 404
    assert "Version 1 is now the default." in (await root.get(f"{path_of(card)}history/")).text


async def test_choosing_and_writing_need_the_permission(agent, viewer):
    card = await agent.render(fresh_contract(), PROPS, component=note())

    assert (await viewer.post(f"{path_of(card)}choose/", choice="built-in")).status == 403
    assert (await viewer.post("blueprint/write/", source=note())).status == 403


@pytest.mark.databases("sqlite")
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"source": note(line="const a = ;")}, "Line 6, column 13: Unexpected token"),
        ({"source": " "}, "const sendSave = useAction"),
        ({"source": "x" * 300_000}, "over the limit"),
        ({"source": "\x00"}, "Null characters"),
        ({"contract": "{oops"}, "not valid JSON"),
        ({"contract": "[]"}, "must be a JSON object"),
        ({"props": '{"title": 1}'}, "title: must be a string"),
    ],
    ids=lambda value: "" if isinstance(value, dict) else value,
)
async def test_the_editor_says_what_is_wrong_and_keeps_the_rest(agent, root, change, message):
    form = {
        "app": "1",
        "intent": "Kept",
        "source": note(),
        "contract": json.dumps(fresh_contract()),
    }

    reply = await root.post("blueprint/write/", **form | change, save="yes")

    assert message in reply.text
    assert 'value="Kept"' in reply.html


async def test_a_pasted_component_is_previewed_saved_and_drawn_in_sessions(agent, root, page):
    contract = fresh_contract()
    await root.visit(page, f"{path_of(await agent.render(contract, PROPS))}change/")
    await page.get_by_role("link", name="Write a new version").click()

    await page.get_by_label("Component").fill(note("Pasté", 'const end = "</script>";'))
    await button(page, "Preview").click()
    shown = page.get_by_title("Preview").content_frame
    await field(shown, "Draft").fill("Tried")
    await button(shown, "Keep").click()
    await expect(page.get_by_role("log")).to_have_text('save {"text":"Tried"}')
    assert code_of(await agent.render(contract, PROPS)) == ""

    await button(page, "Save as the default").click()
    await expect(shown.get_by_text("Pasté: text")).to_be_visible()
    card = await agent.render(contract, PROPS)
    await root.visit(page, f"gguisession/{card.id}/change/")
    await expect(page.frame_locator("iframe").first.get_by_text("Pasté: Hello")).to_be_visible()
