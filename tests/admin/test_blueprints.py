"""An operator picks a blueprint's default, and writes a component."""

import json
import re
import uuid

import pytest
from playwright.async_api import expect

from tests.components.samples import NOTE, PROPS, THROWING, code_of, fresh_contract, note
from tests.support.card_page import button, field


def path_of(card):
    return f"blueprint/{card.result['blueprintId'].removeprefix('bp_')}/"


def used_contract():
    """A new contract of which `note` uses everything, so that there is no warning."""
    save = {"label": "Save", "schema": {"type": "object", "maxProperties": uuid.uuid4().time_low}}
    title = NOTE["propsSpec"]["properties"]["title"]
    return {"propsSpec": {"properties": {"title": title}}, "actionSpec": {"save": save}}


async def app_of(agent, root):
    """The editor's value for the agent's app."""
    card = await agent.render(fresh_contract(), PROPS)
    page = await root.get("blueprint/write/", blueprint=path_of(card).split("/")[1])
    return re.search(r'value="(\d+)" selected', page.html)[1]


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


async def test_a_save_shows_its_warnings_first_and_accepts_only_those(agent, root):
    contract = fresh_contract()
    form = {"app": await app_of(agent, root), "intent": "Note", "contract": json.dumps(contract)}

    async def save(source, choice):
        return await root.post("blueprint/write/", **form, source=source, save=choice)

    warned = await save(note(line='<Icon name="nope" />;').replace("Card,", "Card, Icon,"), "yes")
    assert 'There is no icon "nope"' in warned.text
    [accepted] = re.findall(r'value="(\w+)">Save with these warnings', warned.html)
    other = await save("export default () => null", accepted)
    assert "Nothing was saved" in other.text
    assert code_of(await agent.render(contract, PROPS)) == ""

    [accepted] = re.findall(r'value="(\w+)">Save with these warnings', other.html)
    assert "is now the default" in (await save("export default () => null", accepted)).text


async def test_saving_a_stored_source_again_makes_no_version(agent, root):
    contract = used_contract()
    form = {"app": await app_of(agent, root), "contract": json.dumps(contract), "save": "yes"}

    async def save(source, intent="Note"):
        await root.post("blueprint/write/", **form, source=source, intent=intent)
        return (await agent.render(contract, PROPS)).result["cache"]["reason"].split()[1]

    assert [await save(note(mark)) for mark in ("One", "One", "Two")] == ["1", "1", "2"]
    assert await save(note("One").replace("\n", "\r\n")) == "1"
    assert await save(note("One"), intent="Other words to find it by") == "3"


async def test_a_finding_is_in_sight_and_leads_to_its_place_and_a_throw_is_listed(
    agent, root, page
):
    await root.visit(page, f"{path_of(await agent.render(fresh_contract(), PROPS))}change/")
    await page.get_by_role("link", name="Write a new version").click()
    source = page.get_by_label("Component")

    await source.fill("\n" * 60 + note(line="<Card></Crad>;"))
    await button(page, "Save as the default").click()
    finding = page.get_by_role("link", name="Line 66, column 9")
    await page.locator(".ggui-numbered").wait_for()  # The page's script is deferred.
    await expect(finding).to_be_in_viewport()
    await finding.click()
    await expect(page.locator(".ggui-numbered .ggui-bad:nth-child(66)")).to_be_in_viewport()
    await page.keyboard.type("HERE")
    assert "<Card>HERE</Crad>" in await source.input_value()

    await source.fill(THROWING)
    await button(page, "Preview").click()
    await field(page.get_by_title("Preview").content_frame, "Draft").fill("Ada")
    await expect(page.get_by_role("log")).to_contain_text("It threw on line 6: TypeError")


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
    contract = used_contract()
    await root.visit(page, f"{path_of(await agent.render(contract, PROPS))}change/")
    await page.get_by_role("link", name="Write a new version").click()

    await page.get_by_label("Component").fill(note("Pasté", 'const end = "</script>";'))
    await button(page, "Preview").click()
    shown = page.get_by_title("Preview").content_frame
    await field(shown, "Draft").fill("Tried")
    await button(shown, "Keep").click()
    await expect(page.get_by_role("log")).to_have_text('save {"text":"Tried"}')
    await expect(shown.get_by_text("Preview only: nothing was sent")).to_be_visible()
    assert code_of(await agent.render(contract, PROPS)) == ""

    await button(page, "Save as the default").click()
    await expect(shown.get_by_text("Pasté: text")).to_be_visible()
    card = await agent.render(contract, PROPS)
    await root.visit(page, f"gguisession/{card.id}/change/")
    await expect(page.frame_locator("iframe").first.get_by_text("Pasté: Hello")).to_be_visible()
