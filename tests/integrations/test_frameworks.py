"""Each framework's integration in one process: its other ways in, and what must never run."""

import asyncio
from typing import TypedDict

import pytest
from agents import Agent as OpenAIAgent
from agents import Runner, RunState, UserError, function_tool
from claude_agent_sdk import ToolPermissionContext
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import interrupt
from pydantic import BaseModel
from pydantic_ai import Agent, DeferredToolRequests, Tool
from pydantic_ai.capabilities import HandleDeferredToolCalls

from ggui_sessions.client import Client, ContractError, RejectedError, UnavailableError
from ggui_sessions.client.integrations.claude_agent_sdk import review_tool_use
from ggui_sessions.client.integrations.langchain import review_interrupts
from ggui_sessions.client.integrations.openai_agents import editable, review_state
from ggui_sessions.client.integrations.pydantic_ai import review_handler, review_requests
from tests.integrations import scripted
from tests.support.server import free_port

REFUND = {"refund": {"order": 7, "amount": 120}}
THREAD = {"configurable": {"thread_id": "1"}}


@pytest.fixture
def refund():
    def refund(order: int, amount: float) -> str:
        """Pay money back."""
        refund.amounts.append(amount)
        return "Paid."

    refund.amounts = []
    return refund


def edit_amount(person, amount):
    gate = person.gate()
    with pytest.raises(ContractError, match="amount"):
        gate.decide(gate.call("refund").edit(amount="a lot"))
    gate.decide(gate.call("refund").edit(amount=amount))


async def stopped_langchain(refund, mode, allowed=("approve", "edit", "reject", "respond")):
    on = {"refund": {"allowed_decisions": list(allowed)}}
    agent = create_agent(
        scripted.langchain_model(REFUND),
        [tool(refund)],
        middleware=[HumanInTheLoopMiddleware(on, interrupt_mode=mode)],
        checkpointer=InMemorySaver(),
    )
    return agent, (await agent.ainvoke({"messages": "Go"}, THREAD, version="v2")).interrupts


@pytest.mark.parametrize("mode", ["batched", "per_call"])
async def test_langchain_checks_edits_and_asks_anew_for_the_same_call_of_another_run(
    person, refund, mode
):
    agent, interrupts = await stopped_langchain(refund, mode)
    tools = [tool(refund)] if mode == "batched" else []
    assert await review_interrupts(interrupts, tools=tools, wait=False) is None
    assert person.gate().call("refund").description == ""
    edit_amount(person, 5)
    await agent.ainvoke(await review_interrupts(interrupts, tools=tools), THREAD)

    agent, interrupts = await stopped_langchain(refund, mode, ["respond"])
    assert await review_interrupts(interrupts, tools=tools, wait=False) is None
    call = person.gate().call("refund")
    person.gate().decide(call.respond("It was paid in cash."))
    result = await agent.ainvoke(await review_interrupts(interrupts, tools=tools), THREAD)

    assert (refund.amounts, call.allowed) == ([5], ["respond"])
    assert result["messages"][-1].text == "The model was told: It was paid in cash."


@pytest.mark.parametrize("mode", ["batched", "per_call"])
async def test_langchain_runs_nothing_after_a_timeout(ggui_key, refund, mode):
    agent, interrupts = await stopped_langchain(refund, mode)
    result = await agent.ainvoke(await review_interrupts(interrupts, timeout_seconds=0.05), THREAD)
    assert "rejected" in result["messages"][-1].text

    _, interrupts = await stopped_langchain(refund, mode, ["approve"])
    with pytest.raises(RejectedError):
        await review_interrupts(interrupts, timeout_seconds=0.05)
    assert refund.amounts == []


class Address(BaseModel):
    city: str


class Parcel(TypedDict):
    answers: list


async def test_plain_interrupts_are_permissions_unless_they_have_a_schema(person):
    def ask(_):
        may = interrupt({"question": "Ship it?", "weight": "```2 kg"})
        again = interrupt({"question": "Ship it?", "weight": "```2 kg"})
        to = interrupt("Where to?", response_schema=Address)
        return {"answers": [may, again, to, interrupt("Any note?", response_schema=str)]}

    graph = StateGraph(Parcel).add_node(ask).add_edge(START, "ask").compile(InMemorySaver())
    result, seen = await graph.ainvoke({}, THREAD, version="v2"), []
    for method, *values in ["approve"], ["reject"], ["answer", {"city": "Oslo"}], ["answer", "no"]:
        assert await review_interrupts(result.interrupts, wait=False) is None
        seen.append(gate := person.gate())
        getattr(gate, method)(*values)
        result = await graph.ainvoke(
            await review_interrupts(result.interrupts), THREAD, version="v2"
        )

    assert result.value["answers"] == [True, False, Address(city="Oslo"), "no"]
    assert [gate.title for gate in seen] == ["Ship it?", "Ship it?", "Where to?", "Any note?"]
    assert '      "weight": "```2 kg"' in seen[0].body


