"""The official MCP client, and a person in a browser."""

import httpx2
import pytest
from mcp import Client
from mcp.client.auth import AuthorizationCodeResult, OAuthClientProvider
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.auth import OAuthClientMetadata
from playwright.async_api import expect
from yarl import URL

from tests.oauth.conftest import PASSWORD
from tests.support.accessibility import violations
from tests.support.agent import McpAgent
from tests.support.card_page import DESK, button, card_of


class Storage:
    tokens = client = None

    async def get_tokens(self):
        return self.tokens

    async def set_tokens(self, tokens):
        self.tokens = tokens

    async def get_client_info(self):
        return self.client

    async def set_client_info(self, client):
        self.client = client


async def sign_in(page, name, password=PASSWORD):
    await page.get_by_label("Username").fill(name)
    await page.get_by_label("Password").fill(password)
    await page.get_by_role("button", name="Sign in").click()


@pytest.mark.databases("sqlite", "postgresql")
async def test_it_connects_completes_a_loop_and_refreshes(server, ada, page):
    callback, visits = f"{server.url}/ggui/live", []

    async def open_browser(url):
        visits.append(url)
        await page.goto(url)
        await sign_in(page, ada.name)
        await expect(page.get_by_role("heading", name="Connect Helpful Chat?")).to_be_visible()
        await button(page, "Allow").click()

    async def hear_back():
        await page.wait_for_url(f"{callback}?*")
        return AuthorizationCodeResult(**URL(page.url).query)

    metadata = OAuthClientMetadata(client_name="Helpful Chat", redirect_uris=[callback])
    url, storage = f"{server.url}/mcp", Storage()
    auth = OAuthClientProvider(url, metadata, storage, open_browser, hear_back)
    async with (
        httpx2.AsyncClient(auth=auth, timeout=60) as http,
        Client(streamable_http_client(url, http_client=http)) as client,
    ):
        agent = McpAgent(server, None, client)
        card = await agent.render(DESK, {"title": "First"})
        await page.goto(card.url)
        await button(card_of(page), "Approve").click()
        [event] = await agent.consume(card, timeout=20)
        first, auth.context.token_expiry_time = storage.tokens.access_token, 1
        await agent.amend(card, title="Approved")

    assert event["intent"] == "approve"
    await expect(card_of(page).get_by_text("Approved", exact=True)).to_be_visible()
    assert storage.tokens.access_token != first
    assert len(visits) == 1


async def test_a_person_corrects_their_password_and_changes_account(
    server, people, connector, page
):
    await page.goto(str(URL(f"{server.url}/oauth/authorize").with_query(connector.query())))
    await sign_in(page, people["nobody"].name, "wrong")
    await expect(page.get_by_role("alert")).to_contain_text("do not match")
    assert await violations(page) == []

    await sign_in(page, people["nobody"].name)
    await expect(page.get_by_text("You have no app to connect")).to_be_visible()

    await button(page, "Sign out").click()
    await sign_in(page, people["root"].name)
    await expect(page.get_by_role("radio", name="billing")).to_be_visible()
    await expect(page.get_by_text("Access goes to chat.example.com.")).to_be_visible()
    assert await violations(page) == []


async def test_signing_in_from_a_second_tab_goes_on_to_the_consent(server, ada, connector, page):
    url = str(URL(f"{server.url}/oauth/authorize").with_query(connector.query()))
    tabs = [page, await page.context.new_page()]
    for tab in tabs:
        await tab.goto(url)

    for tab in tabs:
        await sign_in(tab, ada.name)
        await expect(tab.get_by_role("heading", name="Connect Chat?")).to_be_visible()


async def test_a_form_from_before_another_sign_in_offers_to_start_again(
    server, ada, connector, page
):
    await page.goto(str(URL(f"{server.url}/oauth/authorize").with_query(connector.query())))
    await sign_in(page, ada.name)
    await expect(button(page, "Allow")).to_be_visible()
    other = await page.context.new_page()
    await other.goto(f"{server.url}/oauth/sign-in")
    await sign_in(other, ada.name)
    await expect(other.get_by_role("heading", name="Connected clients")).to_be_visible()

    await button(page, "Allow").click()

    await expect(page.get_by_role("heading", name="That page was out of date")).to_be_visible()
    assert await violations(page) == []
    await page.get_by_role("link", name="Open the page again").click()
    await expect(page.get_by_role("heading", name="Connect Chat?")).to_be_visible()
