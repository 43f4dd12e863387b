"""Usage: with_pydantic_ai.py MODEL RUN. Run it, decide, and run it again."""

import asyncio
import sys
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic_ai import Agent, DeferredToolRequests, ModelMessage, Tool
from shop import TASK, refund, run_sql, send_email

from ggui_sessions.client.integrations.pydantic_ai import review_requests

TOOLS = [
    Tool(refund, requires_approval=True),
    Tool(send_email, requires_approval=True),
    Tool(run_sql, requires_approval=True),
]
SAVED = TypeAdapter(tuple[str | DeferredToolRequests, list[ModelMessage]])


async def main(model: Any, run: str) -> None:
    agent = Agent(model, tools=TOOLS, output_type=[str, DeferredToolRequests])
    file = Path(f"{run}.json")

    async def advance(*prompt: str, **resume: Any) -> None:
        result = await agent.run(*prompt, **resume)
        file.write_bytes(SAVED.dump_json((result.output, result.all_messages())))

    if not file.exists():
        await advance(TASK)
    output, history = SAVED.validate_json(file.read_bytes())

    while isinstance(output, DeferredToolRequests):
        results = await review_requests(output, history, agent=agent, wait=False, on_open=print)
        if results is None:
            return
        await advance(message_history=history, deferred_tool_results=results)
        output, history = SAVED.validate_json(file.read_bytes())

    print(output)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
