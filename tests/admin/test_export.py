"""Exporting as JSON Lines, from the admin and from the command."""

import csv
import io
import json
from collections import Counter

import pytest

from tests.admin import local
from tests.admin.site import MODELS
from tests.components.samples import fresh_contract, note
from tests.support.contracts import BOARD
from tests.support.stored import add_file_and_notice

AWKWARD = "line\nbreak\u2028\x00\x1b[2J é"


def records(text):
    return [json.loads(line) for line in text.splitlines()]


async def test_the_admin_and_the_command_export_a_chats_whole_history(
    server, agent, tabs, root, chat
):
    card = await agent.render(BOARD, {"title": AWKWARD}, _meta=chat.meta)
    sibling = await agent.render(BOARD, _meta=chat.meta)
    await agent.render(BOARD)
    tab = await tabs.open(card)
    for count in range(55):
        await tab.act("say", count)
        await agent.amend(card, count=count)
    await agent.update(card, title="Two")
    await agent.ask(card)
    [pk] = await root.find("hostsession", q=chat.id)

    download = await root.do("hostsession", "export", pk)

    assert download.type == "application/x-ndjson"
    assert (
        download.html == (await server.manage("exportsessions", "--host-session", chat.id)).stdout
    )
    exported = records(download.html)
    assert {record["sessionId"] for record in exported} == {card.id, sibling.id}
    own = [record for record in exported if record.pop("sessionId") == card.id]
    kinds = [record.pop("record") for record in own]
    assert Counter(kinds) == {"session": 1, "epoch": 1, "event": 114, "action": 55, "gate": 1}
    assert own[1]["props"] == {"title": AWKWARD, "count": 54}
    assert own[2:116] == await agent.journal(card)


async def test_an_export_has_its_own_permission_and_is_logged(agent, root, viewer):
    card = await agent.render(BOARD)

    assert (await viewer.do("gguisession", "export", card.id)).type == "text/html"
    assert records((await root.do("gguisession", "export", card.id)).html)[0]["record"] == "session"
    assert "root Exported" in await root.log("gguisession", card.id)


async def test_the_command_selects_by_card_app_and_time(start_server):
    server = await start_server()
    first = await (await server.agent()).render(BOARD)
    second = await (await server.agent("others")).render(BOARD)

    async def exported(*arguments):
        lines = records((await server.manage("exportsessions", *arguments)).stdout)
        return {line["sessionId"]: line["createdAt"] for line in lines if "createdAt" in line}

    everything = await exported()
    assert everything.keys() == {first.id, second.id}
    assert list(await exported(first.url)) == [first.id]
    assert list(await exported("--app", "others", "--since", "2020-01-01")) == [second.id]
    assert list(await exported("--until", everything[second.id])) == [first.id]


@pytest.mark.databases("sqlite")
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--app", "nobody"], "no app named"),
        (["--host-session", "nowhere"], "no host session"),
        (["--since", "01/02/2026"], "2026-03-01"),
        (["junk"], "no session"),
    ],
)
async def test_the_command_names_what_is_wrong(server, arguments, cause):
    done = await server.manage("exportsessions", *arguments, check=False)

    assert (done.returncode > 0, done.stdout) == (True, "")
    assert cause in done.stderr


def test_an_export_has_what_operators_did_and_the_components_source(operator):
    card = local.agent.render(
        "A note", fresh_contract(), {"title": "A"}, component=note()
    ).session_id
    operator.do("gguisession", "revoke_links", card)

    _, component, _, deed = records(operator.do("gguisession", "export", card).html)

    assert (component["record"], component["source"].strip()) == ("component", note().strip())
    assert (deed["type"], deed["data"]) == ("private", {"deed": "revoked the links", "by": "root"})
    assert "timestamp" in deed


def table(reply):
    assert (reply.type, reply.html[0]) == ("text/csv", "\ufeff")
    return list(csv.DictReader(io.StringIO(reply.html[1:], newline="")))


def test_users_text_stays_text_in_csv(operator):
    formulas = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "\N{FULLWIDTH EQUALS SIGN}1"]
    plain = ['Say "é", then\r\n=stop;=1', "x" * 500]
    cards = [local.render(text, chat="=chat") for text in formulas + plain]
    local.render(chat="another")

    form = {"action": "export_csv", "_selected_action": cards[0], "select_across": "1"}
    rows = table(operator.post("gguisession/?q==chat", **form))[::-1]

    assert [row["id"] for row in rows] == cards
    assert [row["intent"] for row in rows] == [f"'{text}" for text in formulas] + plain
    assert {row["host_session"] for row in rows} == {"'=chat"}


def test_the_csv_of_actions_has_what_people_sent(operator):
    local.click(local.render(), "say", {"sum": "=1+1", "city": "Köln"})

    [row] = table(operator.do("action", "export_csv", *operator.find("action")))

    assert (row["action"], json.loads(row["data"])) == ("say", {"sum": "=1+1", "city": "Köln"})


@pytest.mark.parametrize("model", MODELS)
def test_every_list_is_exported_as_csv_by_those_who_may(operator, operator_with, model):
    card = local.render()
    local.click(card)
    local.agent.update(card, {"title": "Two"})
    local.ask(card)
    add_file_and_notice(card)
    operator.post("apikey/add/", app=(app := operator.find("app")[0]))
    operator.post("webhook/add/", app=app, kind="signed", url="http://127.0.0.1/never-called")
    pk = operator.find(model)[0]

    assert len(table(operator.do(model, "export_csv", pk))) == 1
    assert "root Exported" in operator.get(f"{model}/{pk}/history/").text
    assert operator_with(f"view_{model}").do(model, "export_csv", pk).type == "text/html"
