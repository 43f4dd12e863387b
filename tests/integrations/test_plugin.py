"""The pytest plugin, in this process and in a project of a user's own."""

import os
import shutil
import subprocess
import sys
import threading

import pytest
from pydantic import BaseModel

from docs.examples import test_agent as guide
from ggui_sessions.client import AuthenticationError, Client, Contract, ContractError, blocking
from ggui_sessions.testing.agents import Agents
from ggui_sessions.testing.server import Server
from tests.integrations.scripted import EXAMPLES

DJANGO_PROJECT = {
    "their_settings.py": (
        'INSTALLED_APPS = ["django.contrib.contenttypes", "django.contrib.auth"]\n'
        'DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3"}}\n'
    ),
    "conftest.py": (
        "import pytest\n"
        '@pytest.fixture(scope="session")\n'
        'def ggui_settings(): return {"MAX_OPEN_GATES": 1}\n'
    ),
    "test_their_own.py": """
import sys, pytest
from django.apps import apps
from ggui_sessions.client import Client, GguiError, blocking

def test_their_database_beside_the_server(django_user_model, person):
    django_user_model.objects.create(username="ada")
    with blocking(Client()) as ggui, pytest.raises(GguiError, match="limit of 1"):
        card = ggui.render("Ask", {})
        [card.open_gate("permission", "May I?") for _ in "12"]
    assert not apps.is_installed("ggui_sessions")
    assert not {"ggui_project", "langchain", "pydantic_ai", "agents"} & sys.modules.keys()
""",
}


class Shelf(BaseModel):
    count: int


class Filter(BaseModel):
    topic: str = "all"


@pytest.mark.slow
def test_the_manuals_tests_pass_in_a_django_project_with_servers_of_its_own(tmp_path):
    shutil.copy(EXAMPLES.parent / "test_agent.py", tmp_path)
    for name, text in DJANGO_PROJECT.items():
        (tmp_path / name).write_text(text)
    theirs = {
        "DJANGO_SETTINGS_MODULE": "their_settings",
        "DATABASE_URL": f"sqlite:///{tmp_path}/theirs.sqlite3",
        "GGUI_DATA_DIR": str(tmp_path / "theirs"),
        "GGUI_KEY": "their-real-key",
    }
    command = [sys.executable, "-m", "pytest", "-q", "-W", "error", "-p", "no:asyncio"]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | theirs, capture_output=True)

    assert b"3 passed" in done.stdout, (done.stdout + done.stderr).decode()
    assert list(tmp_path.glob("theirs*")) == []


@pytest.mark.parametrize(
    "test", [guide.test_a_visitor_is_greeted, guide.test_a_refund_can_be_lowered]
)
def test_the_guides_tests_pass(person, start_agent, test):
    test(person, start_agent)


def test_a_person_reads_a_card_and_meets_the_servers_rules(person, start_agent):
    def agent():
        contract = Contract(props=Shelf, context=Filter, actions={"add": int}, streams={"log": str})
        with blocking(Client()) as ggui:
            card = ggui.render("Stock a shelf", contract, Shelf(count=0))
            for action in card.actions():
                if action.data < 0:
                    action.refuse("Too few.")
                    continue
                card.emit("log", f"{action.subject} added {action.context.topic}")
                card.amend(count=action.data)

    start_agent(agent)
    card = person.card("shelf", subject="ada")
    with pytest.raises(ContractError):
        card.act("add", "three")
    card.act("add", -1)
    assert (card.reply().outcome, card.reply().message) == ("refused", "Too few.")
    card.set_context(topic="tea")
    card.act("add", 3)

    assert card.wait_for(lambda props: props["count"] > 2, count=3) == {"count": 3}
    assert card.stream("log") == ["ada added tea"]
    person.timeout = 0
    with pytest.raises(AssertionError, match=r"still shows \{'count': 3\}"):
        card.wait_for(count=4)


def test_a_test_sees_no_other_tests_cards_and_leaves_no_agent_waiting(ggui_server, person):
    def ask(key):
        with blocking(Client(key=key)) as ggui:
            gate = ggui.open_gate("permission", "May I?")
            opened.set()
            gate.answer()

    opened, person.timeout = threading.Event(), 0
    with ggui_server.app() as key:
        asking = Agents().start(ask, key)
        opened.wait(30)
        with pytest.raises(AssertionError, match="No gate was opened"):
            person.gate()
    with pytest.raises(AuthenticationError):
        asking.result()


def test_a_crash_that_the_test_never_looked_at_fails_it():
    with pytest.raises(ZeroDivisionError), Agents() as agents:
        agents.start(lambda: 1 / 0).exception()


def test_a_wrong_setting_is_named(tmp_path):
    with pytest.raises(RuntimeError, match="GGUI_MAX_OPEN_GATES"):
        Server(tmp_path, {"MAX_OPEN_GATE": 1}).__enter__()
