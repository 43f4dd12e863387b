"""Mail, and the question that it links to, are in their card's language."""

import pytest

from tests.support.contracts import BOARD
from tests.support.receivers import links_in, text_of

pytestmark = pytest.mark.databases("sqlite")
GUEST = "german@partner.example"


async def test_mail_has_the_cards_language_and_sign_in_has_the_browsers(agent, server, mailbox):
    card = await agent.render(BOARD, locale="de-AT")
    await agent.ask(card, title="<Zahlen>?", answeredBy=[GUEST], timeoutSeconds=600)
    mail = await mailbox.first(GUEST, "<Zahlen>?")

    assert mail["Subject"].endswith("Ihre Antwort wird benötigt: <Zahlen>?")
    assert "Bitte antworten Sie bis" in text_of(mail, "plain")
    assert '<html lang="de" dir="ltr">' in text_of(mail, "html")
    async with server.http.get(links_in(mail)[0].removeprefix(server.url)) as reply:
        assert "<h1>Eine Frage an Sie</h1>" in await reply.text()
    async with server.http.get("/inbox/", headers={"Accept-Language": "ja"}) as reply:
        assert "<h1>ログイン</h1>" in await reply.text()
