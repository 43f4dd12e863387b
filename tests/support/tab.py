"""A card's end of the live channel, speaking frames as a browser tab does."""

import itertools

import aiohttp

from .waiting import TIMEOUT_SECONDS


class Tab:
    def __init__(self, socket, card):
        self.socket, self.card = socket, card
        self.unread, self.ack = [], None
        self._request_ids = itertools.count()

    async def send(self, kind, **payload):
        """Send a frame without waiting, and return its request id."""
        request_id = f"r{next(self._request_ids)}"
        payload = {"sessionId": self.card.id, **payload}
        await self.socket.send_json({"type": kind, "requestId": request_id, "payload": payload})
        return request_id

    async def ask(self, kind, **payload):
        request_id = await self.send(kind, **payload)
        return await self.first(lambda frame: frame.get("requestId") == request_id)

    async def first(self, matches):
        while not any(map(matches, self.unread)):
            self.unread.append(await self.socket.receive_json(timeout=TIMEOUT_SECONDS))
        frame = next(filter(matches, self.unread))
        self.unread.remove(frame)
        return frame

    async def next(self, kind):
        """The payload of the next frame of a kind."""
        return (await self.first(lambda frame: _kind(frame) == kind))["payload"]

    async def received(self, kind):
        """The payloads of a kind that the server has sent up to now."""
        await self.ask("ping")
        payloads = [frame["payload"] for frame in self.unread if _kind(frame) == kind]
        self.unread = [frame for frame in self.unread if _kind(frame) != kind]
        return payloads

    async def close_code(self):
        """The code that the server sent, however late this tab comes to read it."""
        while (
            last := await self.socket.receive(timeout=TIMEOUT_SECONDS)
        ).type == aiohttp.WSMsgType.TEXT:
            pass
        return last.data if last.type == aiohttp.WSMsgType.CLOSE else self.socket.close_code

    async def subscribe(self, **options):
        return await self.ask("subscribe", **{"wsToken": self.card.slice["wsToken"], **options})

    async def try_act(self, name, data=None, **options):
        gesture = {"action": name, "data": data}
        return await self.ask("action", type="data:submit", payload=gesture, **options)

    async def act(self, name, data=None, **options):
        return acked(await self.try_act(name, data, **options))

    async def respond(self, gate_id, action, **values):
        return await self.ask("gate_response", gateId=gate_id, action=action, values=values)

    async def sync(self, **snapshot):
        return acked(await self.ask("context_sync", snapshot=snapshot))


def _kind(frame):
    return "lifecycle" if frame["payload"].get("channel") == "_ggui:lifecycle" else frame["type"]


def acked(frame):
    assert frame["type"] == "ack", frame
    return frame["payload"]


def refusal(frame):
    """An error frame's code."""
    assert frame["type"] == "error", frame
    return frame["payload"]["code"]


class Tabs:
    def __init__(self, http):
        self.http = http

    async def connect(self, card, *, params=None, headers=None, autoping=True):
        params = {"wsToken": card.slice["wsToken"]} if params is None else params
        socket = await self.http.ws_connect(
            card.slice["wsUrl"], params=params, headers=headers, max_msg_size=0, autoping=autoping
        )
        return Tab(socket, card)

    async def open(self, card, **options):
        tab = await self.connect(card)
        tab.ack = acked(await tab.subscribe(**options))
        return tab
