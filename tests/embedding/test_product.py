"""Cards inside an existing Django product."""

import re
from urllib.parse import urlencode

import pytest
from django.apps import apps
from django.contrib.auth import get_user_model
from django.db import transaction
from playwright.async_api import expect
from yarl import URL

from ggui_sessions.local import LocalAgent
from ggui_sessions.models import App
from ggui_sessions.services.cards.operations import revoke_links
from tests.embedding.product import EMAIL, PASSWORD, STEPS, WITH_OAUTH, Product
from tests.oauth.connector import Connector
from tests.support.agent import Agent, Card
from tests.support.card_page import DESK, button, card_of
from tests.support.stored import with_locked_session
from tests.support.tab import refusal
from tests.support.waiting import until


class PrefixedAgent(Agent):
    async def call(self, tool, **arguments):
        path = f"/ggui/api/v1/tools/{tool}"
        async with self.server.http.post(path, json=arguments, headers=self.headers) as response:
            assert response.status == 200, await response.text()
            return await response.json()


@pytest.fixture
async def agent(product):
    return PrefixedAgent(product, await product.key("desk"))


async def enter_password(page, url):
    await page.goto(url)
    await page.get_by_label("Email").fill(EMAIL)
    await page.get_by_label("Password").fill(PASSWORD)
    await page.get_by_role("button").click()


async def sign_in(page, product):
    await enter_password(page, f"{product.url}/refunds/new/")
    await expect(shown(page).get_by_text("Refund 40 EUR?")).to_be_visible()


def embedded(page):
    return page.get_by_title("Approval").content_frame


def shown(page):
    return card_of(embedded(page))


async def card_on(page):
    src = await page.locator("ggui-card").get_attribute("src")
    return Card({"sessionId": src.split("/")[3], "cardUrl": src})


async def fitted_height(page):
    async def measure():
        frame = await page.get_by_title("Approval").bounding_box()
        card = await shown(page).locator("#card").bounding_box()
        return abs(frame["height"] - card["height"]) <= 1 and frame["height"]

    return await until(measure)


@pytest.mark.databases("sqlite", "postgresql")
async def test_a_signed_in_user_clicks_and_a_task_in_another_process_repaints(product, page):
    await sign_in(page, product)

    async with product.task_worker():
        await button(shown(page), "Approve").click()
        notice = shown(page).get_by_text(f"Approved by {EMAIL} via login")
        await expect(notice.first).to_be_visible(timeout=40_000)

    assert int(re.findall(r"\d+", await notice.first.inner_text())[-1]) != product.process.pid
    await page.reload()
    await expect(page.get_by_text(f"Approved by: {EMAIL}")).to_be_visible()


@pytest.mark.databases("sqlite", "postgresql")
async def test_a_click_outlasts_a_stopped_worker_and_a_task_that_fails(product, agent, tabs):
    notice = {"notice": {"schema": {"type": "string"}}}
    contract = {"propsSpec": {"properties": notice}, "actionSpec": {"approve": {"label": "Yes"}}}
    tab = await tabs.open(card := await agent.render(contract))
    await tab.act("approve")
    (product.folder / "fail-once").touch()

    async with product.task_worker() as log:
        await until(lambda: "The bank is not answering" in log.read_text())
        repaint = await tab.next("props_update")

    assert "via link" in repaint["props"]["notice"]
    assert await tab.received("props_update") == []
    assert await agent.consume(card, timeout=0) == []


async def test_the_frame_grows_and_shrinks_with_the_card(product, agent, page):
    await sign_in(page, product)
    card, short = await card_on(page), await fitted_height(page)

    await agent.amend(card, body="The parcel never came. " * 150)
    await expect(shown(page).get_by_text("The parcel")).to_be_visible()
    assert await fitted_height(page) > short + 300

    await agent.amend(card, body=None)
    await expect(shown(page).get_by_text("The parcel")).to_be_hidden()
    assert await fitted_height(page) == short


