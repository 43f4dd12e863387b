"""What was acknowledged survives `kill -9`."""

from tests.support.contracts import BOARD


async def test_everything_acknowledged_survives_a_kill(start_server, tabs):
    server = await start_server()
    agent = await server.agent()
    handshake = (await agent.handshake(BOARD))["handshakeId"]
    tab = await tabs.open(card := await agent.render(BOARD, {"count": 0}))
    await tab.act("say", "already heard")
    await agent.consume(card)
    await agent.update(card, count=1)
    await agent.emit(card, "log", "a line")
    await tab.sync(tab="mine")
    for number in range(25):
        await tab.act("say", number, actionId=f"a{number}")
    before = await agent.session(card), await agent.epochs(card), await agent.journal(card)

    await server.restart()

    assert (
        await agent.session(card),
        await agent.epochs(card),
        await agent.journal(card),
    ) == before
    tab = await tabs.open(card, fromSeq=0)
    await tab.act("say", 24, actionId="a24")
    assert [event["actionData"] for event in await agent.consume(card)] == list(range(25))
    assert (await tab.next("data"))["payload"] == "a line"
    assert "cardUrl" in await agent.call("ggui_render", handshakeId=handshake)
