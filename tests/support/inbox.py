"""An inbox's routes as its page calls them, and how a person finds things on that page."""

from yarl import URL

CSRF_SECRET = "s" * 32


class Inbox:
    """One reader's inbox, by a login's cookie or by a link."""

    def __init__(self, server, *, user=None, link=None):
        self.server, self.query = server, dict(URL(link).query) if link else {}
        cookie = f"sessionid={server.cookies[user]}; csrftoken={CSRF_SECRET}" if user else ""
        self.headers = {"Cookie": cookie, "X-CSRFToken": CSRF_SECRET}

    async def request(self, method, path="", *, json=None, **query):
        """Return the status, and the body as JSON if it is that."""
        async with self.server.http.request(
            method,
            f"/inbox/{path}",
            params=self.query | query,
            json=json,
            headers=self.headers,
            allow_redirects=False,
        ) as reply:
            self.server.http.cookie_jar.clear()
            is_json = reply.content_type == "application/json"
            return reply.status, await (reply.json() if is_json else reply.text())

    async def read(self, **query):
        status, page = await self.request("GET", "api/gates", **query)
        assert status == 200, page
        return page

    async def listed(self, **query):
        return (await self.read(**query))["order"]

    async def answer(self, gate_id, action="approve", **values):
        """Return "ack", or the code of the refusal."""
        payload = {"gateId": gate_id, "action": action, "values": values}
        frame = {"type": "gate_response", "payload": payload}
        status, reply = await self.request("POST", "api/answer", json=frame, gate=gate_id)
        if status != 200:
            return reply["error"]["code"] if isinstance(reply, dict) else status
        return reply["payload"].get("code", reply["type"]).lower()


def question(page, title):
    return page.get_by_role("group", name=title)
