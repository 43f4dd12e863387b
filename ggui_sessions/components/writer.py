"""Asks the configured language model to write a component, and to fix what the checks find."""

import asyncio
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ggui_sessions.conf import conf
from ggui_sessions.protocol.contracts import Contract
from ggui_sessions.protocol.documents import Json, dump_json

from . import pipeline
from .guide import guide
from .skeleton import skeleton

if TYPE_CHECKING:
    from pydantic_ai.models import Model

MAX_REPLY_TOKENS = 8000
REPLY_FORMAT = "Answer with the whole file in one ```tsx block, and nothing else."
THOUGHTS = re.compile(r"<think>.*?</think>", re.DOTALL)
CODE_BLOCK = re.compile(r"^```[\w-]*[ \t\r]*\n(.*?)(?:^```|\Z)", re.DOTALL | re.MULTILINE)


@dataclass
class Usage:
    """Updated after each request, so that a failed generation also reports its cost."""

    turns: int = 0
    input_tokens: int = 0
    output_tokens: int = 0


def write_component(
    *, intent: str, contract: Contract, variance: Json, props: Json, usage: Usage
) -> pipeline.Checked:
    """Return the first draft that passes, or else the last. `props` are for the test render.

    It blocks, and raises TimeoutError after `GENERATION_SECONDS`.
    """
    writing = _write(intent, contract, variance, props, usage)
    return asyncio.run(asyncio.wait_for(writing, conf.GENERATION_SECONDS))


async def _write(
    intent: str, contract: Contract, variance: Json, props: Json, usage: Usage
) -> pipeline.Checked:
    # Pydantic AI is an optional dependency, and is slow to import.
    from pydantic_ai import ModelMessage, ModelRequest, SystemPromptPart, UserPromptPart
    from pydantic_ai.direct import model_request

    task = [
        f"Write the component for this card: {intent}",
        *([f"Its audience and look: {dump_json(variance)}"] if variance else []),
        f"Its contract: {contract.text}",
        f"Complete this skeleton:\n```tsx\n{skeleton(contract)}```\n{REPLY_FORMAT}",
    ]
    opening = ModelRequest([SystemPromptPart(guide()), UserPromptPart("\n\n".join(task))])
    messages: list[ModelMessage] = [opening]
    async with _model() as model:
        while True:
            reply = await model_request(
                model, messages, model_settings={"max_tokens": MAX_REPLY_TOKENS}
            )
            usage.turns += 1
            usage.input_tokens += reply.usage.input_tokens
            usage.output_tokens += reply.usage.output_tokens
            source = _source_in(reply.text or "")
            checked = await pipeline.check_later(source, contract, props, strict=True)
            if not checked.errors or usage.turns == conf.MODEL_TURNS:
                return checked
            # Only the latest draft stays, so that each repair costs about the same.
            repair = UserPromptPart(
                f"The checks found:\n{checked.report()}\nFix it. {REPLY_FORMAT}"
            )
            messages = [opening, reply, ModelRequest([repair])]


def _model() -> "Model":
    from pydantic_ai.models import infer_model

    name = str(conf.MODEL)
    if not conf.MODEL_URL:
        # Accept `provider/model` for `provider:model`.
        return infer_model(re.sub(r"^([\w-]+)/", r"\1:", name))

    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.openai import OpenAIProvider

    # Always pass a key. Without one, the library would send OPENAI_API_KEY to this URL.
    key = conf.MODEL_KEY.get_secret_value() if conf.MODEL_KEY else "none"
    return OpenAIChatModel(name, provider=OpenAIProvider(str(conf.MODEL_URL), api_key=key))


def _source_in(reply: str) -> str:
    reply = THOUGHTS.sub("", reply)
    return max(CODE_BLOCK.findall(reply), key=len, default=reply)
