"""Fields that lie on a list's rows, and the limits and headings around a form."""

from playwright.async_api import expect

from tests.e2e.card.schemas import TEXT, WHOLE, many, record

PRODUCTS = [{"id": f"p{at}", "name": f"Thing {at}", "price": at + 0.5} for at in range(12)]
SHOP = {"products": (many(record(id=TEXT, name=TEXT, price={"type": "number"})), PRODUCTS)}
LINE = record("productId", "quantity", productId=TEXT, quantity=WHOLE | {"minimum": 1})
ORDER = {"order": record("lines", lines=many(LINE) | {"minItems": 1})}


def quantity(card, name):
    return card.field(name, "group").get_by_label("Quantity")


async def test_only_the_rows_that_were_given_a_quantity_are_sent(show):
    card = await show(props=SHOP, actions=ORDER)
    await expect(card.get_by_role("table")).to_have_count(1)

    await quantity(card, "Thing 11").press_sequentially("25")
    await quantity(card, "Thing 2").fill("4")
    await quantity(card, "Thing 2").fill("")
    await quantity(card, "Thing 0").fill("0")
    await card.button("Order").click()
    await expect(quantity(card, "Thing 0")).to_be_focused()
    await quantity(card, "Thing 0").fill("1")
    await card.button("Order").click()

    lines = [{"productId": "p11", "quantity": 25}, {"productId": "p0", "quantity": 1}]
    await card.expect_sent("order", {"lines": lines})


async def test_an_entry_whose_row_has_gone_is_shown_and_not_sent(show):
    card = await show(props=SHOP, actions=ORDER)
    await quantity(card, "Thing 0").fill("3")

    await card.amend(products=PRODUCTS[1:])

    await expect(card.field("Line 1", "group").get_by_label("Quantity")).to_have_value("3")
    await card.button("Order").press("Enter")
    await expect(card.get_by_text("This is required.")).to_be_visible()
    await card.expect_nothing_sent()


async def test_no_more_rows_can_be_checked_than_the_action_takes(show):
    actions = {
        "compare": record("productIds", productIds=many(TEXT) | {"maxItems": 2}),
        "enquire": record(email=TEXT, question=TEXT),
    }
    card = await show(props=SHOP, actions=actions)

    for name in ("Thing 0", "Thing 1"):
        await card.field(f"Select {name}", "checkbox").check()

    await expect(card.field("Select Thing 2", "checkbox")).to_be_disabled()
    await expect(card.locator(".card-count")).to_have_text("2 selected (at most 2)Select none")
    await expect(card.field("Enquire", "heading")).to_be_visible()
