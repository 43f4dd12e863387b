"""The document that a chat host frames. It holds the runtime, so it needs no network."""

import hashlib
from functools import lru_cache
from urllib.parse import urlsplit

from ggui_sessions.components import bundles, host_runtime, views
from ggui_sessions.conf import conf
from ggui_sessions.protocol.documents import Json, dump_json
from ggui_sessions.protocol.locators import SHELL
from ggui_sessions.services.cards.snapshots import SLICE_KEY

# With these escaped, no text in a card's data can end its script element.
SCRIPT_ESCAPES = {ord(character): f"\\u{ord(character):04x}" for character in "<>&\u2028\u2029"}


def document(boot: Json | None = None, *, base_url: str = "") -> str:
    """The shell; or with a slice in it, one card."""
    embedded = ""
    if boot:
        text = dump_json({SLICE_KEY: boot}).translate(SCRIPT_ESCAPES)
        embedded = f"<script>globalThis.__GGUI_META__ = {text};</script>"
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>Card</title>{embedded}</head>"
        f"<body>{_script_element(host_runtime.script(base_url))}</body></html>"
    )


def policy(base_url: str) -> Json:
    """What the frame asks of its host. It works, through tool calls, when granted none of it."""
    url = urlsplit(base_url)
    origin = f"{url.scheme}://{url.netloc}"
    scripts, tiles = views.script_origins(base_url), views.tile_origins()
    csp = {
        "connectDomains": [origin, origin.replace("http", "ws", 1)],
        "resourceDomains": [
            *dict.fromkeys([origin, *scripts, *tiles, *conf.HOST_RESOURCE_ORIGINS])
        ],
    }
    return {"csp": csp, "prefersBorder": False}


def shell_uri(base_url: str) -> str:
    """It changes with the document and its policy, because hosts cache both by address."""
    digest = hashlib.sha256((document(base_url=base_url) + dump_json(policy(base_url))).encode())
    return f"{SHELL}/rt-{digest.hexdigest()[:12]}"


@lru_cache(maxsize=4)
def _script_element(script: str) -> str:
    return f"<script>{bundles.for_script_element(script)}</script>"
