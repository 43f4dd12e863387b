"""Every page opens, shows what agents and people wrote as text, and changes nothing."""

import html
import re

import pytest
from django.apps import apps
from django.db.models import F

from ggui_sessions.models import GguiSession
from tests.admin.site import MODELS, ROOT
from tests.support.contracts import BOARD
from tests.support.stored import add_file_and_notice, update_rows

MARKUP = "<ggui-x a='\"'>\x00{{ 7|add:7 }}</script>"


def all_rows():
    models = apps.get_app_config("ggui_sessions").get_models()
    return {model.__name__: list(model.objects.order_by("pk").values()) for model in models}


async def pages_about(operator, card):
    """The overview, each list, and everything that they lead to about one card."""
    pages = {"": await operator.get()}
    for model in set(MODELS) - {"webhook"}:  # A webhook belongs to no card.
        query = {"q": card.id} if model not in ("blueprint", "app", "apikey") else {}
        query |= {"state": "all"} if model == "gate" else {}
        pages[model] = listed = await operator.get(f"{model}/", **query)
        assert listed.ids(model), model
        for pk in listed.ids(model)[: None if query else 1]:
            path = f"{model}/{pk}/change/"
            pages[path] = await operator.get(path)
    links = rf'"{ROOT}(\w+/[\w-]+/(?:json|card)/[^"]*)"'
    for path in {path for page in list(pages.values()) for path in re.findall(links, page.html)}:
        pages[path] = await operator.request("GET", html.unescape(path))
    return pages


async def test_text_stays_text_on_every_page(agent, tabs, root):
    text = MARKUP.replace("\x00", "")
    contract = {
        "propsSpec": {"properties": {text: {"schema": {"enum": [MARKUP, 2]}, "description": text}}},
        "actionSpec": {text: {"label": MARKUP, "schema": {}}},
        "contextSpec": {"tab": {"schema": {"type": "string"}, "default": MARKUP}},
    }
    meta = {"ai.ggui/host-session": {"hostName": MARKUP, "hostSessionId": MARKUP}}
    labels = {"intent": MARKUP, "queue": MARKUP, "ref": MARKUP}
    card = await agent.render(contract, {text: MARKUP}, _meta=meta, **labels)
    tab = await tabs.open(await agent.link(card, subject=MARKUP))
    await tab.act(text, {MARKUP: MARKUP})
    gate = await agent.ask(card, title=MARKUP, body=MARKUP, loopId=MARKUP, answeredBy=[MARKUP])
    await tab.respond(gate, "deny", reason=MARKUP)
    await agent.ask(card, "form", MARKUP, schema={"type": "object", "title": MARKUP})
    await agent.update(card, **{text: 2})
    await agent.server.run(add_file_and_notice, card.id, text)

    pages = await pages_about(root, card)
    [chat] = await root.find("hostsession", q=card.id)
    pages["confirm"] = await root.post("gguisession/", action="expire", _selected_action=card.id)
    pages["delete"] = await root.get(f"hostsession/{chat}/delete/")
    pages["deleted"] = await root.post(f"hostsession/{chat}/delete/", post="yes")

    documents = {path: page for path, page in pages.items() if page.type == "text/html"}
    assert [path for path, page in documents.items() if "<ggui-x" in page.html] == []
    assert {page.type for page in pages.values()} == {"text/html", "application/json"}
    assert {page.status for page in pages.values()} == {200}
    assert MARKUP in pages[f"gguisession/{card.id}/change/"].text


async def test_looking_changes_nothing_and_yields_no_credential(start_server, tabs, sign_in):
    server = await start_server()
    agent, staff = await server.agent(), await sign_in(server)
    meta = {"ai.ggui/host-session": {"hostName": "claude", "hostSessionId": "quiet"}}
    card = await agent.render(BOARD, {"title": "One"}, ttlSeconds=3600, _meta=meta)
    tab = await tabs.open(card)
    await tab.act("poke")
    await agent.update(card, title="Two")
    await tab.socket.close()
    gate = await agent.ask(card)
    await server.run(add_file_and_notice, card.id)
    await server.run(update_rows, GguiSession, {}, expires_at=F("created_at"))
    # The server closes an expired card's gate by itself, whether or not anyone looks.
    assert (await agent.answer_to(gate))["status"] != "open"
    before = await server.run(all_rows)

    pages = await pages_about(staff["viewer"], card) | await pages_about(staff["root"], card)

    assert {page.status for page in pages.values()} == {200}
    assert await server.run(all_rows) == before
    everything = "".join(page.html for page in pages.values())
    assert re.findall(r"\?k=|wsToken|\bW[\w-]{40,}\.[\w-]{43}", everything) == []
    assert agent.key not in everything


