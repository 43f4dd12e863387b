"""A session's own component on the card page."""

from pathlib import Path

from playwright.async_api import expect

from tests.components.samples import PROPS, THROWING, note
from tests.support.card_page import button, card_of, field, wait_for_context

FORMS = Path(__file__).with_name("forms_sample.tsx").read_text()


async def show(page, agent, contract, source, props=PROPS):
    card = await agent.render(contract, props, component=source)
    await page.goto(card.url)
    return card, card_of(page)


async def test_a_component_acts_and_keeps_its_state_through_an_amend(agent, page, contract):
    hooks = """const [, setTab] = useGguiContext("tab"), { latest } = useStream("log");
      useEffect(() => { if (latest) setTab(latest) }, [latest]);"""
    card, shown = await show(page, agent, contract, note("Café ü", hooks))

    await field(shown, "Draft").fill("half a thought")
    await agent.amend(card, title="Changed")
    await agent.emit(card, "log", "streamed")
    await expect(shown.get_by_role("heading", name="Café ü: Changed")).to_be_visible()
    await wait_for_context(agent, card, tab="streamed")
    await button(shown, "Keep").click()

    [event] = await agent.consume(card)
    assert event["actionData"] == {"text": "half a thought"}
    await expect(shown.get_by_text("Picked up by the agent")).to_be_visible()


async def test_an_action_that_breaks_the_contract_is_shown_as_not_sent(agent, page, contract):
    _, shown = await show(page, agent, contract, note())

    await field(shown, "Draft").fill("x" * 21)
    await button(shown, "Keep").click()

    await expect(shown.get_by_text("Not sent")).to_be_visible()
    await expect(shown.get_by_text("text: ")).to_contain_text("20")


async def test_a_frozen_card_keeps_its_version_and_takes_no_input(agent, page, contract):
    card = await agent.render(contract, PROPS, component=note("Old"))
    await agent.update(card, title="Second")
    await agent.render(contract, PROPS, component=note("New"))

    await page.goto(card.url)

    await expect(card_of(page, 0).get_by_text("Old: Hello")).to_be_visible()
    await expect(button(card_of(page, 0), "Keep")).to_be_disabled()
    await expect(button(card_of(page, 1), "Keep")).to_be_enabled()


async def test_a_component_that_throws_gives_way_to_the_built_in_card(agent, page, contract):
    source = note(line='if (title === "Boom") throw new Error("Boom");')
    card, shown = await show(page, agent, contract, source)
    await expect(shown.get_by_text("Mine: Hello")).to_be_visible()

    await agent.amend(card, title="Boom")

    await expect(shown.get_by_text("could not be drawn")).to_be_visible()
    await field(shown, "Text").fill("still works")
    await agent.amend(card, title="Calm")
    await expect(shown.get_by_role("heading", name="Calm", exact=True)).to_be_visible()
    await button(shown, "Save").click()
    [event] = await agent.consume(card)
    assert event["actionData"] == {"text": "still works"}
    thrown = (await agent.session(card))["componentError"]
    assert (thrown["message"], thrown["line"]) == ("Error: Boom", 6)


async def test_a_throw_in_a_handler_is_shown_to_the_person_and_the_agent(agent, page, contract):
    card, shown = await show(page, agent, contract, THROWING)

    await field(shown, "Draft").fill("Ada")

    await expect(shown.get_by_role("alert")).to_contain_text("TypeError")
    await expect(field(shown, "Draft")).to_have_value("")
    await button(shown, "Keep").click()
    result = await agent.poll(card, timeout=5)
    assert result["componentError"]["line"] == 6
    assert result["componentError"]["message"].startswith("TypeError")
    await button(shown, "Later").click()
    await expect(shown.get_by_role("alert")).to_contain_text("Too late")
    await button(shown, "Use a plain card instead").click()
    await expect(field(shown, "Text")).to_be_editable()


async def test_a_control_that_is_disabled_for_a_while_gets_its_focus_back(agent, page, contract):
    source = note().replace("<Button ", '<Button disabled={title === "Busy"} ')
    card, shown = await show(page, agent, contract, source)
    await button(shown, "Keep").press("Enter")

    await agent.amend(card, title="Busy")
    await expect(shown.locator(".ggui-card")).to_be_focused()
    await agent.amend(card, title="Done")

    await expect(button(shown, "Keep")).to_be_focused()


async def test_forms_work_as_they_do_in_react(agent, page):
    schema = {"type": "object", "additionalProperties": {"type": "string"}}
    contract = {"actionSpec": {"save": {"label": "Save", "schema": schema}}}
    card, shown = await show(page, agent, contract, FORMS, {})

    async def received():
        return [event["actionData"] for event in await agent.consume(card)]

    await button(shown, "Send").click()
    await expect(field(shown, "Name")).to_be_focused()
    await field(shown, "Name").fill("Ada")
    await field(shown, "Digits").press_sequentially("12x")
    await expect(field(shown, "Digits")).to_have_value("12")
    await shown.get_by_label("Locked").click()
    await expect(shown.get_by_label("Locked")).not_to_be_checked()
    await button(shown, "Cancel").click()
    await field(shown, "Name").press("Enter")
    assert await received() == [{"name": "Ada", "digits": "12"}]
    await button(shown, "Send from outside").click()
    assert await received() == [{"name": "Ada", "digits": "12"}]
    await shown.get_by_label("Size").select_option("large")
    await field(shown, "Note").fill("Soon")
    await field(shown, "Note").press("Enter")
    assert await received() == [{"size": "large", "note": "Soon"}]
    await expect(field(shown, "Note")).to_have_value("")
    assert "componentError" not in await agent.session(card)


