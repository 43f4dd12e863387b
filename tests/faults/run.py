"""The fault run: people click and workers answer, while the server and its database are hurt."""

import asyncio
import contextlib
import random
import uuid
from collections import Counter, defaultdict

import aiohttp

from tests.support.agent import RefusedError
from tests.support.contracts import BOARD
from tests.support.waiting import until

CARDS, AGENTS, LEASE_SECONDS, ACTIONS_PER_FAULT = 20, 4, 1.5, 100
MOST_FAULTS = 60  # Each takes seconds, so a long run spreads them out.
CONNECTION_FAULTS = (aiohttp.ClientError, OSError, TimeoutError)


async def despite_faults(attempt):
    while True:
        try:
            return await attempt()
        except RefusedError as error:
            if error.code != "unavailable":
                raise
        except CONNECTION_FAULTS:
            pass
        await asyncio.sleep(0.1)


class Browser:
    """Sends each click until it is acknowledged, and follows the card through reconnects."""

    def __init__(self, run, card):
        self.run, self.card = run, card
        self.acknowledged, self.props, self.socket = 0, None, None
        self.action_id = str(uuid.uuid4())

    async def live(self):
        while True:
            await despite_faults(self._follow)
            await asyncio.sleep(0.05)

    async def _follow(self):
        http, query = self.run.server.http, self.card.url.partition("?")[2]
        async with http.post(f"/api/sessions/{self.card.id}/token?{query}") as response:
            if response.status != 503:
                token = {"wsToken": (await response.json())["wsToken"]}
            else:
                return
        async with http.ws_connect("/ws", params=token) as self.socket:
            subscribe = {"sessionId": self.card.id, **token}
            await self.socket.send_json({"type": "subscribe", "payload": subscribe})
            async for message in self.socket:
                if message.type != aiohttp.WSMsgType.TEXT or not await self._take(message.json()):
                    return

    async def _take(self, frame):
        kind, payload = frame["type"], frame["payload"]
        if kind == "error":
            assert payload["code"] == "UNAVAILABLE", payload
            return False
        if kind == "props_update" or "session" in payload:
            self.props = payload.get("session", payload)["props"]
        if kind == "ack" and "session" not in payload:
            self.acknowledged, self.action_id = self.acknowledged + 1, str(uuid.uuid4())
        if kind == "ack" and self.acknowledged < self.run.clicks_per_card:
            gesture = {"action": "say", "data": self.acknowledged}
            click = {"payload": gesture, "actionId": self.action_id}
            await self.run.until_caught_up(self)
            await self.socket.send_json({"type": "action", "payload": click})
        return True


class FaultRun:
    def __init__(self, server, *, actions, seed, faults):
        self.server, self.random = server, random.Random(seed)
        self.clicks_per_card = -(-actions // CARDS)
        self.faults = {**faults, "drop sockets": self._drop_sockets}
        self.seen = defaultdict(dict)  # card → {row id: data}, in the order first seen
        self.done, self.repeats, self.tally = set(), [], Counter()
        self.last_delivery = 0

    async def play(self):
        """Return every guarantee that was broken."""
        self.agent = await self.server.agent()
        cards = [await self.agent.render(BOARD, queue="faults") for _ in range(CARDS)]
        self.browsers = [Browser(self, card) for card in cards]
        async with asyncio.TaskGroup() as tasks:
            actors = [browser.live() for browser in self.browsers]
            actors += [self._work() for _ in range(AGENTS)]
            running = [tasks.create_task(actor) for actor in actors]
            await self._hurt()
            await self._settle()
            broken = [fault for browser in self.browsers async for fault in self._audit(browser)]
            for task in running:
                task.cancel()
        return broken + [f"{row} came back after its ack" for row in self.repeats]

    async def until_caught_up(self, browser):
        """People stay only a little ahead, so that faults fall on both halves of the loop."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(LEASE_SECONDS):
                await until(lambda: browser.acknowledged - len(self.seen[browser.card.id]) < 5)

    @property
    def clicked(self):
        return sum(browser.acknowledged for browser in self.browsers)

    async def _hurt(self):
        total, names = self.clicks_per_card * CARDS, []
        step = max(ACTIONS_PER_FAULT, total // MOST_FAULTS)
        for milestone in range(step, total + step, step):
            async with asyncio.timeout(180 + step / 2):
                while self.clicked < min(milestone, total):  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
            names = names or self.random.sample(sorted(self.faults), len(self.faults))
            self.tally[name := names.pop()] += 1
            await self.faults[name](self.random)

    async def _drop_sockets(self, random):
        for browser in random.sample(self.browsers, CARDS // 2):
            if browser.socket and (connection := browser.socket._conn) and connection.transport:
                connection.transport.abort()

    async def _work(self):
        while True:
            done_before = set(self.done)
            poll = {"queue": "faults", "timeout": 2, "leaseSeconds": LEASE_SECONDS, "limit": 5}
            result = await despite_faults(lambda: self._maybe_abandon(poll))  # noqa: B023
            for row in result["events"]:
                self.last_delivery = asyncio.get_running_loop().time()
                self.repeats += [row["id"]] if row["id"] in done_before else []
                self.tally["redelivered rows"] += bool(row.get("redelivered"))
                self.seen[row["sessionId"]][row["id"]] = row["actionData"]
                amend = {"patch": {"count": row["actionData"]}, "ack": [row["id"]]}
                amend["sessionId"] = row["sessionId"]
                await despite_faults(lambda: self.agent.call("ggui_amend", **amend))  # noqa: B023
                self.done.add(row["id"])

    async def _maybe_abandon(self, poll):
        if self.random.random() > 0.1:
            return await self.agent.call("ggui_consume", **poll)
        self.tally["abandoned polls"] += 1
        async with asyncio.timeout(self.random.uniform(0, 0.1)):
            await self.agent.call("ggui_consume", **poll)
        return {"events": []}  # The reply came, and was lost.

    async def _settle(self):
        """Until all is done, or has been quiet for so long that the rest is lost."""
        now = asyncio.get_running_loop().time
        self.last_delivery = now()
        while len(self.done) < self.clicked and now() - self.last_delivery < 20:  # noqa: ASYNC110
            await asyncio.sleep(0.1)

    async def _audit(self, browser):
        card = browser.card
        if list(self.seen[card.id].values()) != list(range(self.clicks_per_card)):
            yield f"{card.id}: actions were lost, doubled or out of order"
        journal = await despite_faults(lambda: self._journal(card))
        if [event["seq"] for event in journal] != list(range(1, len(journal) + 1)):
            yield f"{card.id}: the journal has a gap"
        acknowledged = set()
        for event in journal:
            rows = {row["seq"] for row in event["data"].get("actions", ())}
            if event["type"] == "action.consumed" and rows & acknowledged:
                yield f"{card.id}: a row was handed out after its ack"
            acknowledged |= rows if event["type"] == "action.acknowledged" else set()

        async def shows_the_servers_props():
            state = await despite_faults(lambda: self.agent.session(card))
            return browser.props == state["props"]

        try:
            await until(shows_the_servers_props)
        except TimeoutError:
            yield f"{card.id}: the browser ended on other props than the server"

    async def _journal(self, card):
        await until(self._ready)
        return await self.agent.journal(card)

    async def _ready(self):
        async with self.server.http.get("/ggui/health") as response:
            return response.status == 200
