"""Usage: with_openai_agents.py MODEL RUN. Run it, decide, and run it again."""

import asyncio
import sys
from pathlib import Path
from typing import Any

from agents import Agent, Runner, RunState, function_tool
from shop import TASK, refund, run_sql, send_email

from ggui_sessions.client.integrations.openai_agents import editable, review_state

FUNCTIONS: list[Any] = [refund, send_email, run_sql]


async def main(model: Any, run: str) -> None:
    tools = [editable(function_tool(one, needs_approval=True)) for one in FUNCTIONS]
    agent = Agent(name="Shop", model=model, tools=[*tools])
    file = Path(f"{run}.json")
    if not file.exists():
        file.write_text((await Runner.run(agent, TASK)).to_state().to_string())
    state = await RunState.from_string(agent, file.read_text())

    while state.get_interruptions():
        if not await review_state(state, run_id=run, wait=False, on_open=print):
            return
        result = await Runner.run(agent, state)
        file.write_text((state := result.to_state()).to_string())
        print(result.final_output or "")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
