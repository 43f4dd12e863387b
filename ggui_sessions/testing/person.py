"""`Person`, who finds a test's cards and gates, and waits for the agent to make them."""

from collections.abc import Iterator
from typing import Self

import httpx2

from ggui_sessions.client.errors import error_from_wire
from ggui_sessions.protocol.documents import Json

from .cards import OpenCard
from .gates import OpenGate
from .waiting import wait_for

TIMEOUT_SECONDS = 10


class Person:
    """Each method blocks, and fails the test after `timeout` seconds.

    The agent's key only finds the cards and makes the links. The person then uses those links.
    """

    def __init__(self, url: str, key: str) -> None:
        self.timeout: float = TIMEOUT_SECONDS
        self._http, self._key = httpx2.Client(base_url=url, timeout=30, trust_env=False), key
        self._cards: dict[tuple[str, str | None], OpenCard] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def card(self, intent: str = "", *, subject: str | None = None) -> OpenCard:
        """Wait for a card whose intent has this text, and open the newest, as `subject`."""

        def find() -> OpenCard | None:
            cards = reversed(list(self._all_cards(subject)))
            return next((card for card in cards if intent in card.intent), None)

        return wait_for(find, self.timeout, lambda: f"No card{_about(intent)} was rendered")

    def gate(self, title: str = "", *, subject: str | None = None) -> OpenGate:
        """Wait for an open gate whose title has this text, and give the oldest, as `subject`."""

        def find() -> OpenGate | None:
            return next((gate for gate in self.gates(subject=subject) if title in gate.title), None)

        def failure() -> str:
            others = f" Open gates: {gates}." if (gates := self.gates()) else ""
            return f"No gate{_about(title)} was opened.{others}".removesuffix(".")

        return wait_for(find, self.timeout, failure)

    def gates(self, *, subject: str | None = None) -> list[OpenGate]:
        """The gates that are open now, on all the cards."""
        return [gate for card in self._all_cards(subject) for gate in card.gates]

    def _all_cards(self, subject: str | None) -> Iterator[OpenCard]:
        """Oldest first."""
        rows: list[Json] = []
        page: Json = {"next": "/api/v1/sessions/"}
        while page["next"]:
            page = self._call("GET", page["next"])
            rows.extend(page["results"])
        for row in reversed(rows):
            if (key := (row["id"], subject)) not in self._cards:
                terms = {"sessionId": row["id"], "subject": subject}
                url = self._call("POST", "/api/v1/tools/ggui_create_link", terms)["cardUrl"]
                self._cards[key] = OpenCard(self._http, url, row["intent"], lambda: self.timeout)
            yield self._cards[key]

    def _call(self, method: str, path: str, body: Json | None = None) -> Json:
        headers = {"Authorization": f"Bearer {self._key}"}
        output: Json = self._http.request(method, path, json=body, headers=headers).json()
        if "error" in output:
            raise error_from_wire(output["error"])
        return output


def _about(text: str) -> str:
    return f" about {text!r}" if text else ""
