"""A chat host in a browser, which calls tools as its model and frames the cards that they show."""

import json

from tests.support.agent import Card
from tests.support.waiting import until

PAGE = '<!doctype html><html lang="en"><title>Chat</title><main style="max-width: 720px"></main>'


class Frame:
    def __init__(self, page, index):
        self.page, self.index = page, index
        self.element = page.locator("iframe").nth(index)
        self.shown = self.element.content_frame

    def text(self, text):
        return self.shown.get_by_text(text)

    def button(self, name):
        return self.shown.get_by_role("button", name=name, exact=True)

    async def heard(self, what):
        return await self.page.evaluate(f"chat.frames[{self.index}].heard.{what}")

    async def awaited(self, what):
        return await until(lambda: self.heard(what))

    async def bridge(self, method, params):
        call = f"params => chat.frames[{self.index}].bridge.{method}(params)"
        return await self.page.evaluate(call, params)


class Chat:
    def __init__(self, page, script, *, network):
        self.page, self.script, self.network = page, script, network

    async def open(self, agent):
        """A page on the server's own origin, so that its MCP client needs no CORS."""
        await self.page.goto(f"{agent.server.url}/ggui/live")
        await self.page.set_content(PAGE)
        await self.page.add_script_tag(path=self.script)
        await self.page.evaluate("key => chat.connect(key)", agent.key)
        return self

    async def call(self, name, **arguments):
        # As text, because Playwright does not keep the order of keys.
        call = "text => chat.client.callTool(JSON.parse(text))"
        return await self.page.evaluate(call, json.dumps({"name": name, "arguments": arguments}))

    async def mount(self, result=None, **options):
        options = {"result": result, "network": self.network, **options}
        return Frame(self.page, await self.page.evaluate("chat.mount", options))

    async def render(self, contract, props=None, **arguments):
        """The card, and the tool's result as the chat keeps it."""
        arguments = {"intent": "A test", "contract": contract, "props": props or {}, **arguments}
        result = await self.call("ggui_render", **arguments)
        return Card(result["structuredContent"] | {"_meta": result["_meta"]}), result

    async def show(self, contract, props=None, **options):
        card, result = await self.render(contract, props)
        return card, await self.mount(result, **options)

    async def tool_calls(self):
        return await self.page.evaluate("chat.toolCalls")
