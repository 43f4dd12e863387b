"""A locator, and the tools of a card in a chat, show one user nothing of another's."""

import uuid

from tests.hosts.locators import forget, read


async def test_another_users_card_is_missing_and_their_words_stay_theirs(server, people, connector):
    ada, grace = [await connector.connect(people[name]) for name in ("ada", "grace")]
    label = str(uuid.uuid4())

    def contract(words):
        return {"actionSpec": {"go": {"label": label, "description": words}}}

    card = await ada.render(contract("For Ada"))
    uri = card.result["resourceUri"]
    gesture = {"kind": "dispatch", "payload": {"intent": "go", "actionData": None}}
    acted = await grace.call("ggui_runtime_submit_action", sessionId=card.id, **gesture)
    renewed = await grace.call("ggui_runtime_refresh_ws_token", envelope=card.slice["wsToken"])
    assert (acted["code"], renewed["code"]) == ("PIPE_NOT_FOUND", "BOOTSTRAP_INVALID")
    assert (await grace.refused("ggui_runtime_pull", sessionId=card.id)).code == "session_not_found"
    assert (await read(grace, uri))["data"] == {"code": "NOT_FOUND"}
    assert (await read(ada, uri))["state"] == "live"

    await grace.render(contract("For Grace"))
    hidden = await read(grace, uri)
    await forget(server, card)
    assert hidden == await read(grace, uri)
    assert (hidden["state"], "For Grace" in hidden["contractJson"]) == ("static", True)
    assert "For Ada" in (await read(ada, uri))["contractJson"]
