"""Usage: with_claude_agent_sdk.py PROMPT. It prints a link for each call that needs approval."""

import asyncio
import sys

from claude_agent_sdk import ClaudeAgentOptions, ClaudeSDKClient, ResultMessage

from ggui_sessions.client.integrations.claude_agent_sdk import review_tool_use

OPTIONS = ClaudeAgentOptions(can_use_tool=review_tool_use(on_open=print))


async def main(prompt: str) -> None:
    async with ClaudeSDKClient(OPTIONS) as claude:
        await claude.query(prompt)
        async for message in claude.receive_response():
            if isinstance(message, ResultMessage):
                print(message.result)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
