"""An agent and its cards in the test's own process. A card is named by its session id."""

from ggui_sessions.local import LocalAgent
from tests.support.contracts import BOARD

agent = LocalAgent("local")


def render(intent="A test", *, chat="conv-7", **options):
    return agent.render(intent, BOARD, {}, host_session=("claude", chat), **options).session_id


def click(card, name="poke", data=None, **options):
    """Click as a card in a chat host does, and return the code of the refusal, if there is one."""
    sent = {"kind": "dispatch", "payload": {"intent": name, "actionData": data}, **options}
    return agent.call("ggui_runtime_submit_action", session_id=card, **sent).code


def ask(card, title="May I?", kind="permission", **options):
    return agent.call("ggui_open_gate", session_id=card, kind=kind, title=title, **options).gate_id
