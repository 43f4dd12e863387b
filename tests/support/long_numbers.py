"""A card whose ids differ only in digits that a double would lose."""

from playwright.async_api import expect

from .card_page import button, wait_for_context

FIRST, SECOND, THIRD = 1234567890123456789, 1234567890123456790, -9007199254740993
WHOLE = {"type": "integer"}
ROW = {"type": "object", "properties": {"id": WHOLE}}
CONTRACT = {
    "propsSpec": {"properties": {"rows": {"schema": {"type": "array", "items": ROW}}}},
    "actionSpec": {"pick": {"label": "Pick", "schema": ROW}},
    "contextSpec": {"chosen": {"schema": WHOLE, "default": FIRST}},
    "streamSpec": {"seen": {"schema": WHOLE, "replay": "all"}},
}
PROPS = {"rows": [{"id": FIRST}, {"id": SECOND}]}
# Written as for plain numbers.
COMPONENT = """import { useAction, useGguiContext, useStream } from "@ggui-ai/wire";
export default function Rows({ rows }) {
  const pick = useAction("pick"), [chosen, choose] = useGguiContext("chosen");
  const { latest } = useStream("seen");
  return <div>
    {rows.map((row) => <p key={row.id}>
      <button onClick={() => { choose(row.id); pick({ id: row.id }); }}>Pick {row.id}</button>
      {row.id === chosen && <b>{`Chosen ${row.id}`}</b>}
      <i>{JSON.stringify(row)} is about {(row.id / 1e18 + 1).toFixed(1)}</i>
    </p>)}
    <p>Seen {latest}</p>
  </div>;
}"""


async def pick_the_second(agent, card, shown):
    await expect(shown.locator("b")).to_have_text(f"Chosen {FIRST}")
    await expect(shown.get_by_text(f'{{"id":{SECOND}}} is about 2.2')).to_be_visible()

    await button(shown, f"Pick {SECOND}").click()

    [event] = await agent.consume(card, timeout=20)
    assert (event["actionData"], event["uiContext"]) == ({"id": SECOND}, {"chosen": SECOND})
    await wait_for_context(agent, card, chosen=SECOND)
    await agent.emit(card, "seen", THIRD)
    await agent.amend(card, rows=[{"id": SECOND}, {"id": THIRD}])
    await expect(shown.get_by_text(f"Seen {THIRD}")).to_be_visible()
    await expect(button(shown, f"Pick {THIRD}")).to_be_visible()
    await expect(shown.locator("b")).to_have_text(f"Chosen {SECOND}")
