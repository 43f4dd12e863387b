"""Webhooks wake programs, and chat webhooks tell people."""

import itertools
import uuid
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from standardwebhooks import Webhook

from tests.support.agent import Agent
from tests.support.contracts import BOARD
from tests.support.server import create_key
from tests.support.tab import acked
from tests.support.waiting import until

pytestmark = pytest.mark.databases("sqlite")


def create_app(app, webhooks):
    """Return its key, and what `addwebhook` printed for each list of arguments."""
    printed = [StringIO() for _ in webhooks]
    for arguments, stdout in zip(webhooks, printed, strict=True):
        call_command("addwebhook", *arguments, app=app, stdout=stdout)
    return create_key(app), [stdout.getvalue() for stdout in printed]


async def app_with(server, *webhooks):
    key, printed = await server.run(create_app, f"app-{uuid.uuid4().hex}", webhooks)
    return Agent(server, key), printed


@pytest.mark.databases("sqlite", "postgresql")
async def test_events_arrive_signed_and_in_order(server, stranger, receiver, tabs):
    only_actions = [f"{receiver.url}/actions", "--event", "action.queued"]
    agent, [secret, _] = await app_with(server, [f"{receiver.url}/all"], only_actions)
    await stranger.ask(await stranger.render(BOARD))
    card = await agent.render(BOARD, queue="runs")
    tab = await tabs.open(await agent.link(card, subject="ada"))
    gate = await agent.ask(card, title="Löschen?", toolExecutionId="call-1")
    acked(await tab.respond(gate, "deny", reason="A private reason"))
    await tab.act("poke")

    posts = await receiver.wait_for("/all", 3)

    opened, resolved, queued = [Webhook(secret.strip()).verify(p.body, p.headers) for p in posts]
    assert (opened["type"], opened["data"]["title"]) == ("gate.opened", "Löschen?")
    assert (resolved["type"], resolved["data"]["action"]) == ("gate.resolved", "deny")
    assert (resolved["data"]["gateId"], resolved["data"]["toolExecutionId"]) == (gate, "call-1")
    assert "private" not in posts[1].body
    assert (queued["type"], queued["data"]["queue"]) == ("action.queued", "runs")
    assert queued["data"]["id"] == (await agent.consume(card))[-1]["id"]
    assert [post.json for post in await receiver.wait_for("/actions", 1)] == [queued]


@pytest.mark.databases("sqlite", "postgresql")
async def test_a_failing_receiver_is_tried_again_and_holds_up_no_other(server, receiver):
    receiver.statuses = {"/dead": itertools.repeat(None), "/flaky": iter([307])}
    paths = ["/dead", "/flaky", "/well"]
    agent, _ = await app_with(server, *([receiver.url + path] for path in paths))
    await agent.ask(await agent.render(BOARD))
    await receiver.wait_for("/dead", 1)
    await agent.ask(await agent.render(BOARD))

    await receiver.wait_for("/well", 2)
    flaky = await receiver.wait_for("/flaky", 3)

    assert len(receiver.at("/dead")) == 1  # Its first post has not even timed out yet.
    assert len({(post.headers["webhook-id"], post.body) for post in flaky}) == 2
    assert receiver.at("/elsewhere") == []


async def test_a_timeout_is_reported_though_nobody_is_watching(server, receiver):
    agent, _ = await app_with(server, [receiver.url, "--event", "gate.resolved"])
    await agent.ask(await agent.render(BOARD), timeoutSeconds=0.1)
    await agent.ask(await agent.render(BOARD, ttlSeconds=2), "ask_user")
    posts = await receiver.wait_for("/", 2)
    assert {post.json["data"]["action"] for post in posts} == {"deny", "timeout"}


async def test_a_chat_hears_of_its_groups_gates_as_text(server, receiver):
    chat = receiver.url.replace("http", "json")
    agent, printed = await app_with(server, [f"{chat}/c", "--chat", "--group", "directors"])
    card = await agent.render(BOARD)
    await agent.ask(card, title="Not theirs", answeredBy={"groups": ["finance"]})
    title = "<!channel> @everyone [Approve](http://x)\nnow"
    gate = await agent.ask(card, title=title, answeredBy={"groups": ["directors"]})

    [post] = await receiver.wait_for("/c", 1)

    text, link = post.json["message"].splitlines()
    assert text.replace("\u200b", "") == title.replace("\n", " ")
    assert not any(live in text for live in ("<!", "@e", "]("))
    assert (link, printed) == (f"{server.url}/inbox/{gate}/", [""])


async def test_a_command_sends_what_a_killed_server_left(start_server, receiver):
    server = await start_server(env={"GGUI_NOTICE_TIMEOUT_SECONDS": "0.5"})
    receiver.statuses = {"/": itertools.repeat(None)}
    agent, _ = await app_with(server, [receiver.url])
    await agent.ask(await agent.render(BOARD))
    await receiver.wait_for("/", 1)
    await server.kill()
    receiver.statuses, before = {}, len(receiver.posts)

    async def is_sent():
        await server.manage("sendnotices", "--once", env={"GGUI_NOTICE_TIMEOUT_SECONDS": "15"})
        return len(receiver.posts) > before

    await until(is_sent)
    assert len({post.headers["webhook-id"] for post in receiver.posts}) == 1


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["example.com/hook"], "whole address"),
        (["file:///etc/hosts"], "whole address"),
        (["http://localhost:99999"], "whole address"),
        (["http://localhost", "--group", "x"], "Only a chat"),
        (["nonsense://x", "--chat"], "Apprise cannot read"),
        (["json://localhost", "--chat", "--group", "x"], "no group"),
    ],
)
def test_a_wrong_address_is_refused(db, arguments, told):
    with pytest.raises(CommandError, match=told):
        call_command("addwebhook", *arguments, app="shop")
