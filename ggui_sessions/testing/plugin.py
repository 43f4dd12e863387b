"""The plugin's fixtures. Each imports what it needs, so a run that uses none pays nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from concurrent.futures import Future

    from .person import Person
    from .server import Server


@pytest.fixture(scope="session")
def ggui_settings() -> Mapping[str, object]:
    """Override this to configure the server, as in `{"MAX_OPEN_GATES": 2}`."""
    return {}


@pytest.fixture(scope="session")
def ggui_server(
    ggui_settings: Mapping[str, object], tmp_path_factory: pytest.TempPathFactory
) -> Iterator[Server]:
    """A real server in a process of its own, with an empty database."""
    from .server import Server

    with Server(tmp_path_factory.mktemp("ggui"), ggui_settings) as server:
        yield server


@pytest.fixture
def ggui_key(ggui_server: Server, monkeypatch: pytest.MonkeyPatch) -> Iterator[str]:
    """The key of an app of this test's own. GGUI_URL and GGUI_KEY are set, so `Client()` works."""
    with ggui_server.app() as key:
        monkeypatch.setenv("GGUI_URL", ggui_server.url)
        monkeypatch.setenv("GGUI_KEY", key)
        yield key


@pytest.fixture
def person(ggui_server: Server, ggui_key: str) -> Iterator[Person]:
    """Someone who reads this test's cards, acts on them and answers its gates."""
    from .person import Person

    with Person(ggui_server.url, ggui_key) as someone:
        yield someone


@pytest.fixture
def start_agent(ggui_key: str) -> Iterator[Callable[..., Future[Any]]]:
    """Call a function, sync or async, beside the test. Its future's `result()` waits for it."""
    from .agents import Agents

    with Agents() as agents:
        yield agents.start
