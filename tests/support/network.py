"""The network between a browser's page and the test's server, with faults to switch on."""

import json
import re


class Network:
    def __init__(self):
        self.blocked = set()  # "socket", or the last word of a route under /api/sessions/
        self.loses = lambda frame: False  # which frames from the server a socket drops
        self.sockets, self.dead = [], set()
        self.sent, self.requests = [], []

    @classmethod
    async def of(cls, page):
        network = cls()
        await page.route_web_socket(re.compile(r"/ws\?"), network._relay)
        await page.route(re.compile(r"/api/sessions/"), network._request)
        return network

    def frames(self, kind):
        """The payloads of a kind that the page has sent on sockets."""
        return [frame["payload"] for frame in self.sent if frame["type"] == kind]

    async def cut(self):
        self.blocked |= {"socket", "token", "frames", "stream", "snapshot", "events", "epochs"}
        for socket in self.sockets:
            await socket.close()

    def restore(self):
        self.blocked.clear()
        self.loses = lambda frame: False

    def go_silent(self):
        """The open sockets stay open, and carry nothing."""
        self.dead |= set(self.sockets)

    async def _request(self, route):
        name = route.request.url.split("?")[0].rsplit("/", 1)[1]
        self.requests.append(name)
        await (route.abort() if name in self.blocked else route.continue_())

    async def _relay(self, socket):
        if "socket" in self.blocked:
            return await socket.close()
        self.sockets.append(socket)
        server = socket.connect_to_server()

        def up(text):
            if socket not in self.dead:
                self.sent.append(json.loads(text))
                server.send(text)

        def down(text):
            if socket not in self.dead and not self.loses(json.loads(text)):
                socket.send(text)

        socket.on_message(up)
        server.on_message(down)
        return None
