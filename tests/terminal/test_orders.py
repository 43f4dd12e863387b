"""An order of only some rows, in the terminal."""

from tests.e2e.card.schemas import TEXT, many, record
from tests.terminal.person import attached
from tests.terminal.test_sent_as_shown import expect_sent, render_pupils


async def test_a_later_place_can_stay_empty(agent):
    schema = record("pupilIds", pupilIds=many(TEXT) | {"maxItems": 2})
    card = await render_pupils(agent, "rank", schema, ["Alma", "Boris", "Cleo"])
    async with attached(card) as person:
        await person.choose("Place 2", "Choose")
        await person.choose("Place 1", "Cleo")
        await person.push("Send")

        await expect_sent(agent, card, {"pupilIds": ["p2"]})
