"""Signing, picking a colour, a diff's line or an id: values that nobody could type."""

import base64

from playwright.async_api import expect

from tests.e2e.card.schemas import TEXT, WHOLE, many, record
from tests.views.test_any_keys import CREW

PATCH = "--- a/app.py\n+++ b/app.py\n@@ -10,2 +10,3 @@\n keep\n-gone\n+first\n+second\n"
INKED = """async (url) => {
  const picture = Object.assign(new Image(), { src: url });
  await picture.decode();
  const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
  pen.drawImage(picture, 0, 0);
  const { data } = pen.getImageData(0, 0, picture.width, picture.height);
  return data.filter((level) => level < 100).length / 3;
}"""


async def test_a_signature_is_drawn_or_typed_and_sent_as_a_small_picture(show, page):
    signature = TEXT | {"description": "As a data URL", "maxLength": 4000}
    card = await show(actions={"sign": record("signature", signature=signature)})
    await card.button("Sign").click()
    await expect(card.get_by_text("This is required.")).to_be_visible()

    pad = card.field("Signature: empty", "img")
    await pad.drag_to(pad, source_position={"x": 30, "y": 30}, target_position={"x": 300, "y": 90})
    await card.button("Sign").click()
    [drawn] = await card.agent.consume(card.card)
    await expect(pad).to_be_visible()
    await card.field("Signature: or type your name").fill("Ada Lovelace")
    await card.button("Sign").click()
    [typed] = await card.agent.consume(card.card)

    for url in (event["actionData"]["signature"] for event in (drawn, typed)):
        assert base64.b64decode(url.removeprefix("data:image/png;base64,"))[1:4] == b"PNG"
        assert len(url) <= 4000
        assert await page.evaluate(INKED, url) > 10


async def test_a_comment_is_written_under_the_line_that_was_picked(show, page):
    side = {"enum": ["LEFT", "RIGHT"]}
    comment = record("path", "line", "side", "body", path=TEXT, line=WHOLE, side=side, body=TEXT)
    card = await show(props={"diff": (TEXT, PATCH)}, actions={"comment": comment})

    await card.get_by_text("second").click()
    await card.field("Body").fill("Why?")
    await card.button("Comment").click()
    await card.expect_sent(
        "comment", {"path": "app.py", "line": 12, "side": "RIGHT", "body": "Why?"}
    )

    await expect(card.field("Body")).to_be_hidden()
    await card.button("Line 10").focus()
    await page.keyboard.press("ArrowDown")
    await page.keyboard.press("Enter")
    await card.field("Body").fill("Keep")
    await card.button("Comment").click()
    await card.expect_sent(
        "comment", {"path": "app.py", "line": 11, "side": "LEFT", "body": "Keep"}
    )


async def test_a_colour_and_an_unlinked_id_are_picked(show):
    paint = record(colour=TEXT | {"pattern": "^#[0-9A-F]{6}$"}, sailorId=TEXT)
    props = {name: (many(record(id=TEXT, name=TEXT)), rows) for name, rows in CREW.items()}
    card = await show(props=props, actions={"paint": paint})

    await card.get_by_label("Pick Colour").fill("#aabb0c")
    await card.get_by_label("Pick Sailor ID").select_option(label="Aboard: Cy")
    await card.button("Paint").click()

    await card.expect_sent("paint", {"colour": "#AABB0C", "sailorId": "b2"})


async def test_streamed_rows_and_the_rows_of_a_map_are_picked_by_name(show):
    berths = {"type": "object", "additionalProperties": many(TEXT)}
    berths["description"] = "For each boat, the ids of its sailors"
    lists = {"boats": CREW["ashore"], "sailors": CREW["aboard"]}
    card = await show(
        props={name: (many(record(id=TEXT, name=TEXT)), rows) for name, rows in lists.items()},
        actions={"launch": record(callId=TEXT, berths=berths) | {"required": ["berths"]}},
        streamSpec={
            "calls": {"schema": record(id=TEXT, title=TEXT), "mode": "append", "replay": "all"}
        },
    )

    await card.emit("calls", {"id": "c7", "title": "Dinghy adrift"})
    await card.get_by_role("radio", name="Dinghy adrift").check()
    await card.get_by_role("checkbox", name="Cy").check()
    await card.button("Launch").click()

    await card.expect_sent("launch", {"callId": "c7", "berths": {"a1": ["b2"]}})