def pydantic_agent(refund, **options):
    tools = [Tool(refund, requires_approval=True)]
    return Agent(scripted.pydantic_ai_model(REFUND), tools=tools, **options)


def test_pydantic_ai_waits_inside_a_run_and_asks_again_in_the_next(person, start_agent, refund):
    agent = pydantic_agent(refund, capabilities=[HandleDeferredToolCalls(review_handler())])

    first = start_agent(agent.run, "Go")
    edit_amount(person, 5)
    assert first.result().output == "The model was told: Paid."
    second = start_agent(agent.run, "Go")
    person.gate(subject="ada").reject("Not twice.")

    assert "Not twice." in second.result().output
    assert second.result().all_messages()[-2].parts[0].answered_by == "ada"
    assert refund.amounts == [5]


async def test_a_saved_pydantic_ai_run_that_is_resumed_twice_runs_its_call_once(person, refund):
    agent = pydantic_agent(refund, output_type=[str, DeferredToolRequests])
    stopped = await agent.run("Go")
    history = stopped.all_messages()
    assert await review_requests(stopped.output, history, agent=agent, wait=False) is None
    edit_amount(person, 5)

    async def resume():
        results = await review_requests(stopped.output, history, agent=agent)
        return (await agent.run(message_history=history, deferred_tool_results=results)).output

    told = await asyncio.gather(resume(), resume())

    assert refund.amounts == [5]
    assert sorted("may already have run" in text for text in told) == [False, True]


async def stopped_openai(tool):
    agent = OpenAIAgent(name="Shop", model=scripted.openai_agents_model(REFUND), tools=[tool])
    return agent, (await Runner.run(agent, "Go")).to_state()


async def test_openai_offers_no_edit_for_a_tool_that_is_not_wrapped(person, refund):
    agent, state = await stopped_openai(function_tool(refund, needs_approval=True))
    assert not await review_state(state, run_id="1", wait=False)
    assert person.gate().call("refund").allowed == ["approve", "reject"]
    person.gate().approve()

    assert not await review_state(state, run_id="2", wait=False)
    assert await review_state(state, run_id="1")
    await Runner.run(agent, state)
    assert refund.amounts == [120]


async def test_openai_never_runs_the_original_of_an_edit_that_a_saved_state_lost(person, refund):
    agent, state = await stopped_openai(editable(function_tool(refund, needs_approval=True)))
    await review_state(state, run_id="1", wait=False)
    edit_amount(person, 5)
    await asyncio.create_task(review_state(state, run_id="1"))

    with pytest.raises(UserError, match="did not run"):
        await Runner.run(agent, await RunState.from_string(agent, state.to_string()))
    assert refund.amounts == []


async def test_an_editable_openai_tool_runs_as_ever_when_it_needs_no_approval(refund):
    await stopped_openai(editable(function_tool(refund)))
    assert refund.amounts == [120]


async def test_claude_shows_the_sdks_warnings_and_gives_the_edited_input(person):
    context = ToolPermissionContext(tool_use_id="t1", auto_mode_unchecked=True, title="Run " * 9000)
    seen = []

    async def answer(url):
        seen.append(call := person.gate().call("Bash"))
        person.gate().decide(call.edit(command="rm -r build"))

    result = await review_tool_use(on_open=answer)("Bash", {"command": "rm -r /"}, context)

    assert (result.behavior, result.updated_input) == ("allow", {"command": "rm -r build"})
    assert seen[0].description.startswith("Auto mode's safety check did not run")
    assert seen[0].description.endswith("is left out.)")


async def test_nothing_runs_if_the_server_cannot_be_reached(refund):
    async with Client(f"http://127.0.0.1:{free_port()}", "key", retry_seconds=0) as client:
        denied = await review_tool_use(client=client)("Bash", {}, ToolPermissionContext())
        handler = HandleDeferredToolCalls(review_handler(client=client))
        _, interrupts = await stopped_langchain(refund, "batched")
        _, state = await stopped_openai(function_tool(refund, needs_approval=True))
        for attempt in (
            pydantic_agent(refund, capabilities=[handler]).run("Go"),
            review_interrupts(interrupts, client=client),
            review_state(state, run_id="1", client=client),
        ):
            with pytest.raises(UnavailableError):
                await attempt

    assert (denied.behavior, refund.amounts) == ("deny", [])
