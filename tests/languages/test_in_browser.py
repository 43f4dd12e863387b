"""No English is left under the pseudo-language, and what is typed keeps its digits."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.support.card_page import DESK, button, field
from tests.support.gallery import gallery_links
from tests.support.reviews import MAIL, REFUND, SQL, decisions_of
from tests.support.words import PSEUDO, english_in, words_of


@pytest.mark.slow
async def test_the_gallery_has_no_untranslated_text(start_server, page):
    server = await start_server(demo=True)

    left = {}
    for link in await gallery_links(server):
        await page.goto(f"{server.url}{link}&lang={PSEUDO}")
        await page.locator("iframe").last.content_frame.locator(".ggui-shell").wait_for()
        await expect(page.locator("[aria-busy=true]")).to_have_count(0)
        shown = await english_in(page)
        # Read afterwards, because an example's agent may still be writing.
        later = await (await server.http.get(link)).text()
        card = json.loads(re.search('id="opening"[^>]*>(.*?)</script>', later)[1])["card"]
        left |= {
            text: link.partition("?")[0]
            for text in shown
            if words_of(text) - words_of(agents_part(card))
        }
    assert left == {}


def agents_part(value):
    """All but what the server words for a gate."""
    if isinstance(value, dict):
        ours = ("view", "audience") if "gateId" in value else ()
        return " ".join(f"{key} {agents_part(value[key])}" for key in value if key not in ours)
    return " ".join(map(agents_part, value)) if isinstance(value, list) else str(value)


async def test_gates_and_the_inbox_have_no_untranslated_text(agent, page):
    card = await agent.render({}, {}, intent="1", locale=PSEUDO)
    form = {"type": "object", "properties": {"x": {"type": "integer"}}, "required": ["x"]}
    people = {"answeredBy": ["u1", "u2", "u3"]}
    await agent.ask(card, title="1", timeoutSeconds=600, quorum=2, **people)
    await agent.ask(card, "ask_user", title="2", answeredBy=["u1"])
    await agent.ask(card, "form", title="3", schema=form, **people)
    await agent.ask(card, "review", title=None, calls=[REFUND, SQL, MAIL], **people)
    await agent.ask(card, title="4", answeredBy="operator")
    await agent.call("ggui_cancel_gate", gateId=await agent.ask(card, title="5"))
    inbox = (await agent.call("ggui_create_link", inbox=True, subject="u1"))["cardUrl"]
    theirs = words_of(json.dumps([REFUND, SQL, MAIL]), "tests null false")

    async def expect_no_english():
        assert [text for text in await english_in(page) if words_of(text) - theirs] == []

    await page.goto(card.url)
    await expect(page.locator(".gate")).to_have_count(6)
    await expect_no_english()

    await page.goto(f"{inbox}&lang={PSEUDO}")
    await button(page, "Áþþŕóṽé").first.press("Enter")
    await button(page, "Šúƀɱíţ").press("Enter")
    await button(page, "Éðíţ").first.press("Enter")
    await page.get_by_label("amount", exact=True).fill("600")
    await page.locator(".review > * > [data-variant=primary]").press("Enter")
    await expect(page.locator(".review-form .ggui-error")).to_contain_text("500")
    await expect(page.get_by_text("1 óƒ 2 þéóþļé ĥáš áĝŕééð.")).to_be_visible()
    await expect_no_english()


async def test_a_number_that_the_card_and_the_browser_read_differently_is_asked_again(agent, page):
    numbers = {name: {"type": "number"} for name in "abc"}
    numbers["d"] = {"type": "number", "default": 1.125}
    action = {"label": "Senden", "schema": {"type": "object", "properties": numbers}}
    card = await agent.render({"actionSpec": {"send": action}}, locale="de")
    await page.goto(card.url)
    shown = page.get_by_title("Karte 1").content_frame
    for name, typed in {
        "A": "1.234",
        "B": "1.234,5",
        "C": "\u0661\u066b\u0662\u0663\u0664",
    }.items():
        await field(shown, name).fill(typed)
    await button(shown, "Senden").press("Enter")
    await expect(shown.get_by_text("Schreiben Sie 1234 oder 1.2340.")).to_be_visible()
    await field(shown, "A").fill("1234")
    await button(shown, "Senden").press("Enter")

    [event] = await agent.consume(card)
    assert event["actionData"] == {"a": 1234, "b": 1234.5, "c": 1.234, "d": 1.125}


async def test_an_edited_calls_number_with_a_german_thousands_point_is_asked_again(agent, page):
    card = await agent.render({}, {}, locale="de")
    call = {"id": "pay", "name": "pay", "arguments": {"amount": 400, "version": "1"}}
    gate_id = await agent.ask(card, "review", calls=[call])
    await page.goto(card.url)
    await button(page, "Bearbeiten").press("Enter")
    amount = page.get_by_label("amount", exact=True)
    await page.get_by_label("version", exact=True).fill("2.500")
    await amount.fill("1.500")
    await page.locator(".review > * > [data-variant=primary]").press("Enter")
    await expect(amount).to_be_focused()
    await expect(page.get_by_text("Schreiben Sie 1500 oder 1.5000.")).to_be_visible()
    await amount.fill("1500")
    await amount.press("Enter")

    [decision] = await decisions_of(agent, gate_id)
    assert decision["arguments"] == {"amount": 1500, "version": "2.500"}


async def test_only_the_titles_and_hints_that_we_wrote_are_translated(agent, page):
    ids = {"type": "array", "items": {"type": "string"}}
    seat = {"type": "string", "title": "Place 12", "x-placeholder": "Approve"}
    fields = {"pupilIds": ids, "seat": seat, "goods": {"type": "string", "title": "Order"}}
    schema = {"type": "object", "properties": fields, "required": [*fields]}
    contract = {
        "propsSpec": {"properties": {"pupils": {"schema": {"type": "array"}}}},
        "actionSpec": {"reorder": {"label": "Senden", "schema": schema}},
    }
    pupils = [{"id": "p1", "name": "Al"}, {"id": "p2", "name": "Bo"}]
    card = await agent.render(contract, {"pupils": pupils}, locale="de")
    await page.goto(card.url)
    shown = page.get_by_title("Karte 1").content_frame

    await expect(shown.get_by_text("Reihenfolge").first).to_be_visible()
    await expect(field(shown, "Place 12")).to_have_attribute("placeholder", "Approve")
    await expect(field(shown, "Order")).to_be_visible()


async def test_arabic_is_laid_out_from_the_right_in_the_page_and_the_frame(agent, page):
    card = await agent.render(DESK, {"title": "Hello", "body": "```\nx = 1\n```"}, locale="ar")
    await agent.ask(card, title="هل ندفع؟")
    await page.goto(card.url)
    shown = page.locator("iframe").content_frame

    await expect(shown.locator("html")).to_have_attribute("lang", "ar")
    await expect(shown.locator(".card")).to_have_css("direction", "rtl")
    await expect(shown.locator("pre")).to_have_css("direction", "ltr")
    await expect(shown.get_by_role("heading", name="Hello")).to_have_css("text-align", "right")
    first, second = [await button(page, name).bounding_box() for name in ("موافقة", "رفض")]
    assert first["x"] > second["x"]


async def test_a_folded_list_is_counted_in_the_cards_language(agent, page):
    contract = {"propsSpec": {"properties": {"rows": {"schema": {}}}}}
    rows = [{"name": "Regal", "teile": [{"name": f"Brett {at}"} for at in range(13)]}]
    view = {"props": {"rows": "table"}}
    card = await agent.render(contract, {"rows": rows}, view=view, locale="de")

    await page.goto(card.url)

    await expect(page.locator("iframe").content_frame.get_by_text("13 Einträge")).to_be_visible()
