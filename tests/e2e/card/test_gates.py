"""Gates are shown and answered in the outer page, and stay there as a record."""

import asyncio
import re
from typing import Annotated

import pytest
from playwright.async_api import expect
from pydantic import AfterValidator, BaseModel

from ggui_sessions.client import Client, Contract
from tests.e2e.card.schemas import DATE, FLAG, TEXT, record
from tests.support.accessibility import violations
from tests.support.card_page import DESK, button, card_of, expect_connection, field, open_desk
from tests.support.network import Network
from tests.support.unknown_gates import UNKNOWN_KIND_ENV
from tests.support.waiting import until

TRIP = record("city", "budget", city=TEXT, budget={"type": "number"}, leaving=DATE)
ONLY_THE_SERVER_CHECKS = TEXT | {"format": "uri-template"}


def gate(page, title="May I?"):
    return page.get_by_role("group", name=title, exact=True)


async def answer_to(agent, gate_id):
    answer = await agent.answer_to(gate_id)
    return answer["action"], answer["values"]


async def respond(agent, card, gate_id, action):
    """Answer as another holder of a link."""
    frame = {"type": "gate_response", "payload": {"gateId": gate_id, "action": action}}
    path = f"/api/sessions/{card.id}/frames?wsToken={card.slice['wsToken']}"
    assert (await (await agent.server.http.post(path, json=frame)).json())["type"] == "ack"


async def test_a_gate_with_no_card_is_the_whole_page_and_is_approved_by_keyboard(agent, page):
    opened = await agent.call(
        "ggui_open_gate", kind="permission", title="May I?", body="Runs `rm -r build`."
    )
    await page.goto(opened["cardUrl"])
    await expect(gate(page).get_by_role("code")).to_have_text("rm -r build")
    await expect(page).to_have_title("May I?")
    await expect(page.locator("iframe")).to_be_hidden()

    for key in ("Tab", "Enter", "Tab", "Enter"):
        await page.keyboard.press(key)

    assert await answer_to(agent, opened["gateId"]) == ("approve", {})
    await expect(gate(page)).to_contain_text("Approved by you")
    await expect(gate(page)).to_be_focused()
    await page.reload()
    await expect(gate(page)).to_contain_text("Approved by someone with the link")
    await expect(page.locator("iframe")).to_be_hidden()


async def test_each_kind_gets_its_own_answer_and_a_click_still_reaches_the_consumer(agent, page):
    card, shown = await open_desk(page, agent)
    permission = await agent.ask(card)
    question = await agent.ask(card, "ask_user", "Which branch?")
    yes_or_no = await agent.ask(card, "ask_user", "Squash?", schema=FLAG)
    form = await agent.ask(card, "form", "Plan the trip", schema=TRIP)
    unwanted = await agent.ask(card, "form", "Plan another", schema=TRIP)

    await button(gate(page, "Plan another"), "Decline").click()
    trip = gate(page, "Plan the trip")
    await field(trip, "Budget").fill("1.234,50")
    await page.keyboard.press("Enter")
    await expect(field(trip, "City")).to_be_focused()
    await expect(trip).to_contain_text("This is required.")
    await page.keyboard.type("Porto\n")
    await gate(page, "Squash?").get_by_label("No").check()
    await page.keyboard.press("Enter")
    await field(gate(page, "Which branch?"), "Your answer").fill("*main*")
    await page.keyboard.press("Control+Enter")
    await button(gate(page), "Say why not…").press("Enter")
    await expect(field(gate(page), "Reason")).to_be_focused()
    await page.keyboard.type("Not on a Friday\n")

    assert await answer_to(agent, unwanted) == ("decline", {})
    assert await answer_to(agent, form) == ("accept", {"city": "Porto", "budget": 1234.5})
    assert await answer_to(agent, yes_or_no) == ("answer", {"answer": False})
    assert await answer_to(agent, question) == ("answer", {"answer": "*main*"})
    assert await answer_to(agent, permission) == ("deny", {"reason": "Not on a Friday"})
    for title, given in [("May I?", "Friday"), ("Which branch?", "*main*"), ("Squash?", "No")]:
        await expect(gate(page, title).locator(".gate-given")).to_contain_text(given)
    await expect(trip).to_contain_text("1,234.5")
    await button(shown, "Approve").click()
    assert [event["intent"] for event in await agent.consume(card)] == ["approve"]


