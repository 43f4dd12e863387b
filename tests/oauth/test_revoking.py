"""Every way to end a consent, and that it ends at once."""

import asyncio
import re

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command

from tests.oauth.connector import Connector, Person, create_superuser
from tests.support.card_page import DESK
from tests.support.stored import update_rows

CONSENTS = "/admin/ggui_oauth/consent/"


async def pk_of(root, path, pattern, **query):
    return re.search(pattern, await (await root.visit(path, **query)).text())[1]


async def revoke_in_the_admin(root, person):
    pk = await pk_of(root, CONSENTS, r'name="_selected_action" value="(\d+)"', q=person.name)
    form = {"action": "revoke", "_selected_action": pk}
    assert "Chat for ada@oauth" in await (await root.visit(CONSENTS, form)).text()
    return await root.visit(CONSENTS, {**form, "post": "yes"})


async def revoke_its_key(root, person):
    keys = "/admin/ggui_sessions/apikey/"
    pk = await pk_of(root, keys, r'name="_selected_action" value="(\d+)"')
    return await root.visit(keys, {"action": "revoke", "_selected_action": pk, "post": "yes"})


async def disconnect(root, person):
    pk = await pk_of(person, "/oauth/consents", r'name="revoke" value="(\d+)"')
    return await person.visit("/oauth/consents", {"revoke": pk})


async def take_off_the_list(root, person):
    path = await pk_of(root, "/admin/ggui_oauth/access/", r'href="([^"]+/access/\d+/change/)"')
    page = await (await root.visit(path)).text()
    form = {
        name: re.findall(r'value="(\d+)" selected', options)
        for name, options in re.findall(r'<select name="(\w+)"(.*?)</select>', page, re.DOTALL)
    }
    form["users"].remove(person.pk)
    return await root.visit(path, form)


async def take_out_of_the_group(root, person):
    form = {"username": person.name, "is_active": "on"}
    joined = {"date_joined_0": "2020-01-01", "date_joined_1": "00:00"}
    return await root.visit(f"/admin/auth/user/{person.pk}/change/", form | joined)


async def deactivate(root, person):
    form = {"username": person.name, "date_joined_0": "2020-01-01", "date_joined_1": "00:00"}
    return await root.visit(f"/admin/auth/user/{person.pk}/change/", form)


async def change_the_password(root, person):
    form = {"password1": "another long one", "password2": "another long one"}
    # The form replaces its operator's session, and other tests still need that of `root`.
    operator = Person(root.server, *await root.server.run(create_superuser, "operator@oauth"))
    return await operator.visit(f"/admin/auth/user/{person.pk}/password/", form)


async def delete(root, person):
    return await root.visit(f"/admin/auth/user/{person.pk}/delete/", {"post": "yes"})


@pytest.mark.parametrize(
    ("name", "end"),
    [
        ("ada", revoke_in_the_admin),
        ("ada", revoke_its_key),
        ("ada", disconnect),
        ("unlisted", take_off_the_list),
        ("ungrouped", take_out_of_the_group),
        ("inactive", deactivate),
        ("deleted", delete),
        ("reset", change_the_password),
    ],
)
async def test_it_ends_tokens_polls_and_sockets(server, people, connector, tabs, name, end):
    await (bystander := await Connector(server).register()).connect(people["grace"])
    agent = await connector.connect(people[name])
    card = await agent.render(DESK)
    socket = await tabs.connect(card, params={}, headers=agent.headers)
    await socket.subscribe(wsToken=None)
    poll = asyncio.create_task(agent.refused("ggui_consume", sessionId=card.id, timeout=25))
    await socket.next("lifecycle")

    assert (await end(people["root"], people[name])).status == 302

    assert (await poll).status == 401
    assert (await socket.next("error"))["code"] == "UNAUTHENTICATED"
    assert not await connector.works()
    assert (await connector.refresh(connector.tokens))[1]["error"] == "invalid_grant"
    assert await bystander.works()


async def test_a_password_that_is_changed_without_a_signal_ends_tokens_too(server, connector):
    person = Person(server, *await server.run(create_superuser, "updated@oauth"))
    await connector.connect(person)

    await server.run(update_rows, User, {"pk": person.pk}, password="changed")

    assert not await connector.works()
    assert (await connector.refresh(connector.tokens))[1]["error"] == "invalid_grant"


async def test_a_consent_from_before_passwords_were_followed_still_works(server, ada, connector):
    await connector.connect(ada)

    await server.run(call_command, "migrate", "ggui_oauth", "0001", verbosity=0)
    await server.run(call_command, "migrate", verbosity=0)

    assert await connector.works()


async def test_connecting_again_does_not_revive_revoked_tokens(people, ada, connector):
    await connector.connect(ada)
    old = connector.tokens
    await revoke_its_key(people["root"], ada)

    await connector.connect(ada)

    assert (await connector.works(old), await connector.works()) == (False, True)


async def test_earlier_tokens_outlive_a_new_consent_only_for_the_same_app(people, connector):
    await connector.connect(people["root"])
    first = connector.tokens
    await connector.connect(people["root"])
    assert await connector.works(first)

    agent = await connector.connect(people["root"], "billing")

    assert not await connector.works(first)
    assert (await agent.render(DESK)).slice["appId"] == "billing"


async def test_nobody_disconnects_anothers_client(people, ada, connector):
    await connector.connect(ada)
    pk = await pk_of(ada, "/oauth/consents", r'name="revoke" value="(\d+)"')

    await people["grace"].visit("/oauth/consents", {"revoke": pk})

    assert await connector.works()


async def test_a_client_can_give_its_tokens_back(server, ada, connector):
    await connector.connect(ada)
    form = {"client_id": connector.client["client_id"], "token": connector.tokens["refresh_token"]}

    assert (await server.http.post("/oauth/revoke", data=form)).status == 200

    assert not await connector.works()