async def test_history_cannot_be_edited_even_by_a_superuser(agent, tabs, root):
    card = await agent.render(BOARD, {"title": "One"})
    await (await tabs.open(card)).act("poke")
    await agent.update(card, title="Two")
    before = await agent.journal(card), await agent.epochs(card)

    for model in ["epoch", "journalentry", "action"]:
        pk, *_ = await root.find(model, q=card.id)
        for path in ["add/", f"{pk}/change/", f"{pk}/delete/"]:
            assert (await root.post(f"{model}/{path}", post="yes", props="{}")).status == 403
        await root.do(model, "delete_selected", pk)
    assert (await root.post(f"gguisession/{card.id}/change/", props="{}")).status == 403

    assert (await agent.journal(card), await agent.epochs(card)) == before


async def test_deleting_names_the_card_and_returns_to_the_list(agent, root):
    card = await agent.render(BOARD, intent="Refund the kettle")
    path = f"gguisession/{card.id}/delete/"

    assert "Refund the kettle" in (await root.get(path)).text
    assert "Select session to view" in (await root.post(path, post="yes")).text


async def test_staff_without_permissions_see_nothing(agent, staff, chat):
    card = await agent.render(BOARD, _meta=chat.meta)
    own = [f"gguisession/{card.id}/{view}/" for view in ("change", "card", "json", "history")]

    for path in [*(f"{model}/" for model in MODELS), *own]:
        assert (await staff["newcomer"].request("GET", path)).status == 403, path
    assert "Backlog" not in (await staff["approver"].get()).text
    async with agent.server.http.get(ROOT + own[1], allow_redirects=False) as response:
        assert "/admin/login/" in response.headers["Location"]


async def test_seeing_sessions_is_enough_to_follow_every_link_about_one(agent, staff, chat):
    operator, card = staff["expirer"], await agent.render(BOARD, _meta=chat.meta)
    await agent.ask(card)

    pages = (await operator.session(card)).html + (await operator.transcript(chat)).html

    for path in set(re.findall(rf'href="{ROOT}([^"]*)"', pages)):
        await operator.get(html.unescape(path))


@pytest.mark.parametrize("junk", ["x", "-1", "9" * 30, "\x00", "²", "1e3"])
async def test_a_mangled_address_is_no_server_error(agent, root, chat, junk):
    card = await agent.render(BOARD, _meta=chat.meta)
    [pk] = await root.find("hostsession", q=chat.id)
    lists = ["p", "o", "fault", "host", "app", "app__id__exact", "host_session", "blueprint"]
    asked = {
        f"gguisession/{card.id}/change/": ["journal", "history"],
        f"gguisession/{card.id}/card/": ["seq", "epoch"],
        f"hostsession/{pk}/change/": ["page"],
        "gguisession/": [*lists, "created_at__gte"],
        "hostsession/": lists,
        "apikey/": ["app"],
    }

    replies = [
        await root.request("GET", path, params={name: junk})
        for path, names in asked.items()
        for name in names
    ]
    for model in MODELS:
        replies.append(await root.request("GET", f"{model}/{junk}/change/"))
        replies.append(await root.do(model, "requeue" if model == "action" else "export", junk))

    assert {reply.status for reply in replies} <= {200, 400, 404}


async def test_an_evicted_session_still_has_its_pages(start_server, tabs, sign_in):
    server = await start_server()
    agent, root = await server.agent(), (await sign_in(server))["root"]
    meta = {"ai.ggui/host-session": {"hostName": "claude", "hostSessionId": "old"}}
    card = await agent.render(BOARD, {"title": "One"}, _meta=meta)
    await agent.update(card, title="Two")
    await (await tabs.open(card)).act("poke")
    await agent.ask(card)
    await root.do("gguisession", "expire", card.id)
    await server.manage("sweepsessions", "--grace=0")
    assert await root.find(status="evicted") == [card.id]
    await server.run(add_file_and_notice, card.id)

    pages = await pages_about(root, card)

    assert all("?seq=" in path for path, page in pages.items() if page.status != 200)
    assert "were swept" in pages[f"gguisession/{card.id}/change/"].text
    frozen = await root.json(f"gguisession/{card.id}/card/", epoch=0)
    assert frozen["view"]["props"] == {"title": "One"}
