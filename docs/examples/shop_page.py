"""A shop's own page with a card in it, and the card's agent. Usage: shop_page.py [PORT]"""

import html
import sys
from collections.abc import Callable
from threading import Thread
from urllib.parse import urljoin
from wsgiref.simple_server import make_server

from pydantic import BaseModel, Field

from ggui_sessions.client import Client, Contract, blocking

PAGE = """<!doctype html>
<meta name="viewport" content="width=device-width">
<title>The shop</title>
<h1>Your order</h1>
<script src="{script}"></script>
<ggui-card src="{link}" color="#c8102e"></ggui-card>
<output></output>
<script>
  document.addEventListener("ggui-handled", (event) => {{
    document.querySelector("output").textContent = `The page heard: ${{event.detail.message}}`;
  }});
</script>
"""


class Rate(BaseModel):
    rating: int = Field(ge=1, le=5)


with blocking(Client()) as ggui:
    card = ggui.render("Rate your delivery", Contract(actions={"rate": Rate}))
    link = card.link("customer-17")
    script = urljoin(link, "/static/ggui_sessions/built/embed.js")

    def shop(request: object, respond: Callable[..., object]) -> list[bytes]:
        """This stands for a view in your own web framework."""
        respond("200 OK", [("Content-Type", "text/html; charset=utf-8")])
        return [PAGE.format(script=script, link=html.escape(link)).encode()]

    site = make_server("127.0.0.1", int(sys.argv[1]) if sys.argv[1:] else 8000, shop)
    Thread(target=site.serve_forever, daemon=True).start()
    print(f"http://localhost:{site.server_port}", flush=True)

    for action in card.actions():
        print(f"{action.subject} gave {action.data.rating} stars.", flush=True)
        action.done("Thank you!")
