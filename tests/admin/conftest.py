"""Operators who are signed in to the admin: of the shared server, or in the test's own process."""

import contextlib
import html
import json
import re
import uuid
from dataclasses import dataclass

import aiohttp
import pytest
from django.contrib.auth.models import Permission, User
from django.test import Client

from tests.admin.site import MODELS, ROOT
from tests.support.stored import login_cookie

ROLES = {
    "root": None,
    "viewer": [f"view_{model}" for model in MODELS],
    "expirer": ["view_gguisession", "expire_gguisession"],
    "approver": ["answer_gate"],
    "newcomer": [],
}
CSRF = "c" * 32


def create_operators():
    """Return the login cookie of each role."""
    cookies = {}
    for name, permissions in ROLES.items():
        user = User.objects.create_user(name, is_staff=True, is_superuser=permissions is None)
        user.user_permissions.set(Permission.objects.filter(codename__in=permissions or []))
        cookies[name] = login_cookie(user)
    return cookies


@dataclass
class Reply:
    status: int
    type: str
    html: str

    @property
    def text(self):
        """What the page says, without its navigation."""
        main = re.search(r"<main.*</main>", self.html, re.DOTALL)[0]
        spaced = re.sub(r"</(td|th|dt|dd)>", " ", main)
        return " ".join(html.unescape(re.sub(r"<[^>]*>", "", spaced)).split())

    def ids(self, model):
        """The rows of `model` that the page links to, in order."""
        found = re.findall(rf'href="{ROOT}{model}/([\w-]+)/(?:change|json)/', self.html)
        return list(dict.fromkeys(found))


class Operator:
    def __init__(self, server, http, session):
        self.server, self.http = server, http
        self.cookies = {"sessionid": session, "csrftoken": CSRF}
        http.cookie_jar.update_cookies(self.cookies)

    async def request(self, method, path, **options):
        url = self.server.url + ROOT + path
        async with self.http.request(method, url, **options) as response:
            return Reply(response.status, response.content_type, await response.text())

    async def get(self, path="", **query):
        reply = await self.request("GET", path, params=query)
        assert reply.status == 200, reply.html
        return reply

    async def post(self, path, **form):
        return await self.request("POST", path, data={"csrfmiddlewaretoken": CSRF, **form})

    async def do(self, model, action, pk, **form):
        """Confirm an admin action."""
        return await self.post(f"{model}/", action=action, _selected_action=pk, post="yes", **form)

    async def session(self, card, **query):
        return await self.get(f"gguisession/{card.id}/change/", **query)

    async def transcript(self, chat, **query):
        [pk] = await self.find("hostsession", q=chat.id)
        return await self.get(f"hostsession/{pk}/change/", **query)

    async def json(self, path, **query):
        return json.loads((await self.get(path, **query)).html)

    async def log(self, model, pk):
        return (await self.get(f"{model}/{pk}/history/")).text

    async def find(self, model="gguisession", **query):
        return (await self.get(f"{model}/", **query)).ids(model)

    async def visit(self, page, path=""):
        cookies = [{"name": n, "value": v, "url": self.server.url} for n, v in self.cookies.items()]
        await page.context.add_cookies(cookies)
        await page.goto(self.server.url + ROOT + path)


@pytest.fixture(scope="session")
def logins():
    return {}


@pytest.fixture
async def sign_in(logins):
    """Gives an operator of a server for each of the roles."""
    async with contextlib.AsyncExitStack() as browsers:

        async def operator(server, session):
            http = aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True))
            return Operator(server, await browsers.enter_async_context(http), session)

        async def sign_in(server):
            if server not in logins:
                logins[server] = await server.run(create_operators)
            return {role: await operator(server, key) for role, key in logins[server].items()}

        yield sign_in


@pytest.fixture
async def staff(server, sign_in):
    return await sign_in(server)


@pytest.fixture
def root(staff):
    return staff["root"]


@pytest.fixture
def viewer(staff):
    return staff["viewer"]


class LocalOperator:
    """Uses Django's test client. With no permissions named, it is a superuser."""

    def __init__(self, *permissions):
        name = "-".join(permissions) or "root"
        self.user = User.objects.create_user(name, is_staff=True, is_superuser=not permissions)
        self.user.user_permissions.set(Permission.objects.filter(codename__in=permissions))
        self.client = Client(headers={"host": "localhost"})
        self.client.force_login(self.user, "django.contrib.auth.backends.ModelBackend")

    def get(self, path="", **query):
        reply = _reply(self.client.get(ROOT + path, query, follow=True))
        assert reply.status == 200, path
        return reply

    def post(self, path, **form):
        return _reply(self.client.post(ROOT + path, form, follow=True))

    def do(self, model, action, pk, **form):
        return self.post(f"{model}/", action=action, _selected_action=pk, post="yes", **form)

    def find(self, model="gguisession", **query):
        return self.get(f"{model}/", **query).ids(model)

    def pages_of(self, card):
        """A card's own page, and its chat's transcript."""
        [chat] = self.find("hostsession", q=card)
        return self.get(f"gguisession/{card}/change/"), self.get(f"hostsession/{chat}/change/")


def _reply(response):
    content_type = response["Content-Type"].partition(";")[0]
    return Reply(response.status_code, content_type, response.getvalue().decode())


@pytest.fixture
def operator_with(db):
    return LocalOperator


@pytest.fixture
def operator(operator_with):
    return operator_with()


class Chat:
    def __init__(self):
        self.id = f"chat-{uuid.uuid4().hex}"
        self.meta = {"ai.ggui/host-session": {"hostName": "claude", "hostSessionId": self.id}}


@pytest.fixture
def chat():
    return Chat()
