"""In this folder, `server` has a team of users, and sends its mail to `mailbox`."""

import pytest

from tests.support.contracts import BOARD
from tests.support.receivers import smtp_server, webhook_receiver
from tests.support.server import Server
from tests.support.team import create_team


@pytest.fixture(scope="session")
async def mailbox():
    async with smtp_server() as mailbox:
        yield mailbox


@pytest.fixture
async def receiver():
    async with webhook_receiver() as receiver:
        yield receiver


@pytest.fixture
async def server(database, mailbox, shared_servers, tmp_path_factory):
    """Its `cookies` holds each user's login."""
    name = f"team-{database.name}"
    if name not in shared_servers:
        folder = tmp_path_factory.mktemp(name)
        env = {
            "EMAIL_URL": mailbox.url,
            "GGUI_MAIL_DOMAINS": "Partner.example",
            "GGUI_NOTICE_DELAY_SECONDS": "1",
        }
        shared_servers[name] = await Server(
            folder, env=database.migrated(folder) | env, forked=True
        ).start()
        shared_servers[name].cookies = await shared_servers[name].run(create_team)
    logged = len(shared_servers[name].output)
    yield shared_servers[name]
    assert "Traceback" not in shared_servers[name].output[logged:]


@pytest.fixture
async def card(agent):
    return await agent.render(BOARD)


@pytest.fixture
def tab_of(agent, card, tabs):
    """Opens the card with a link that the agent made for a subject."""

    async def tab_of(subject):
        return await tabs.open(await agent.link(card, subject=subject), journal=True)

    return tab_of
