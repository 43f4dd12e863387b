"""An agent and its cards in the test's own process. A card is named by its session id."""

from ggui_sessions.local import LocalAgent
from ggui_sessions.models import CardFile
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


def attach(card, name):
    """An empty file, which needs no storage."""
    CardFile.objects.create(session_id=card, name=name, size=0, sha256="e3b0", used_seq=0)
