"""The example agents, running as `serve --demo` runs them."""

import contextlib
import json

import pytest

from ggui_sessions.demo.__main__ import EXAMPLES
from ggui_sessions.demo.seats import BLUEPRINTS
from tests.client.participants import next_line, program


@contextlib.asynccontextmanager
async def _examples(agent, *arguments):
    async with program(agent, *(arguments or ["-m", "ggui_sessions.demo"])) as process:
        process.first_line = await next_line(process)
        process.urls = {}
        # A card that expires early is listed again, maybe before the last example has started.
        while len(process.urls) < len(EXAMPLES):
            listing = json.loads(await next_line(process))
            process.urls[listing["slug"]] = listing["url"]
        yield process


@pytest.fixture
def run_examples():
    return _examples


@pytest.fixture(scope="module")
async def running():
    async with contextlib.AsyncExitStack() as stack:
        yield stack, {}


@pytest.fixture
async def examples_agent(server, request):
    """Each module has an app of its own, since the examples take up an app's earlier cards."""
    return await server.agent(request.path.stem)


@pytest.fixture
async def urls(server, running, examples_agent, request):
    """Each example's link. One run serves all the tests of a module."""
    stack, urls = running
    if not urls:
        await server.manage("loadblueprints", BLUEPRINTS, "--app", request.path.stem)
        urls |= (await stack.enter_async_context(_examples(examples_agent))).urls
    return urls