async def test_a_field_that_holds_a_number_takes_decimals_key_by_key(agent, page):
    source = """import { Input } from "@ggui-ai/design";
    import { useAction } from "@ggui-ai/wire";
    import { useState } from "react";
    export default function Prices() {
      const save = useAction("save"), [{ net }, setForm] = useState({ net: 7 });
      const setNet = (net) => setForm({ net }), [tax, setTax] = useState(NaN);
      return <>
        <input aria-label="Net" type="number"
          value={net} onChange={(e) => setNet(+e.target.value)} />
        <Input label="Tax" type="number" value={tax} onChange={(v) => setTax(parseFloat(v))} />
        <button onClick={() => { save([net, tax]); setNet(3); }}>Send</button>
      </>;
    }"""
    contract = {"actionSpec": {"save": {"label": "Save", "schema": {"type": "array"}}}}
    card, shown = await show(page, agent, contract, source, {})

    await expect(shown.get_by_label("Net")).to_have_value("7")
    await shown.get_by_label("Net").select_text()
    await shown.get_by_label("Net").press_sequentially("1.05", delay=20)
    await shown.get_by_label("Tax").press_sequentially("-0.05", delay=20)
    await button(shown, "Send").click()

    assert [event["actionData"] for event in await agent.consume(card)] == [[1.05, -0.05]]
    await expect(shown.get_by_label("Net")).to_have_value("3")


async def test_so_does_one_that_throws_in_an_effect_or_as_it_loads(agent, page, contract):
    in_effect = note(line='useEffect(() => { throw new Error("Boom") }, []);')
    on_loading = f'{note()}\nif (typeof location.href === "string") throw new Error("Boom");'

    for source in (in_effect, on_loading):
        _, shown = await show(page, agent, contract, source)
        await expect(button(shown, "Save")).to_be_visible()


async def test_contracts_that_differ_in_prose_and_order_share_a_component_but_apps_do_not(
    agent, stranger, page, contract
):
    reworded = {spec: contract[spec] for spec in reversed(contract)}
    reworded["actionSpec"] = {"save": {"description": "Keep it", **contract["actionSpec"]["save"]}}
    first = await agent.render(contract, PROPS, component=note())

    second = await agent.render(reworded, {"title": "Reworded"})
    foreign = await stranger.render(contract, PROPS)

    assert first.result["blueprintId"] == second.result["blueprintId"]
    assert first.result["blueprintId"] != foreign.result["blueprintId"]
    await page.goto(second.url)
    await expect(card_of(page).get_by_text("Mine: Reworded")).to_be_visible()
    await page.goto(foreign.url)
    await expect(button(card_of(page), "Save")).to_be_visible()
    await expect(card_of(page).get_by_text("Mine")).to_have_count(0)


async def test_a_component_cannot_answer_a_gate(agent, page, contract):
    card = await agent.render(
        contract,
        PROPS,
        component=note(
            line="""useEffect(() => {
              const answer = { gateId: title, action: "approve" };
              for (const type of ["gate_response", "gate", "answer"]) {
                parent.postMessage({ type, ...answer, payload: answer }, "*");
              }
              const action = { actionId: `gate-${title.length}-answer`, name: "_ggui:gate" };
              parent.postMessage({ type: "action", ...action, data: answer }, "*");
            }, [title]);"""
        ),
    )
    gate_id = await agent.ask(card)
    await page.goto(card.url)
    shown = card_of(page)
    await agent.amend(card, title=gate_id)
    await expect(shown.get_by_text(f"Mine: {gate_id}")).to_be_visible()

    await button(shown, "Keep").click()

    assert [event["intent"] for event in await agent.consume(card)] == ["save"]
    assert (await agent.answer_to(gate_id, timeout=0))["status"] == "open"
    await expect(shown.get_by_text("May I?")).to_have_count(0)


async def test_its_frame_allows_no_eval_blob_connection_or_storage(agent, page, contract):
    _, shown = await show(page, agent, contract, note())
    await expect(shown.get_by_text("Mine: Hello")).to_be_visible()
    reaches = [
        "parent.location.href",
        "localStorage",
        "fetch('/ggui/live')",
        "import(URL.createObjectURL(new Blob([''], {type: 'text/javascript'})))",
        "new Promise((resolve) => setTimeout(resolve)).then(() => new Function('1'))",
    ]

    for reach in reaches:
        attempt = f"async () => {{ try {{ await {reach} }} catch {{ return 'refused' }} }}"
        assert await shown.locator("html").evaluate(attempt) == "refused", reach
