"""The inbox and a conversation's page inside an existing Django product."""

import pytest
from playwright.async_api import expect

from tests.embedding.product import EMAIL
from tests.embedding.test_product import agent, enter_password  # noqa: F401
from tests.support.card_page import button
from tests.support.inbox import question

pytestmark = pytest.mark.databases("sqlite")


async def test_a_member_signs_in_with_the_products_own_page(product, agent, page):  # noqa: F811
    agent.headers |= {"GGUI-Host-Name": "desk", "GGUI-Host-Session-Id": "inbox"}
    rule = {"subjects": [EMAIL], "signedIn": True}
    gate = await agent.call("ggui_open_gate", kind="permission", title="Refund?", answeredBy=rule)

    await enter_password(page, f"{product.url}/ggui/inbox/{gate['gateId']}/")
    await button(question(page, "Refund?"), "Approve").click()

    assert (await agent.answer_to(gate["gateId"]))["actor"] == {"via": "login", "subject": EMAIL}
    await button(page, "Sign out").click()
    chat = {"hostName": "desk", "hostSessionId": "inbox"}
    await page.goto((await agent.call("ggui_create_link", hostSession=chat))["cardUrl"])
    shown = page.get_by_title("Conversation card 1").content_frame
    await expect(question(shown, "Refund?")).to_contain_text("Approved")
