"""What an inbox shows to whom, and who can answer there."""

import uuid

import pytest
from django.contrib.auth.models import Group, Permission, User

from ggui_sessions.client import Client
from ggui_sessions.models import App, OperatorLimit
from ggui_sessions.models import Inbox as InboxRow
from ggui_sessions.services.access import inbox_links
from tests.support.contracts import BOARD
from tests.support.inbox import Inbox
from tests.support.receivers import links_in
from tests.support.stored import login_cookie
from tests.support.waiting import until


def add_users(*names, group=None, operating=None):
    users = [User.objects.create_user(name, f"{name}@example.com") for name in names]
    if group:
        Group.objects.create(name=group).user_set.set(users)
    if operating:
        users[0].user_permissions.set(Permission.objects.filter(codename="answer_gate"))
        OperatorLimit.objects.create(user=users[0]).apps.set(App.objects.filter(name=operating))
    return {user.username: login_cookie(user) for user in users}


def revoke_inbox(subject):
    inbox_links.revoke_links(InboxRow.objects.get(subject=subject), by="ops")


def give_inbox_away(subject, to):
    """A database that was restored from a backup hands out its latest ids a second time."""
    inbox = InboxRow.objects.filter(subject=subject)
    pk, app = inbox.values_list("pk", "app").get()
    inbox.delete()
    InboxRow.objects.create(pk=pk, app_id=app, subject=to)


@pytest.fixture
async def team(server):
    """A new group, whose members are `ann`, `bob` and `cat`, so that their inboxes are empty."""

    class Team:
        group, ann, bob, cat = (f"{name}-{uuid.uuid4().hex[:8]}" for name in "gabc")

    server.cookies |= await server.run(add_users, Team.ann, Team.bob, Team.cat, group=Team.group)
    return Team


@pytest.fixture
def by_link(server, agent):
    async def by_link(subject, **terms):
        made = await agent.call("ggui_create_link", inbox=True, subject=subject, **terms)
        return Inbox(server, link=made["cardUrl"])

    return by_link


async def test_a_quorum_moves_between_waiting_and_answered(server, agent, card, team, by_link):
    gate = await agent.ask(card, "ask_user", answeredBy={"groups": [team.group]}, quorum=2)
    ann, bob = Inbox(server, user=team.ann), await by_link(team.bob)

    async def tabs_of(inbox):
        return await inbox.listed(), await inbox.listed(tab="answered")

    assert await tabs_of(ann) == await tabs_of(bob) == ([gate], [])
    assert await ann.answer(gate, "answer", answer="May") == "ack"
    assert (await tabs_of(ann), await tabs_of(bob)) == (([], [gate]), ([gate], []))
    assert await bob.answer(gate, "answer", answer="June") == "ack"  # The edit voids the first.
    assert (await tabs_of(ann), await tabs_of(bob)) == (([gate], []), ([], [gate]))
    assert await ann.answer(gate, "answer", answer="June") == "ack"

    approvals = (await agent.answer_to(gate))["approvals"]
    assert [(one["subject"], one["via"]) for one in approvals] == [
        (team.bob, "link"),
        (team.ann, "login"),
    ]
    assert await tabs_of(ann) == await tabs_of(bob) == ([], [gate])
    assert await tabs_of(Inbox(server, user=team.cat)) == ([], [])


