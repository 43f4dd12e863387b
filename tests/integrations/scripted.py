"""Each framework's scripted model. As a program, it runs one of the manual's examples with one.

A model makes three calls, and then answers with what it was told of them.
"""

import asyncio
import os
import runpy
import sys
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples" / "approvals"
NO_TRACING = {
    "LANGSMITH_TRACING": "false",
    "LANGCHAIN_TRACING_V2": "false",
    "OPENAI_AGENTS_DISABLE_TRACING": "true",
}
CALLS = {
    "send_email": {"to": "ada@example.com", "subject": "Your refund", "body": "We are sorry."},
    "refund": {"order": 7, "amount": 120},
    "run_sql": {"query": "DELETE FROM users"},
}


def report(results):
    return "The model was told: " + " | ".join(str(one).replace("\n", " ") for one in results)


def langchain_model(calls=CALLS):
    from langchain_core.language_models import BaseChatModel
    from langchain_core.messages import AIMessage
    from langchain_core.outputs import ChatGeneration, ChatResult

    class Scripted(BaseChatModel):
        _llm_type = property(lambda _: "scripted")

        def bind_tools(self, tools, **_):
            return self

        def _generate(self, messages, *_, **__):
            if messages[-1].type == "tool":
                reply = AIMessage(report(one.content for one in messages if one.type == "tool"))
            else:
                made = [{"name": name, "args": args, "id": name} for name, args in calls.items()]
                reply = AIMessage("", tool_calls=made)
            return ChatResult(generations=[ChatGeneration(message=reply)])

    return Scripted()


def pydantic_ai_model(calls=CALLS):
    from pydantic_ai import ModelResponse, TextPart, ToolCallPart
    from pydantic_ai.models.function import FunctionModel

    def respond(messages, _):
        if told := [part.content for part in messages[-1].parts if hasattr(part, "tool_call_id")]:
            return ModelResponse([TextPart(report(told))])
        return ModelResponse([ToolCallPart(name, args, name) for name, args in calls.items()])

    return FunctionModel(respond)


def openai_agents_model(calls=CALLS):
    from agents.testing import ModelStep, ScriptedModel, assistant_message, function_call

    def respond(call):
        if told := [item["output"] for item in call.input if "output" in item]:
            return [assistant_message(report(told))]
        return [function_call(name, args, call_id=name) for name, args in calls.items()]

    return ScriptedModel([ModelStep.respond(respond)] * 10)


async def drive_claude(can_use_tool, run):
    """Do the SDK's part: ask about each call, and run those that are allowed, as updated."""
    from claude_agent_sdk import ToolPermissionContext

    tools = runpy.run_path(str(EXAMPLES / "shop.py"))

    async def use(name, arguments):
        context = ToolPermissionContext(tool_use_id=f"toolu_{run}_{name}")
        result = await can_use_tool(name, arguments, context)
        return tools[name](**result.updated_input) if result.behavior == "allow" else result.message

    print(report(await asyncio.gather(*(use(*call) for call in CALLS.items()))))


def main(name, *arguments):
    os.environ.update(NO_TRACING)
    sys.path[0] = str(EXAMPLES)
    example = runpy.run_path(str(EXAMPLES / f"{name}.py"))
    if name == "with_no_framework":
        example["main"](*arguments)
    elif name == "with_claude_agent_sdk":
        asyncio.run(drive_claude(example["OPTIONS"].can_use_tool, *arguments))
    else:
        model = globals()[f"{name.removeprefix('with_').replace('worker', 'langchain')}_model"]()
        asyncio.run(example["main"](model, *arguments))


if __name__ == "__main__":
    main(*sys.argv[1:])
