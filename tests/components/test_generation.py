"""The server's model, played by a script behind an OpenAI-compatible address."""

import asyncio

import pytest
from aiohttp import web

from ggui_sessions.models import Generation
from tests.admin.conftest import logins, root, sign_in, staff  # noqa: F401
from tests.components.samples import PROPS, code_of, note
from tests.support.server import Server, free_port
from tests.support.stored import update_rows
from tests.support.waiting import until

READS_ALL = 'const { all } = useStream("log"); all.concat(arguments[0].tags ?? []);'
GOOD = f"Here it is:\n```tsx\n{note('Generated', READS_ALL)}```\nEnjoy!"
BROKEN = f"```tsx\n{note(line='const a = ;')}```"
DOWN = None


class ScriptedModel:
    def __init__(self):
        self.replies, self.requests = asyncio.Queue(), []

    def will_say(self, *replies):
        for reply in replies:
            self.replies.put_nowait(reply)

    async def complete(self, request):
        self.requests.append(await request.json() | {"key": request.headers["Authorization"]})
        if (reply := await self.replies.get()) is DOWN:
            error = {"error": {"message": "Out to lunch"}}
            return web.json_response(error, status=503, headers={"x-should-retry": "false"})
        message = {"role": "assistant", "content": reply}
        return web.json_response(
            {"id": "1", "object": "chat.completion", "created": 1, "model": "scripted"}
            | {"choices": [{"index": 0, "finish_reason": "stop", "message": message}]}
            | {"usage": {"prompt_tokens": 1000, "completion_tokens": 111, "total_tokens": 1111}}
        )


@pytest.fixture(scope="module")
async def provider():
    model, application, port = ScriptedModel(), web.Application(), free_port()
    application.router.add_post("/v1/chat/completions", model.complete)
    runner = web.AppRunner(application, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", port).start()
    yield model, f"http://127.0.0.1:{port}/v1"
    await runner.cleanup()


@pytest.fixture
def model(provider):
    provider[0].__init__()
    return provider[0]


@pytest.fixture(scope="module")
async def server(provider, postgresql_databases, tmp_path_factory):
    folder = tmp_path_factory.mktemp("generation")
    env = {"GGUI_MODEL": "scripted", "GGUI_MODEL_URL": provider[1], "GGUI_MODEL_TURNS": "3"}
    env |= postgresql_databases.migrated(folder) | {"OPENAI_API_KEY": "for-another-server"}
    server = Server(folder, env=env, arguments=["--workers", "2"])
    yield await server.start()
    await server.close()


@pytest.fixture
def outcome(root):  # noqa: F811
    """What the admin says of a card's blueprint, once nothing is running."""

    async def outcome(card):
        async def finished():
            page = await root.get(f"blueprint/{card.result['blueprintId'][3:]}/change/")
            return "Running" not in page.text and page.text

        return await until(finished)

    return outcome


async def test_render_never_waits_and_one_generation_serves_later_renders(
    agent, model, contract, outcome
):
    secret = {"title": "For the person alone"}
    renders = (agent.render(contract, secret, intent="Take a note") for _ in range(8))
    cards = await asyncio.gather(*renders)

    assert {code_of(card) for card in cards} == {""}
    assert "being generated" in cards[0].result["cache"]["reason"]
    model.will_say(GOOD)
    assert "scripted 1 1000 111 Done" in await outcome(cards[0])

    later = await agent.render(contract, PROPS)
    assert "Generated" in code_of(later)
    assert later.result["cache"]["llmCallsAvoided"] == 1
    source = (await agent.handshake(contract))["suggestion"]["blueprintMeta"]["source"]
    assert (source["kind"], source["model"]) == ("llm", "scripted")
    [request] = model.requests
    assert "Take a note" in request["messages"][1]["content"]
    assert "person alone" not in str(request)
    assert "for-another-server" not in str(request)


async def test_a_draft_is_repaired_from_the_findings(agent, model, contract, outcome):
    model.will_say(BROKEN, note("Shows too little"), GOOD)

    card = await agent.render(contract, PROPS, override={"variance": {"persona": "a sailor"}})

    assert "scripted 3 3000 333 Done" in await outcome(card)
    asked = [request["messages"][-1]["content"] for request in model.requests]
    assert "a sailor" in asked[0]
    assert "line 6, column 13: Unexpected token" in asked[1]
    assert 'The channel "log" is not used' in asked[2]


async def test_a_model_that_never_gets_it_right_is_not_asked_again_until_forced(
    agent, model, contract, outcome
):
    model.will_say("I cannot.", "", BROKEN)

    text = await outcome(await agent.render(contract, PROPS))

    assert "3 3000 333 Failed the checks - line 6, column 13" in text
    assert (await agent.render(contract, PROPS)).result["cache"]["reason"] == "The built-in card."
    for mark in ("Forced", "Forced again"):
        model.will_say(GOOD.replace("Generated", mark))
        draft = {"intent": "x", "blueprintDraft": {"contract": contract}, "forceCreate": True}
        handshake_id = (await agent.call("ggui_handshake", **draft))["handshakeId"]
        await outcome(await agent.render(None, PROPS, handshakeId=handshake_id))
        assert mark in code_of(await agent.render(contract, PROPS))


async def test_a_provider_that_is_down_leaves_the_built_in_card(
    agent,
    model,
    contract,
    outcome,
    root,  # noqa: F811
):
    model.will_say(BROKEN, DOWN)

    card = await agent.render(contract, PROPS)

    text = await outcome(card)
    assert "1 1000 111 Failed" in text
    assert "Out to lunch" in text
    assert "Built-in card (generation: failed)" in (await root.get("blueprint/")).text
    assert (await agent.render(contract, PROPS)).result["cache"]["reason"] == "The built-in card."

    model.will_say(GOOD)
    await root.post(f"blueprint/{card.result['blueprintId'][3:]}/choose/", choice="generate")
    await outcome(card)
    assert "Generated" in code_of(await agent.render(contract, PROPS))


async def test_an_agents_component_outranks_one_that_was_under_way(agent, model, contract, outcome):
    card = await agent.render(contract, PROPS)
    await agent.render(contract, PROPS, component=note("Mine"))

    model.will_say(GOOD)

    assert "Version 2 Model: scripted" in await outcome(card)
    assert "Mine" in code_of(await agent.render(contract, PROPS))


@pytest.mark.slow
async def test_a_generation_that_died_with_its_server_is_started_again(
    server, agent, model, contract, outcome
):
    await agent.render(contract, PROPS)
    await until(lambda: model.requests)
    await server.restart()
    await server.run(update_rows, Generation, {"status": "running"}, started_at="2000-01-01T00:00Z")
    model.will_say("For the request of the server that died.", GOOD)

    text = await outcome(await agent.render(contract, PROPS))

    assert "The server stopped before it finished." in text
    assert "Generated" in code_of(await agent.render(contract, PROPS))
