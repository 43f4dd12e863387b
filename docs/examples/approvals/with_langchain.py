"""Usage: with_langchain.py MODEL RUN [batched|per_call]. Run it, decide, and run it again."""

import asyncio
import sys
from typing import Any

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import tool
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from shop import TASK, refund, run_sql, send_email

from ggui_sessions.client.integrations.langchain import review_interrupts

TOOLS = [tool(refund), tool(send_email), tool(run_sql)]


async def main(model: Any, run: str, mode: Any = "per_call") -> None:
    approval = HumanInTheLoopMiddleware({one.name: True for one in TOOLS}, interrupt_mode=mode)
    config: RunnableConfig = {"configurable": {"thread_id": run}}
    async with AsyncSqliteSaver.from_conn_string("runs.sqlite3") as saver:
        agent = create_agent(model, TOOLS, middleware=[approval], checkpointer=saver)
        if not (await agent.aget_state(config)).values:
            await agent.ainvoke({"messages": [{"role": "user", "content": TASK}]}, config)

        while interrupts := (await agent.aget_state(config)).interrupts:
            command = await review_interrupts(interrupts, tools=TOOLS, wait=False, on_open=print)
            if command is None:
                return
            await agent.ainvoke(command, config)

        print((await agent.aget_state(config)).values["messages"][-1].text)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