async def test_a_kind_of_gate_that_only_the_server_knows_is_answered(start_server, page):
    agent = await (await start_server(env=UNKNOWN_KIND_ENV)).agent()
    card, _ = await open_desk(page, agent)
    first, second = [await agent.ask(card, "draft", title) for title in ("One", "Two")]
    await expect(gate(page, "One")).to_contain_text("The agent asks for a review")

    await button(gate(page, "One"), "Ask me later").click()
    await expect(gate(page, "One")).to_contain_text("Postponed by you")
    await button(gate(page, "Two"), "Say why not…").press("Enter")
    await field(gate(page, "Two"), "Reason").fill("Too long")
    await button(gate(page, "Two"), "Send [back]").press("Enter")

    assert await answer_to(agent, first) == ("postpone", {})
    assert await answer_to(agent, second) == ("return", {"reason": "Too long"})
    await page.reload()
    await expect(gate(page, "Two")).to_contain_text("Sent back by someone with the link")
    await expect(gate(page, "Two")).to_contain_text("Too long")


async def test_the_frame_hears_nothing_of_a_gate_and_cannot_answer_it(agent, page):
    await page.add_init_script(
        "window.heard = []; addEventListener('message', (event) => heard.push(event.data))"
    )
    card, shown = await open_desk(page, agent)
    gate_id = await agent.ask(card)
    await expect(gate(page)).to_be_visible()
    assert gate_id not in await shown.locator("html").evaluate("() => JSON.stringify(heard)")

    answer = {"gateId": gate_id, "action": "approve"}
    as_action = {"type": "action", "actionId": gate_id, "name": "_ggui:gate", "data": answer}
    for message in ({"type": "gate_response", "payload": answer, **answer}, as_action):
        await shown.locator("html").evaluate("(_, data) => parent.postMessage(data, '*')", message)
    await button(shown, "Reject").click()

    assert [event["intent"] for event in await agent.consume(card)] == ["reject"]
    assert await agent.answer_to(gate_id, timeout=0) == {"status": "open"}


async def test_the_countdown_follows_the_servers_clock_and_a_timeout_denies(agent, page):
    await page.clock.install(time="2031-01-01T00:00:00Z")
    card, _ = await open_desk(page, agent)
    waiting = await agent.ask(card)
    await agent.ask(card, title="Quick", timeoutSeconds=1)
    timer = gate(page).get_by_role("timer")

    await expect(timer).to_have_text(re.compile(r"Denied in 4:[45]\d if unanswered"))
    await expect(gate(page, "Quick")).to_contain_text("Denied as nobody answered in time")
    await agent.call("ggui_cancel_gate", gateId=waiting)
    await expect(gate(page)).to_contain_text("Withdrawn by the agent")
    await expect(page.get_by_role("button")).to_have_count(0)


async def test_an_answer_that_only_the_server_objects_to_is_kept_for_correcting(agent, page):
    card, _ = await open_desk(page, agent)
    gate_id = await agent.ask(card, "ask_user", schema=ONLY_THE_SERVER_CHECKS)
    answer = field(page, "Your answer")

    await answer.fill("{id")
    await answer.press("Enter")
    await expect(answer).to_have_attribute("aria-invalid", "true")
    await expect(gate(page)).to_contain_text("Not sent")
    await page.keyboard.type("}\n")

    assert await answer_to(agent, gate_id) == ("answer", {"answer": "{id}"})


async def test_a_gate_says_who_may_answer_and_offers_buttons_to_them_alone(agent, page):
    card, _ = await open_desk(page, agent)
    named = await agent.ask(card, answeredBy=["ana", "ben"])
    await agent.ask(card, title="Refund?", answeredBy="operator")
    await agent.ask(card, title="Go on?")
    await expect(gate(page)).to_contain_text("Only ana or ben can answer, with their own link.")
    await expect(gate(page, "Refund?")).to_contain_text("Only a signed-in operator can answer")
    await expect(button(page, "Approve")).to_have_count(1)

    await page.goto((await agent.link(card, subject="ana", scope="view")).url)
    await expect(gate(page, "Go on?")).to_contain_text("This link can only view.")
    await expect(button(page, "Approve")).to_have_count(0)

    await page.goto((await agent.link(card, subject="ana")).url)
    await expect(gate(page)).to_contain_text("You are answering as ana.")
    await button(gate(page), "Approve").click()
    assert (await agent.answer_to(named))["actor"] == {"via": "link", "subject": "ana"}


async def test_an_answer_made_offline_is_sent_later_unless_another_came_first(agent, page):
    network = await Network.of(page)
    card, _ = await open_desk(page, agent)
    lost, kept = await agent.ask(card), await agent.ask(card, title="Go on?")
    await expect(gate(page, "Go on?")).to_be_visible()
    await network.cut()
    await expect_connection(page, "offline")

    for title in ("May I?", "Go on?"):
        await button(gate(page, title), "Approve").click()
    await expect(gate(page)).to_contain_text("Offline: will send when you reconnect")
    await button(card_of(page), "Reject").click()
    await expect(card_of(page).get_by_text("Reject · Offline")).to_be_visible()
    await respond(agent, await agent.link(card, subject="ben"), lost, "deny")
    network.restore()

    await expect(gate(page)).to_contain_text("Denied by ben")
    await expect(gate(page)).to_contain_text("Your answer came after that, and was not used.")
    assert await answer_to(agent, kept) == ("approve", {})


