"""Usage: worker.py MODEL [RUN...]. It starts those runs, then resumes any run that is answered."""

import asyncio
import sys
from typing import Any

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from shop import TASK, refund, run_sql, send_email

from ggui_sessions.client import Client
from ggui_sessions.client.integrations.langchain import review_interrupts


async def advance(agent: Any, run: str) -> None:
    """Take a run as far as its answers allow. It is safe to call at any time."""
    config: RunnableConfig = {"configurable": {"thread_id": run}}
    while (state := await agent.aget_state(config)).next:
        command = None  # With no interrupt, the run was cut short and goes on from its checkpoint.
        if state.interrupts:
            command = await review_interrupts(
                state.interrupts, wait=False, queue="runs", loop_id=run, on_open=print
            )
            if command is None:
                return
        await agent.ainvoke(command, config)
    print(f"{run} is done.")


async def main(model: Any, *new_runs: str) -> None:
    approval = HumanInTheLoopMiddleware({"refund": True, "send_email": True, "run_sql": True})
    async with AsyncSqliteSaver.from_conn_string("runs.sqlite3") as saver, Client() as ggui:
        tools: list[Any] = [refund, send_email, run_sql]
        agent = create_agent(model, tools, middleware=[approval], checkpointer=saver)
        for run in new_runs:
            task: Any = {"messages": [{"role": "user", "content": TASK}]}
            await agent.ainvoke(task, {"configurable": {"thread_id": run}})
            await advance(agent, run)

        async for answer in ggui.answers("runs", lease_seconds=600):
            await advance(agent, str(answer.loop_id))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
