"""How many inboxes and empty conversations a key can make by asking for links."""

from yarl import URL

from tests.support.contracts import BOARD


async def test_links_make_only_so_many_inboxes_and_empty_conversations(start_server):
    limits = {"GGUI_MAX_INBOXES_PER_APP": "2", "GGUI_MAX_EMPTY_HOST_SESSIONS": "2"}
    server = await start_server(env=limits)
    agent = await server.agent()
    for subject in "ada", "ben", "ada":
        await agent.call("ggui_create_link", inbox=True, subject=subject)
    error = await agent.refused("ggui_create_link", inbox=True, subject="cy")
    assert (error.code, "MAX_INBOXES_PER_APP" in error.message) == ("limit_exceeded", True)

    agent.headers |= {"Ggui-Host-Name": "tests", "Ggui-Host-Session-Id": "a"}
    await agent.render(BOARD)
    links = {}
    for name in "abcde":
        chat = {"hostName": "tests", "hostSessionId": name}
        links[name] = (await agent.call("ggui_create_link", hostSession=chat))["cardUrl"]

    async def opens(link):
        async with server.http.get("/conversation/cards", params=URL(link).query) as reply:
            return reply.ok

    assert [name for name, link in links.items() if await opens(link)] == ["a", "d", "e"]
