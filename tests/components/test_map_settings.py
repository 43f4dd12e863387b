"""The setting for map tiles, and the origins that a chat host is asked to allow."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from ggui_sessions.conf import load_settings
from ggui_sessions.mcp import shell


def test_a_chat_host_is_asked_for_the_origins_of_scripts_and_tiles(settings):
    settings.GGUI = {"MAP_TILES": "https://{s}.tiles.example/{z}/{x}/{y}{r}.png"}
    settings.STATIC_URL = "https://cdn.example/static/"

    origins = shell.policy("https://cards.example")["csp"]["resourceDomains"]

    assert origins == ["https://cards.example", "https://cdn.example", "https://*.tiles.example"]
    assert "https://cdn.example/static/ggui_sessions/built/view-map.js" in shell.document()


@pytest.mark.parametrize(
    "template",
    ["tiles/{z}/{x}/{y}", "https://t.example/{z}/{x}", "https://t.example/{z}/{x}/{y}?k={key}"],
)
def test_a_wrong_tile_template_is_refused(settings, template):
    settings.GGUI = {"MAP_TILES": template}

    with pytest.raises(ImproperlyConfigured, match="MAP_TILES"):
        load_settings()
