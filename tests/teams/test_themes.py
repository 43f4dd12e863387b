"""Mail, the inbox and the conversation page have their cards' and their app's themes."""

import pytest

from ggui_sessions.protocol.themes import PRESETS
from tests.support.contracts import BOARD
from tests.support.inbox import Inbox
from tests.support.receivers import links_in, text_of
from tests.support.themes import RED, brand_of, save_theme

pytestmark = pytest.mark.databases("sqlite")
GUEST, LOGO = "themed@partner.example", "https://brand.example/logo.png"


async def test_each_place_has_the_theme(server, mailbox):
    agent, forest = await server.agent("shop"), PRESETS["forest"].color
    await server.run(save_theme, "shop", "ours", color=RED, logo=LOGO, is_default=True)
    chat = {"hostName": "desk", "hostSessionId": "themed"}
    card = await agent.render(BOARD, _meta={"ai.ggui/host-session": chat})
    await agent.ask(card, title="Red?", answeredBy=[GUEST])
    mail = await mailbox.first(GUEST, "Red?")
    await agent.ask(await agent.render(BOARD, themeId="forest"), title="Green?", answeredBy=[GUEST])
    green_mail = await mailbox.first(GUEST, "Green?")

    assert f"background:{RED}" in text_of(mail, "html")
    assert f'<img src="{LOGO}"' in text_of(mail, "html")
    assert f"background:{forest}" in text_of(green_mail, "html")

    inbox = (await agent.call("ggui_create_link", inbox=True, subject=GUEST))["cardUrl"]
    conversation = (await agent.call("ggui_create_link", hostSession=chat))["cardUrl"]
    for url, color in [(inbox, RED), (conversation, RED), (links_in(green_mail)[0], forest)]:
        async with server.http.get(url.removeprefix(server.url)) as reply:
            assert f"--ggui-color-brand:light-dark({color}" in await reply.text()
    entries = (await Inbox(server, link=inbox).read())["changed"]
    assert list(map(brand_of, entries)) == [RED, forest]
