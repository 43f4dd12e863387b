"""An SMTP server and a webhook receiver on loopback, which keep what they are sent."""

import asyncio
import contextlib
import email
import email.policy
import json
import re
from dataclasses import dataclass

from aiohttp import web
from aiosmtpd.smtp import SMTP

from .waiting import until


class Mailbox:
    def __init__(self):
        self.mails, self.is_refusing = [], False

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
        assert envelope.rcpt_tos == [mail["To"]]
        mail.was_refused = self.is_refusing
        self.mails.append(mail)
        return "451 Try later" if self.is_refusing else "250 OK"

    def about(self, words):
        return [mail for mail in self.mails if words in text_of(mail)]

    async def first(self, to, words):
        """The first mail for an address that holds these words."""
        return (await until(lambda: [mail for mail in self.about(words) if mail["To"] == to]))[0]


def text_of(mail, kind="plain"):
    return mail.get_body([kind]).get_content()


def links_in(mail):
    return re.findall(r"^http\S+", text_of(mail), re.MULTILINE)


@contextlib.asynccontextmanager
async def smtp_server():
    mailbox, loop = Mailbox(), asyncio.get_running_loop()
    server = await loop.create_server(lambda: SMTP(mailbox, hostname="localhost"), "127.0.0.1", 0)
    mailbox.url = f"smtp://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    with contextlib.closing(server):
        yield mailbox


@dataclass
class Post:
    path: str
    headers: dict
    body: str

    @property
    def json(self):
        return json.loads(self.body)


class Receiver:
    """`statuses` gives a path the statuses of its next replies. None means never to reply."""

    def __init__(self):
        self.posts, self.statuses = [], {}

    async def take(self, request):
        self.posts.append(Post(request.path, dict(request.headers), await request.text()))
        if (status := next(self.statuses.get(request.path, iter(())), 200)) is None:
            await asyncio.Event().wait()
        return web.Response(status=status, headers={"Location": "/elsewhere"})

    def at(self, path):
        return [post for post in self.posts if post.path == path]

    async def wait_for(self, path, count):
        await until(lambda: len(self.at(path)) >= count)
        return self.at(path)


@contextlib.asynccontextmanager
async def webhook_receiver():
    receiver, app = Receiver(), web.Application()
    app.router.add_route("*", "/{path:.*}", receiver.take)
    runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    receiver.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
    try:
        yield receiver
    finally:
        await runner.cleanup()