async def test_answers_made_offline_survive_a_reload_and_each_says_how_it_fared(agent, page):
    network = await Network.of(page)
    card, _ = await open_desk(page, agent)
    closed, kept = await agent.ask(card), await agent.ask(card, title="Go on?")
    await agent.ask(card, "ask_user", "Where?", schema=ONLY_THE_SERVER_CHECKS)
    await expect(gate(page, "Where?")).to_be_visible()
    await network.cut()
    await expect_connection(page, "offline")
    await field(page, "Your answer").press_sequentially("{id\n")
    for title in ("May I?", "Go on?"):
        await button(gate(page, title), "Approve").press("Enter")
    await expect(page.get_by_text("Offline: will send when you reconnect")).to_have_count(3)
    await agent.call("ggui_cancel_gate", gateId=closed)

    await page.reload()
    network.restore()
    await expect_connection(page, "online")

    assert await answer_to(agent, kept) == ("approve", {})
    await expect(gate(page, "Go on?")).to_contain_text("Approved by you")
    await expect(gate(page)).to_contain_text("Your answer came after that, and was not used.")
    await expect(gate(page, "Where?")).to_contain_text("Not sent")
    await expect(field(page, "Your answer")).to_have_value("{id")
    assert await page.evaluate("localStorage.length") == 0


async def test_an_answer_left_unsent_goes_with_no_other_link(agent, page):
    network = await Network.of(page)
    card, _ = await open_desk(page, agent)
    gate_id = await agent.ask(card)
    await expect(gate(page)).to_be_visible()
    await network.cut()
    await expect_connection(page, "offline")
    await button(gate(page), "Approve").press("Enter")
    await expect(gate(page)).to_contain_text("Offline")

    await page.goto((await agent.link(card, subject="ben")).url)
    network.restore()
    await expect_connection(page, "online")
    await button(gate(page), "Deny").press("Enter")

    assert await answer_to(agent, gate_id) == ("deny", {})


async def test_an_answer_whose_acknowledgement_was_lost_is_still_ones_own(agent, page):
    network = await Network.of(page)
    card, _ = await open_desk(page, agent)
    gate_id = await agent.ask(card)
    await expect(gate(page)).to_be_visible()
    network.loses = lambda frame: True

    await button(gate(page), "Approve").click()
    await agent.answer_to(gate_id)
    await network.cut()
    network.restore()

    await expect(gate(page)).to_contain_text("Approved by you")


@pytest.mark.parametrize("blocked", [{"socket"}, {"socket", "stream"}], ids=["sse", "polling"])
async def test_gates_work_without_a_socket(agent, page, blocked):
    (await Network.of(page)).blocked = blocked
    card, _ = await open_desk(page, agent)
    gate_id = await agent.ask(card)

    await button(gate(page), "Deny").click()

    assert await answer_to(agent, gate_id) == ("deny", {})
    await expect(gate(page)).to_contain_text("Denied by you")


async def test_a_frozen_card_keeps_its_answers_and_an_open_gate_keeps_its_text(agent, page):
    card, _ = await open_desk(page, agent)
    await respond(agent, await agent.link(card, subject="ana"), await agent.ask(card), "approve")
    await agent.ask(card, "ask_user", "Which branch?")
    await field(page, "Your answer").fill("rele")

    await agent.update(card, title="Second")

    await expect(card_of(page, 1).get_by_text("Second")).to_be_visible()
    await expect(field(page, "Your answer")).to_be_focused()
    await expect(field(page, "Your answer")).to_have_value("rele")
    for _ in range(2):
        await expect(gate(page.locator("[data-epoch='0']"))).to_contain_text("Approved by ana")
        await expect(page.locator(".gate")).to_have_count(2)
        await page.reload()


async def test_a_double_click_answers_one_gate(agent, page):
    card, _ = await open_desk(page, agent)
    first, second = await agent.ask(card), await agent.ask(card, title="And this?")
    await button(gate(page), "Approve").click()
    await expect(gate(page)).to_contain_text("Approved")

    await button(gate(page, "And this?"), "Approve").dispatch_event("click", {"detail": 2})
    # Just after a scroll, Chromium may give a real click to the frame that was under the pointer.
    await button(gate(page, "And this?"), "Deny").dispatch_event("click", {"detail": 1})

    assert [(await answer_to(agent, one))[0] for one in (first, second)] == ["approve", "deny"]


