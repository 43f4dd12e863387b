"""What a notice says: an event for a program, or a list of open questions for people."""

from dataclasses import dataclass, field, replace
from datetime import datetime

from ggui_sessions.components.languages import Language, named
from ggui_sessions.models import (
    LONG_COLUMNS,
    LONG_SESSION_COLUMNS,
    Action,
    Gate,
    GguiSession,
    Notice,
    Webhook,
)
from ggui_sessions.protocol.audiences import Audience, audiences_of
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.themes import BUILT_IN, Theme
from ggui_sessions.protocol.times import iso
from ggui_sessions.services.access import inbox_links, links
from ggui_sessions.services.gates.audience import Person
from ggui_sessions.services.inspection.inbox import still_open
from ggui_sessions.services.themes import choosing

MAIL_LINK_SECONDS = 14 * 24 * 3600


@dataclass(frozen=True)
class ProgramMessage:
    notices: list[Notice]
    webhook: Webhook
    payload: Json


@dataclass(frozen=True)
class OpenQuestion:
    title: str
    url: str
    is_escalated: bool
    closes_at: datetime | None


@dataclass(frozen=True)
class PeopleMessage:
    """It goes to the chat `webhook`, or else to its notices' mail address."""

    notices: list[Notice]
    webhook: Webhook | None
    app: str
    questions: list[OpenQuestion]
    theme: Theme = BUILT_IN
    language: Language = field(default_factory=Language)


Message = ProgramMessage | PeopleMessage


def message_for(notices: list[Notice], webhook: Webhook | None, *, base_url: str) -> Message | None:
    """None if there is nothing left to say, as when the gates were answered meanwhile."""
    if webhook and webhook.kind == Webhook.Kind.SIGNED:
        payload = payload_of(notices[0])
        return ProgramMessage(notices, webhook, payload) if payload else None
    gates = Gate.objects.filter(still_open()).select_related("session__app")
    gates = gates.defer("body", "schema", "calls", *LONG_SESSION_COLUMNS)
    by_id = gates.in_bulk([notice.gate_id for notice in notices])
    needed, questions = [], {}
    for notice in notices:
        if (gate := by_id.get(notice.gate_id)) and (url := _link(notice, gate, base_url)):
            is_escalated = notice.event == Notice.Event.GATE_ESCALATED
            questions[gate] = OpenQuestion(gate.title, url, is_escalated, gate.closes_at)
            needed.append(notice)
    if not needed:
        return None
    app = next(iter(questions)).session.app
    # A mail about cards of several themes has their app's.
    theme_ids = {gate.session.theme_id for gate in questions}
    theme = choosing.theme_of(app, theme_ids.pop() if len(theme_ids) == 1 else "")
    # A mail about cards of several locales has the first that is named.
    language = named(next(filter(None, (gate.session.locale for gate in questions)), ""))
    return PeopleMessage(needed, webhook, app.name, [*questions.values()], theme, language)


def payload_of(notice: Notice) -> Json | None:
    """It names what happened. What a person typed is left out, and is fetched with the key."""
    sessions = GguiSession.objects.select_related("app", "host_session").defer(*LONG_COLUMNS)
    session = sessions.filter(pk=notice.session_id).first()
    if not session or not (
        about := _about_gate(notice) if notice.gate_id else _about_action(notice)
    ):
        return None
    data = {
        "appId": session.app.name,
        "sessionId": str(session.id),
        "seq": notice.seq,
        "ref": session.ref,
        "queue": session.queue,
        "hostSession": session.host_session and session.host_session.wire(),
        **about,
    }
    data = {key: value for key, value in data.items() if value}
    return {"type": notice.event, "timestamp": iso(notice.created_at), "data": data}


def _about_gate(notice: Notice) -> Json:
    gate = Gate.objects.defer("body", "schema", "calls", "values").get(pk=str(notice.gate_id))
    about = {"gateId": str(gate.id), "kind": gate.kind, "title": gate.title}
    about |= {"loopId": gate.loop_id, "toolExecutionId": gate.tool_execution_id}
    if notice.event == Notice.Event.GATE_RESOLVED:
        return about | {"action": gate.action, "source": gate.source, "actor": gate.actor}
    return about | {"answeredBy": gate.answered_by}


def _about_action(notice: Notice) -> Json | None:
    actions = Action.objects.defer("data", "context")
    action = actions.filter(session=notice.session_id, seq=notice.seq).first()
    return {"id": action.wire_id, "intent": action.name, "actor": action.actor} if action else None


def _link(notice: Notice, gate: Gate, base_url: str) -> str | None:
    """Where the receiver answers. A link that grants anything goes only where the rules allow."""
    audiences, gate_id = audiences_of(gate.rules()), str(gate.id)
    sign_in = inbox_links.login_url(base_url=base_url, gate_id=gate_id)
    if notice.webhook_id:
        is_for_anyone = gate.quorum == 1 and Audience() in audiences
        return links.card_url(gate.session, base_url=base_url) if is_for_anyone else sign_in
    with_link = Person(notice.subject, is_signed_in=False, session_id=str(gate.session_id))
    if any(map(with_link.is_in, audiences)):
        return inbox_links.inbox_url(
            app_id=gate.session.app_id,
            subject=notice.subject,
            base_url=base_url,
            ttl_seconds=MAIL_LINK_SECONDS,
            gate_id=gate_id,
        )
    return sign_in if any(map(replace(with_link, is_signed_in=True).is_in, audiences)) else None