async def test_the_card_follows_the_pages_theme_and_not_the_systems(product, page):
    await page.emulate_media(color_scheme="dark")
    await sign_in(page, product)
    await expect(shown(page).locator("html")).to_have_attribute("data-theme", "light")

    await page.evaluate("document.body.classList.add('night')")
    await expect(shown(page).locator("html")).to_have_attribute("data-theme", "dark")

    await page.locator("ggui-card").evaluate("card => card.setAttribute('theme', 'light')")
    await expect(shown(page).locator("html")).to_have_attribute("data-theme", "light")


async def test_the_card_works_for_as_long_as_the_sign_in_lasts(product, agent, page):
    renewals = []
    page.on("response", lambda reply: "/embedded/token" in reply.url and renewals.append(reply))
    await sign_in(page, product)
    await until(lambda: len(renewals) >= 3)

    await agent.amend(await card_on(page), body="Still here")
    await expect(shown(page).get_by_text("Still here")).to_be_visible()

    await page.context.clear_cookies()
    await expect(embedded(page).get_by_text("You may have been signed out")).to_be_visible()
    await expect(button(shown(page), "Approve")).to_be_disabled()


async def test_a_login_link_is_worthless_outside_its_sign_in(product, page):
    await sign_in(page, product)
    card = await card_on(page)
    link = card.url.partition("?")[2]
    other_card = card.url.replace(card.id, card.id[::-1].replace("-", ""))

    assert (await page.request.get(product.url + card.url)).status == 200
    assert (await page.request.get(product.url + other_card)).status == 403
    assert (await product.http.get(card.url)).status == 403
    assert (await product.http.post(f"/ggui/cards/{card.id}/embedded/token?{link}")).status == 401
    assert (await product.http.post(f"/ggui/api/sessions/{card.id}/token?{link}")).status == 401
    await page.context.clear_cookies()
    await sign_in(page, product)
    assert (await page.request.get(product.url + card.url)).status == 403


async def test_a_gate_is_answered_as_the_user_and_only_if_it_is_theirs(product, agent, page):
    await sign_in(page, product)
    card = await card_on(page)
    theirs = await agent.ask(card, title="Yours?", answeredBy=[EMAIL])
    operators = await agent.ask(card, title="An operator's?", answeredBy="operator")

    await button(embedded(page).get_by_role("group", name="Yours?"), "Approve").click()

    assert (await agent.answer_to(theirs))["actor"] == {"via": "login", "subject": EMAIL}
    barred = embedded(page).get_by_role("group", name="An operator's?")
    await expect(barred).to_contain_text("Only a signed-in operator can answer")
    await expect(barred.get_by_role("button")).to_have_count(0)
    renewal = await page.request.post(product.url + card.url.replace("?", "/token?"))
    frames = f"/ggui/api/sessions/{card.id}/frames?wsToken={(await renewal.json())['wsToken']}"
    frame = {"type": "gate_response", "payload": {"gateId": operators, "action": "approve"}}
    assert refusal(await (await product.http.post(frames, json=frame)).json()) == "FORBIDDEN"


async def test_revoking_a_cards_links_ends_its_login_links(product, page):
    await sign_in(page, product)

    await product.run(with_locked_session, (await card_on(page)).id, revoke_links, by="a test")

    await expect(button(shown(page), "Approve")).to_be_disabled()
    await page.reload()
    await expect(button(shown(page), "Approve")).to_be_enabled()


async def test_a_card_can_be_shown_for_viewing_only(product, page):
    await sign_in(page, product)

    await page.goto(f"{page.url}?scope=view")

    await expect(button(shown(page), "Approve")).to_be_disabled()


def create_refund_without_card():
    return apps.get_model("desk.Refund").objects.create().pk


async def test_a_missing_card_explains_itself_in_a_page_that_works(product, page):
    await sign_in(page, product)
    pk = await product.run(create_refund_without_card)

    await page.goto(f"{product.url}/refunds/{pk}/")

    await expect(embedded(page).get_by_text("This card is gone")).to_be_in_viewport(ratio=1)


