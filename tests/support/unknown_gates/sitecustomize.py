"""Python runs this as the server starts. It does what a new entry in `protocol/gates.py` would."""

from typing import Literal

from ggui_sessions.protocol import gates

gates.GateKind = Literal[gates.GateKind, "draft"]
gates.KINDS["draft"] = gates.KindDefinition(
    label="Review",
    heading="The agent asks for a review",
    answers=(
        gates.AnswerOption("publish", "Publish", "Published", "positive", takes="reason"),
        gates.AnswerOption("return", "Send [back]", "Sent back", "negative", takes="reason"),
        gates.AnswerOption("postpone", "Ask me later", "Postponed", "unsure", takes="date"),
    ),
)