async def test_what_is_not_yours_looks_missing(server, agent, stranger, card, team, by_link):
    rule = {"groups": [team.group]}
    excepted = await agent.ask(card, answeredBy=rule | {"except": [team.cat]})
    of_others = await agent.ask(card, answeredBy=[team.ann])
    of_link_holders = await agent.ask(card)
    later = await agent.ask(card, answeredBy=["x"], escalate=[{"afterSeconds": 999, "to": rule}])
    for_logins = await agent.ask(card, answeredBy=rule | {"signedIn": True})
    elsewhere = await stranger.ask(await stranger.render(BOARD), answeredBy=rule)
    login, link = Inbox(server, user=team.cat), await by_link(team.cat)
    hidden = [excepted, of_others, of_link_holders, later, str(uuid.uuid4())]

    assert (await login.listed(), await link.listed()) == ([for_logins, elsewhere], [])
    for inbox, gates in (login, hidden), (link, [*hidden, for_logins, elsewhere]):
        followed = await inbox.read(known=",".join(gates))
        assert followed["gone"] == gates
        for gate in gates:
            status, html = await inbox.request("GET", f"{gate}/")
            assert (status, "not in your inbox" in html) == (404, True)
            assert await inbox.listed(gate=gate) == []
            assert await inbox.answer(gate) == "gate_not_found"


@pytest.mark.databases("sqlite")
async def test_a_rule_that_names_nobody_opens_by_its_address(server, agent, card, team):
    gate, ann = await agent.ask(card, answeredBy={"signedIn": True}), Inbox(server, user=team.ann)
    assert (await ann.listed(), await ann.listed(gate=gate)) == ([], [gate])
    assert await ann.answer(gate) == "ack"


@pytest.mark.databases("sqlite")
async def test_an_operator_sees_their_own_apps(server, agent, stranger, card, by_link):
    name = uuid.uuid4().hex
    server.cookies |= await server.run(add_users, name, operating="strangers")
    other = await agent.ask(card, answeredBy="operator")
    own = await stranger.ask(await stranger.render(BOARD), answeredBy="operator")
    operator = Inbox(server, user=name)

    assert await operator.listed() == [own]
    assert await (await by_link("ops")).answer(other) == "gate_not_found"
    assert [await operator.answer(gate) for gate in (other, own)] == ["gate_not_found", "ack"]


async def test_the_most_urgent_come_first_in_pages(agent, card, by_link):
    inbox = await by_link(subject := f"\x00{uuid.uuid4()}")
    rule = {"answeredBy": [subject]}
    patient = [await agent.ask(await agent.render(BOARD), "ask_user", **rule) for _ in range(20)]
    urgent = [await agent.ask(card, timeoutSeconds=seconds, **rule) for seconds in (900, 600)]

    first, second = await inbox.read(), await inbox.read(page=2)

    assert first["order"] + second["order"] == urgent[::-1] + patient
    assert (first["waiting"], first["hasMore"], second["hasMore"]) == (22, True, False)
    known = ",".join(f"{one['gate']['gateId']}.{one['version']}" for one in first["changed"])
    assert (await inbox.read(known=known))["changed"] == []
    await agent.call("ggui_cancel_gate", gateId=urgent[0])
    changed = [one["gate"] for one in (await inbox.read(known=known))["changed"]]
    assert [(one["gateId"], one.get("action")) for one in changed] == [
        (patient[18], None),
        (urgent[0], "cancelled"),
    ]
    assert card.id not in str(changed)


@pytest.mark.databases("sqlite")
async def test_only_a_post_with_the_right_proof_answers(server, agent, card, team, by_link):
    gate, other = [await agent.ask(card, answeredBy=[team.ann]) for _ in range(2)]
    ann, forged, nobody = Inbox(server, user=team.ann), Inbox(server, user=team.ann), Inbox(server)
    del forged.headers["X-CSRFToken"]
    frames = [
        {"type": "action", "payload": {"payload": {"action": "approve"}}},
        {"type": "gate_response", "payload": {"gateId": other, "action": "approve"}},
    ]

    assert await forged.answer(gate) == 403
    assert await nobody.answer(gate) == "unauthenticated"
    assert (await nobody.request("GET", f"{gate}/"))[0] == 302
    assert await (await by_link(team.ann, scope="view")).answer(gate) == "forbidden"
    assert (await ann.request("GET", "api/answer", gate=gate, action="approve"))[0] == 405
    assert (await ann.request("GET", "api/gates", **{"as": team.bob}))[0] == 401
    for frame in frames:
        _, reply = await ann.request("POST", "api/answer", json=frame, gate=gate)
        assert reply["payload"]["code"] == "UNSUPPORTED_MESSAGE"
    assert await ann.answer(gate, "nonsense") == "contract_violation"
    for query in {"page": "0"}, {"page": "9" * 30}, {"tab": "\x00"}:
        assert (await ann.request("GET", "api/gates", **query))[0] == 400
        assert (await ann.request("GET", **query))[0] == 302
    assert await ann.listed(known="\x00,..,é") == [gate, other]


