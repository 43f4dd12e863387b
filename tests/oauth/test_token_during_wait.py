"""A wait can outlast a token, so it checks the token again as it goes."""

import asyncio

import pytest

from tests.support.card_page import DESK


@pytest.mark.slow
@pytest.mark.databases("sqlite")
async def test_a_token_that_is_given_back_ends_its_long_wait(server, ada, connector, tabs):
    agent = await connector.connect(ada)
    tab = await tabs.open(card := await agent.render(DESK))
    wait = asyncio.ensure_future(
        server.http.post(
            "/api/v1/tools/ggui_consume",
            json={"sessionId": card.id, "timeout": 3600},
            headers=agent.headers | {"Prefer": "long-wait"},
        )
    )
    await tab.next("lifecycle")
    form = {"client_id": connector.client["client_id"], "token": connector.tokens["refresh_token"]}

    await server.http.post("/oauth/revoke", data=form)

    assert await asyncio.wait_for((await wait).json(), 20) == {"events": [], "status": "active"}
