"""How often a loop waits for PostgreSQL, counted by a relay between the server and the database."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from statistics import median
from typing import Any

from .loop import Figures
from .servers import serving

LOOPS = 50


@dataclass
class Relay:
    postgres: Any
    port: int = 0
    requests: int = 0

    def new_database(self) -> str:
        return str(self.postgres.new_database()).replace(f":{self.postgres.port}", f":{self.port}")

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        replies, upstream = await asyncio.open_connection("127.0.0.1", self.postgres.port)
        await asyncio.gather(self._copy(reader, upstream, 1), self._copy(replies, writer, 0))

    async def _copy(self, source: asyncio.StreamReader, to: asyncio.StreamWriter, n: int) -> None:
        with suppress(ConnectionError):
            while data := await source.read(2**20):
                self.requests += n
                to.write(data)
        to.close()


async def round_trips(postgres: Any) -> Figures:
    relay, figures = Relay(postgres), {}
    async with await asyncio.start_server(relay.serve, "127.0.0.1") as listening:
        relay.port = listening.sockets[0].getsockname()[1]
        async with serving(postgres=relay) as subject:
            [card] = await subject.agent.open_cards(1)

            async def agent_first() -> None:
                await card.wake(0.03)
                await card.amend()

            async def click_first() -> None:
                await card.click()
                await card.frame("ack")
                await card.consume()
                await card.amend()

            loops = {
                "The click comes before the consume": click_first,
                "The agent is waiting": agent_first,
                "The agent is waiting, in an amend with `consume`": card.loop_in_one_call,
            }
            for name, loop in loops.items():
                counts = []
                for _ in range(LOOPS):
                    before = relay.requests
                    await loop()
                    counts.append(relay.requests - before)
                figures[name] = float(median(counts))
    return figures
