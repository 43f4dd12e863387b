"""The language comes from the render's `locale`, then the element's `lang`, then the browser."""

import re

import pytest

from tests.support.card_page import DESK


@pytest.mark.parametrize(
    ("locale", "lang", "browser", "declared"),
    [
        ("ar", "fr", "ja", 'lang="ar" dir="rtl"'),
        ("de_at", "", "ja", 'lang="de" dir="ltr"'),
        ("tlh", "fr", "ja", 'lang="en" dir="ltr"'),
        (None, "fr-CA", "ja", 'lang="fr" dir="ltr"'),
        (None, '"><b>\0', "ja", 'lang="en" dir="ltr"'),
        (None, "", "pt-BR, de;q=0, ja;q=0.5, es-MX;q=0.8", 'lang="es" dir="ltr"'),
        (None, "", "*;q=x,,", 'lang="en" dir="ltr"'),
    ],
)
async def test_a_page_declares_the_first_language_that_is_named(
    agent, server, locale, lang, browser, declared
):
    card = await agent.render(DESK, locale=locale)
    path, headers = card.url.removeprefix(server.url), {"Accept-Language": browser}
    async with server.http.get(path, params={"lang": lang}, headers=headers) as reply:
        assert re.search("<html ([^>]*)>", await reply.text())[1] == declared


async def test_a_locale_with_no_translation_gives_a_warning(agent):
    async def warnings(locale):
        card = await agent.render(DESK, locale=locale)
        found = card.result.get("validationFindings", [])
        return [one["message"] for one in found if one["code"] == "LOCALE_UNKNOWN"]

    assert [await warnings(locale) for locale in ("de", "JA", "en-GB", "de-AT")] == [[]] * 4
    assert 'words are in "en", with numbers and dates as in "pt-BR"' in (await warnings("pt-BR"))[0]
    assert 'words are in "en". Languages: en, ar, de,' in (await warnings("no\0such"))[0]


async def test_a_gate_with_its_own_card_takes_a_locale_and_the_wire_stays_english(agent, server):
    gate = await agent.call("ggui_open_gate", kind="permission", title="Zahlen?", locale="de")
    async with server.http.get(gate["cardUrl"].removeprefix(server.url)) as reply:
        page = await reply.text()

    assert "Verbindung wird hergestellt" in page
    assert '"label": "Approve"' in page