@pytest.mark.databases("sqlite")
async def test_a_mails_link_opens_one_gate_until_revoked(server, agent, card, team, mailbox):
    mailed = await agent.ask(card, title=team.ann, answeredBy=[team.ann])
    [link] = links_in(await mailbox.first(f"{team.ann}@example.com", team.ann))
    other, inbox = await agent.ask(card, answeredBy=[team.ann]), Inbox(server, link=link)

    assert ((page := await inbox.read())["order"], page["waiting"]) == ([mailed], 1)
    assert await inbox.answer(other) == "gate_not_found"
    await server.run(revoke_inbox, team.ann)
    assert await inbox.answer(mailed) == "bootstrap_invalid"
    assert "was revoked" in (await inbox.request("GET", f"{mailed}/"))[1]


@pytest.mark.databases("sqlite")
async def test_a_link_expires_and_opens_one_thing(agent, card, by_link):
    inbox = await by_link("ada", ttlSeconds=1)

    async def has_expired():
        return (await inbox.request("GET"))[0] == 410

    for arguments in {}, {"inbox": True, "subject": "ada", "sessionId": card.id}:
        assert "exactly one of" in (await agent.refused("ggui_create_link", **arguments)).message
    assert "needs the `subject`" in (await agent.refused("ggui_create_link", inbox=True)).message
    await until(has_expired)


@pytest.mark.databases("sqlite")
async def test_a_link_never_passes_to_another_person(server, agent, card):
    ann, bob = uuid.uuid4().hex, uuid.uuid4().hex
    gate = await agent.ask(card, answeredBy=[bob])
    async with Client(server.url, agent.key) as client:
        inbox = Inbox(server, link=await client.inbox_link(ann))
    assert await inbox.listed() == []

    await server.run(give_inbox_away, ann, bob)

    assert await inbox.answer(gate) == "bootstrap_invalid"


async def test_an_agent_lists_its_gates(server, agent, stranger, card, team):
    rule = {"groups": [team.group], "except": [team.cat]}
    answered, waiting = [await agent.ask(card, answeredBy=rule) for _ in range(2)]
    await Inbox(server, user=team.ann).answer(answered, "deny")

    async def listed(caller=agent, **query):
        return [row["gateId"] for row in (await caller.get("/api/v1/gates/", **query))["results"]]

    assert await listed(subject=team.ann) == [waiting, answered]
    assert await listed(subject=team.bob) == await listed(status="open", limit=1) == [waiting]
    assert await listed(subject=team.ann, status="resolved") == [answered]
    assert await listed(subject=team.cat) == await listed(stranger, subject=team.ann) == []
    page = await agent.get("/api/v1/gates/", status="resolved", subject=team.ann)
    [row] = page["results"]
    assert (row["status"], row["action"], row["loopId"]) == ("resolved", "deny", None)
    assert row["actor"] == {"via": "login", "subject": team.ann}
    following = (await agent.get("/api/v1/gates/", subject=team.ann, limit=1))["next"]
    assert (await agent.get(following.removeprefix(server.url)))["results"] == [row]
    described = (await agent.get("/api/v1/schema/", format="json"))["paths"]["/api/v1/gates/"]
    assert {"status", "subject"} < {one["name"] for one in described["get"]["parameters"]}
