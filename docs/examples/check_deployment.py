"""Checks a server from outside: it plays both the agent and the person, then prints the result."""

import asyncio

from ggui_sessions.client import Client, Contract, SessionAdapter, WebSocketController


async def main() -> None:
    async with Client(retry_seconds=5) as ggui:
        contract = Contract(actions={"ping": None})
        card = await ggui.render("Check the deployment", contract, ttl_seconds=60)
        link = await card.link()
        print("The key works. Links start with", link.partition("/cards/")[0])

        async with SessionAdapter(await WebSocketController.connect(link, retry_seconds=5)) as tab:
            await tab.submit("ping")
        print("A click went through the WebSocket.")

        async for action in card.actions():
            await action.done()
            print("The agent heard it.")
            break


asyncio.run(main())
