from contextlib import AsyncExitStack

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from tests.embedding.product import STEPS, Product


@pytest.fixture
async def product(database, shared_servers, tmp_path_factory):
    name = f"product-{database.name}"
    if name not in shared_servers:
        product = shared_servers[name] = Product(
            tmp_path_factory.mktemp(name), env=database.empty()
        )
        for step in STEPS.values():
            product.add(*step)
        product.add("settings.py", 'GGUI = {"LOGIN_CHECK_SECONDS": 3}')
        await product.start()
    logged = len(shared_servers[name].output)
    yield shared_servers[name]
    assert "Traceback" not in shared_servers[name].output[logged:]


@pytest.fixture
async def serve_page():
    async with AsyncExitStack() as running:

        async def serve(html, port):
            async def respond(request):
                return web.Response(text=html, content_type="text/html")

            await running.enter_async_context(RawTestServer(respond, port=port))
            return f"http://localhost:{port}/"

        yield serve
