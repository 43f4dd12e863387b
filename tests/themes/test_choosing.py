"""Which theme a card, a page and a mail get."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from ggui_sessions.conf import load_settings
from ggui_sessions.protocol.themes import PRESETS
from tests.support.card_page import DESK
from tests.support.themes import RED, brand_of, delete_theme, save_theme

OCEAN = PRESETS["ocean"].color


async def page_of(server, url):
    async with server.http.get(url.removeprefix(server.url)) as reply:
        assert reply.status == 200
        return await reply.text(), reply.headers["Content-Security-Policy"]


async def test_a_render_names_a_theme_or_gets_its_apps(server, stranger):
    agent = await server.agent("branded")
    await server.run(save_theme, "branded", "ours", color=RED, is_default=True)

    cards = [await agent.render(DESK, themeId=name) for name in (None, "ocean", "no\0such")]
    foreign = await stranger.render(DESK, themeId="ours")

    assert [brand_of(card.slice) for card in [*cards, foreign]] == [RED, OCEAN, RED, None]
    assert ["validationFindings" in card.result for card in cards] == [False, False, True]
    [finding] = cards[2].result["validationFindings"]
    assert (finding["code"], finding["severity"]) == ("THEME_UNKNOWN", "warn")
    assert "ours, indigo, ocean" in finding["message"]
    link = await agent.call("ggui_open_gate", kind="permission", title="May I?")
    assert RED in (await page_of(server, link["cardUrl"]))[0]


async def test_a_frozen_card_keeps_its_look(server, agent):
    await server.run(save_theme, "tests", "passing", color=RED)
    card = await agent.render(DESK, {"title": "One"}, themeId="passing")
    await agent.update(card, title="Two")
    await server.run(save_theme, "tests", "passing", color=OCEAN)
    updated = await agent.update(card, title="Three")
    await server.run(delete_theme, "tests", "passing")

    slices = [
        await agent.call("ggui_runtime_open_card", resourceUri=f"ui://ggui/render/{card.id}#{pin}")
        for pin in range(3)
    ]
    assert [brand_of(each["slice"]) for each in slices] == [RED, OCEAN, None]
    assert brand_of(updated["_meta"]["ai.ggui/render"]) == OCEAN
    assert [epoch["theme"]["color"] for epoch in await agent.epochs(card)] == [RED, OCEAN]


@pytest.mark.databases("sqlite")
async def test_an_embedder_changes_values_but_no_address(server, agent):
    await server.run(save_theme, "tests", "logo", logo="https://brand.example/a.png", radius=3)
    card = await agent.render(DESK, themeId="logo")
    query = "color=c8102e&font=</style><marquee>&logo=https://other.example/a.png&themeId=none"

    plain, plain_policy = await page_of(server, f"{card.url}&{query}")
    html, policy = await page_of(server, f"{card.url}&embedded=1&{query}")

    assert "img-src data: https://brand.example;" in plain_policy
    assert ('src="https://brand.example/a.png"' in plain, RED in plain) == (True, False)
    assert (RED in html, "radius-md:3px" in html, "marquee" in html) == (True, True, False)
    assert "ignores its font" in html
    assert "ignores its theme-id" in html
    assert ".example" not in html + policy


@pytest.mark.parametrize(("value", "color"), [("ocean", OCEAN), (f'{{"color": "{RED}"}}', RED)])
def test_the_setting_themes_every_app_that_has_no_default(settings, client, value, color):
    settings.GGUI = {**settings.GGUI, "THEME": value}

    assert color in client.get("/cards/none?k=wrong").text


def test_a_wrong_setting_names_the_presets(settings):
    settings.GGUI = {"THEME": "red"}
    with pytest.raises(ImproperlyConfigured, match=r"THEME: .*indigo, ocean"):
        load_settings()
