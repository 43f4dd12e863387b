"""An order of only some rows, in the terminal."""

from tests.e2e.card.schemas import TEXT, many, record
from tests.terminal.person import attached
from tests.terminal.test_sent_as_shown import expect_sent, render, render_pupils


async def test_a_later_place_can_stay_empty(agent):
    schema = record("pupilIds", pupilIds=many(TEXT) | {"maxItems": 2})
    card = await render_pupils(agent, "rank", schema, ["Alma", "Boris", "Cleo"])
    async with attached(card) as person:
        await person.choose("Place 2", "Choose")
        await person.choose("Place 1", "Cleo")
        await person.push("Send")

        await expect_sent(agent, card, {"pupilIds": ["p2"]})


async def test_rows_that_are_picked_for_a_sequence_are_sent_as_they_were_ticked(agent):
    schema = record("pupilIds", pupilIds=many(TEXT) | {"title": "Reading order"})
    card = await render_pupils(agent, "call", schema, ["Alma", "Boris", "Cleo"])
    async with attached(card) as person:
        await person.go_to("Pupils")
        await person.press("end", "space", "home", "space")
        await person.push("Send")

        await expect_sent(agent, card, {"pupilIds": ["p2", "p0"]})


async def test_an_order_that_is_left_alone_is_sent_as_it_was_given(agent):
    stops = many({"enum": ["a", "b", "c"]}) | {"x-control": "order", "default": ["c", "a"]}
    card = await render(agent, record("stops", stops=stops))
    async with attached(card) as person:
        await person.push("Send")

        await expect_sent(agent, card, {"stops": ["c", "a"]})
