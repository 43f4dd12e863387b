"""A client that connects over OAuth, step by step, and the person who lets it."""

import base64
import hashlib
import re
import secrets
from dataclasses import dataclass

import aiohttp
from django.contrib.auth.models import User
from yarl import URL

from ggui_sessions.models import App
from tests.support.agent import Agent
from tests.support.stored import login_cookie

CALLBACK = "https://chat.example.com/callback"
CSRF = "c" * 32


@dataclass
class Person:
    server: object
    name: str
    pk: str
    session: str

    async def visit(self, path, form=None, **query):
        """The response, unfollowed, with its body read."""
        cookies = {"sessionid": self.session, "csrftoken": CSRF}
        data = None if form is None else {"csrfmiddlewaretoken": CSRF, **form}
        async with aiohttp.ClientSession(self.server.url, cookies=cookies) as http:
            response = await http.request(
                "POST" if data else "GET", path, params=query, data=data, allow_redirects=False
            )
            await response.read()
        return response

    async def apps_offered(self, query):
        page = await (await self.visit("/oauth/authorize", **query)).text()
        return {name: pk for pk, name in re.findall(r'name="app" value="(\d+)"[^>]*> (\S+)<', page)}

    async def allow(self, query, app="tests"):
        form = {"app": (await self.apps_offered(query))[app]}
        return answer_in(await self.visit("/oauth/authorize", form, **query))


def create_superuser(name):
    """Return the fields of a `Person` who may use the app "tests"."""
    App.objects.get_or_create(name="tests")
    user = User.objects.create(username=name, is_superuser=True, is_staff=True)
    return name, str(user.pk), login_cookie(user)


def answer_in(redirect):
    assert redirect.status == 302
    return dict(URL(redirect.headers["Location"]).query)


class Connector:
    def __init__(self, server):
        self.server, self.verifier = server, secrets.token_urlsafe(40)

    async def post(self, path, **options):
        async with self.server.http.post(path, **options) as response:
            return response.status, await response.json()

    async def register(self, **metadata):
        metadata = {"redirect_uris": [CALLBACK], "client_name": "Chat", **metadata}
        status, self.client = await self.post("/oauth/register", json=metadata)
        assert status == 201, self.client
        return self

    def query(self, **changes):
        digest = hashlib.sha256(self.verifier.encode()).digest()
        query = {
            "response_type": "code",
            "client_id": self.client["client_id"],
            "redirect_uri": CALLBACK,
            "state": "a b&c",
            "code_challenge": base64.urlsafe_b64encode(digest).decode().rstrip("="),
            "code_challenge_method": "S256",
        }
        return {name: value for name, value in (query | changes).items() if value is not None}

    async def ask_for_tokens(self, auth=None, **form):
        form = {"client_id": self.client["client_id"], **form}
        return await self.post("/oauth/token", data=form, headers=auth)

    async def redeem(self, code, **changes):
        form = {"code": code, "redirect_uri": CALLBACK, "code_verifier": self.verifier, **changes}
        return await self.ask_for_tokens(**{"grant_type": "authorization_code", **form})

    async def refresh(self, tokens):
        form = {"grant_type": "refresh_token", "refresh_token": tokens["refresh_token"]}
        return await self.ask_for_tokens(**form)

    async def connect(self, person, app="tests", **changes):
        """An agent that holds the new token."""
        answer = await person.allow(self.query(**changes), app)
        status, self.tokens = await self.redeem(answer["code"])
        assert status == 200, self.tokens
        return Agent(self.server, self.tokens["access_token"])

    async def works(self, tokens=None):
        headers = {"Authorization": f"Bearer {(tokens or self.tokens)['access_token']}"}
        async with self.server.http.get("/ggui/auth-check", headers=headers) as response:
            assert response.ok or "invalid_token" in response.headers["WWW-Authenticate"]
            return {204: True, 401: False}[response.status]
