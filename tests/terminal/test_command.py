"""`ggui-attach` as a process, on a real pseudo-terminal."""

import asyncio
import contextlib
import os
import pty
import sys
import termios
import tomllib

import pytest

from tests.e2e.card.schemas import TEXT, many, record
from tests.support.contracts import BOARD
from tests.support.server import MANAGE, free_port
from tests.support.waiting import TIMEOUT_SECONDS, until
from tests.terminal.person import attached

pytestmark = pytest.mark.databases("sqlite")

PROJECT = tomllib.loads(MANAGE.with_name("pyproject.toml").read_text())["project"]
MODULE, FUNCTION = PROJECT["scripts"]["ggui-attach"].split(":")
COMMAND = [
    sys.executable,
    "-c",
    f"import sys, {MODULE} as cli; assert 'django' not in sys.modules; sys.exit(cli.{FUNCTION}())",
]
# A new window title, the same in C1, a reversal, an entity, and both kinds of markup.
SEQUENCES = "\x1b]0;T\x07\x9d0;T\x9c\u202e &#27;[9m [b]x[/] [/oops]"


async def card_full_of(text, agent, tabs):
    fields = record(**{text: TEXT | {"description": text, "default": text}}, pick={"enum": [text]})
    fields["properties"] |= {"picks": many({"enum": [text, "other"]})}
    fields["properties"]["pick"]["default"] = text
    contract = BOARD | {
        "actionSpec": {"say": {"label": text, "description": text, "schema": fields}}
    }
    notes = {text: text, "body": f"**{text}**", "list": [{text: text}]}
    card = await agent.render(contract, {"title": text, "notes": notes})
    await (await tabs.open(card)).act("say", {text: text}, uiContext={"tab": text})
    await agent.update(card, count=1)
    await agent.emit(card, "log", text)
    return card


@contextlib.asynccontextmanager
async def on_a_terminal(url):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (70, 180))
    process = await asyncio.create_subprocess_exec(
        *COMMAND,
        url,
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=os.environ | {"TERM": "xterm"},
    )
    output, loop = bytearray(), asyncio.get_running_loop()
    loop.add_reader(ours, lambda: output.extend(os.read(ours, 65536)))
    try:
        yield process, output, lambda keys: os.write(ours, keys.encode())
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()
        loop.remove_reader(ours)
        os.close(ours)
        os.close(theirs)


async def test_a_key_answers_a_gate_and_no_control_sequence_reaches_the_terminal(agent, tabs):
    card = await card_full_of(SEQUENCES, agent, tabs)
    gate = await agent.ask(card, title=SEQUENCES, body=SEQUENCES, loopId=SEQUENCES)
    await agent.ask(card, "ask_user", SEQUENCES, answeredBy=[SEQUENCES])

    async with on_a_terminal(card.url) as (process, output, press):
        await until(lambda: b"Approve" in output.replace(b"Approve (y)", b""))  # in the footer
        press("y")
        assert (await agent.answer_to(gate))["action"] == "approve"
        press("\x03")  # Ctrl+C
        assert await asyncio.wait_for(process.wait(), TIMEOUT_SECONDS) == 0

    shown = output.decode()
    assert "␛]0;T␇<U+009D>" in shown
    assert [raw for raw in ("\x1b]0;T", "\x9d", "\u202e", "\x1b[9m") if raw in shown] == []
    assert (await agent.session(card))["status"] == "active"


async def test_markup_is_shown_as_it_was_written_and_a_default_is_sent_exactly(agent, tabs):
    card = await card_full_of(text := "[b]x\x1b[/oops]", agent, tabs)
    await agent.consume(card)
    await agent.ask(card, "ask_user", text, answeredBy=[text])
    async with attached(card, size=(180, 70)) as person:
        await person.sees("Count 1", "1 question")
        assert person.screen.count("[b]x␛[/oops]") == person.screen.count("␛") > 20
        await person.go_to("Picks")
        await person.press("home", "space", "ctrl+s")

        [row] = await agent.consume(card)
        assert row["actionData"] == {text: text, "pick": text, "picks": [text]}


async def test_each_wrong_start_names_its_cause_and_keeps_the_link_to_itself(agent):
    card = await agent.render(BOARD)
    elsewhere = card.url.replace(f":{agent.server.port}/", f":{free_port()}/")
    causes = {
        "hello": "not a card's link",
        card.url.partition("?")[0]: "lacks its `?k=…` part",
        card.url[:-3]: "link",
        elsewhere: "No ggui-sessions server answers",
        card.url: "needs a terminal",
    }
    for url, cause in causes.items():
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(*COMMAND, url, stdout=pipe, stderr=pipe)
        [line] = (await process.communicate())[1].decode().splitlines()

        assert (process.returncode, line.startswith("ggui-attach: ")) == (1, True)
        assert cause in line
        assert card.url.partition("k=")[2][:20] not in line