@transaction.atomic
def write_and_roll_back(session_id):
    agent = LocalAgent("desk")
    agent.amend(session_id, {"title": "Undone in a task"})
    agent.call("ggui_emit", session_id=session_id, channel="log", payload="Undone")
    transaction.set_rollback(True)


async def test_a_rollback_pushes_nothing(product, agent, tabs):
    card = await agent.render(DESK, {"title": "First"})
    tab = await tabs.open(card)

    await product.http.get(f"/retitle/{card.id}/?title=Undone+in+a+view&fail")
    await product.run(write_and_roll_back, card.id)
    await product.http.get(f"/retitle/{card.id}/?title=Kept")

    repaint = await tab.next("props_update")
    assert (repaint["props"], repaint["epoch"]) == ({"title": "Kept"}, 1)
    assert await tab.received("props_update") == await tab.received("data") == []


async def test_the_products_defaults_do_not_reach_the_apps_api(product, agent):
    for _ in range(2):
        await agent.render(DESK)
        schema = await agent.get("/ggui/api/v1/schema/", format="json")

    listing = await agent.get("/ggui/api/v1/sessions/")

    assert len(listing["results"]) > 1
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT[\d:.]+Z", listing["results"][0]["createdAt"])
    assert "/ggui/api/v1/tools/ggui_render" in schema["paths"]
    assert "/api/v1/me/" not in schema["paths"]
    assert (await product.http.get("/ggui/api/v1/docs/")).url.path == "/ggui/api/v1/schema/"
    assert (await (await product.http.get("/ggui/ggui/health")).json())["status"] == "ok"


@pytest.mark.databases("sqlite")
async def test_mcp_is_under_the_prefix_and_the_products_own_routes_are_left_alone(product, agent):
    listing = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
    headers = agent.headers | {"Accept": "application/json"}
    reply = await product.http.post("/ggui/mcp", json=listing, headers=headers)
    assert "ggui_render" in [tool["name"] for tool in (await reply.json())["result"]["tools"]]
    keyless = await product.http.post("/ggui/mcp", json=listing)
    assert keyless.headers["WWW-Authenticate"] == 'Bearer realm="mcp"'

    async with product.http.ws_connect("/ws") as socket:
        await socket.send_str("hello")
        assert await socket.receive_str() == "hello"
    assert (await product.http.get("/api/v1/me/", headers=agent.headers)).status == 403


def let_the_member_connect():
    from ggui_sessions.oauth.models import Access  # The other tests' product has no OAuth.

    access = Access.objects.create(app=App.objects.create(name="desk"))
    access.users.add(get_user_model().objects.get())


async def test_oauth_can_be_added_and_uses_the_products_own_sign_in(tmp_path, page):
    product = Product(tmp_path)
    for step in [*STEPS.values(), *WITH_OAUTH]:
        product.add(*step)
    try:
        await product.start()
        await product.run(let_the_member_connect)
        challenge = (await product.http.post("/ggui/mcp")).headers["WWW-Authenticate"]
        metadata = await product.http.get(challenge.split('"')[3].removeprefix(product.url))
        resource, callback = (await metadata.json())["resource"], f"{product.url}/ggui/ggui/live"
        connector = await Connector(product).register(redirect_uris=[callback])
        query = connector.query(redirect_uri=callback, resource=resource)

        await enter_password(page, f"{product.url}/oauth/authorize?{urlencode(query)}")
        await button(page, "Allow").click()
        await page.wait_for_url(f"{callback}?*")
        _, tokens = await connector.redeem(URL(page.url).query["code"], redirect_uri=callback)

        assert resource == f"{product.url}/ggui/mcp"
        card = await PrefixedAgent(product, tokens["access_token"]).render(DESK)
        assert card.slice["appId"] == "desk"
    finally:
        await product.close()