async def test_a_gate_below_a_long_card_is_pointed_to_and_takes_no_focus(agent, page):
    card = await agent.render(DESK, {"body": "A line.\n\n" * 80})
    await page.goto(card.url)
    await card_of(page).get_by_text("A line.").first.click()

    await agent.ask(card)

    await expect(page.locator("#gate-cue")).to_have_attribute("data-needed", "")
    await expect(page.locator("iframe")).to_be_focused()
    await expect(gate(page)).not_to_be_in_viewport()
    await button(page, "A question is waiting").click()
    await expect(gate(page)).to_be_in_viewport()
    await page.goto("about:blank")
    await page.goto(card.url)
    await expect(button(card_of(page), "Reject")).to_be_in_viewport()
    await expect(button(gate(page), "Approve")).to_be_in_viewport()


async def test_a_long_history_of_answers_is_folded(agent, page):
    card = await agent.render(DESK)
    for gate_id in await asyncio.gather(*(agent.ask(card) for _ in range(8))):
        await respond(agent, card, gate_id, "approve")

    await page.goto(card.url)

    await expect(gate(page)).to_have_count(5)
    await button(page, "Show earlier answers (3)").click()
    await expect(gate(page)).to_have_count(8)


async def test_gates_keep_markup_as_text_fit_a_phone_and_have_no_violation(agent, page):
    markup = "<img src=x onerror=alert(1)> [go](javascript:alert(1))"
    await page.set_viewport_size({"width": 320, "height": 3000})
    card, _ = await open_desk(page, agent)
    done = await agent.ask(card, title="Earlier", body="# Why\nBecause.")
    await respond(agent, card, done, "deny")
    await agent.ask(card, title=markup, body=f"{markup} {'w' * 200}")
    await agent.ask(card, "ask_user", "מה השם?", answeredBy=[markup], timeoutSeconds=20)
    await agent.ask(card, "form", "Plan the trip", schema=TRIP, timeoutSeconds=90_000)
    await button(page, "Submit").click()

    await expect(gate(page, markup)).to_contain_text(f"{markup} www")
    await expect(page.locator("#gates :is(img, a)")).to_have_count(0)
    assert await page.evaluate("document.documentElement.scrollWidth") == 320
    for theme in ("light", "dark"):
        await page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        await expect(card_of(page).locator("html")).to_have_attribute("data-theme", theme)
        assert await violations(page) == []


async def test_no_part_of_a_table_or_a_command_is_out_of_sight_at_any_width(agent, page):
    body = (
        "| Account | Beneficiary | IBAN | Reference | Amount |\n|---|---|---|---|---|\n"
        "| Operations-Main | Acme_International_GmbH | DE89370400440532013000 "
        "| INV_2027_000123_ABCDEF | 10,000.00 |\n\n"
        "| A | B | C |\n|---|---|---|\n| 1 | 2 | 3 |\n\n"
        f"```\nkubectl get pods {'--output wide ' * 12}&& kubectl delete namespace production\n```"
    )
    opened = await agent.call("ggui_open_gate", kind="permission", title="May I?", body=body)
    await page.goto(opened["cardUrl"])
    await expect(gate(page).locator("table")).to_have_count(2)

    for width in 1280, 600, 320, 760, 900:
        await page.set_viewport_size({"width": width, "height": 900})

        async def all_fit():
            return (
                await gate(page)
                .locator("table, pre")
                .evaluate_all(
                    "all => all.every(one => one.scrollWidth <= one.clientWidth"
                    " && one.getBoundingClientRect().right <= innerWidth)"
                )
            )

        await until(all_fit)
        await expect(gate(page).get_by_text("10,000.00")).to_be_in_viewport(ratio=1)
        await expect(gate(page).get_by_role("columnheader", name="C", exact=True)).to_be_visible()


async def test_a_question_that_is_asked_again_starts_from_what_was_typed(agent, page):
    class Split(BaseModel):
        shares: Annotated[int, AfterValidator(lambda shares: 12 // shares)]
        note: str

    async with Client(agent.server.url, agent.key) as ggui:
        card = await ggui.render("Ask", Contract(actions={"poke": None}))
        waiting = asyncio.ensure_future(card.ask_form("Split?", Split))
        await page.goto(card.url)
        await field(page, "Note").fill("A long note")
        await field(page, "Shares").fill("0")
        await page.keyboard.press("Enter")
        again = gate(page, "Split?").filter(has_text="was not accepted")
        await expect(field(again, "Shares")).to_have_value("0")
        await field(again, "Shares").fill("4")
        await field(again, "Shares").press("Enter")

        assert (await waiting).value.model_dump() == {"shares": 3, "note": "A long note"}
