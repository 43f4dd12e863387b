"""A card's life: render it, amend it in place, or update it into its next epoch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from ggui_sessions.components import languages
from ggui_sessions.conf import conf
from ggui_sessions.db.queries import find_or_create
from ggui_sessions.db.transactions import quick_atomic
from ggui_sessions.models import (
    App,
    Blueprint,
    Epoch,
    EventType,
    GguiSession,
    HostSession,
    JournalEntry,
)
from ggui_sessions.models.large_props import size_after, with_size
from ggui_sessions.protocol.arguments import ActionAnswer
from ggui_sessions.protocol.changes import (
    NO_CHANGE,
    PropsChange,
    about_nulls,
    apply_change,
    warnings_about,
)
from ggui_sessions.protocol.contracts import Contract, Finding
from ggui_sessions.protocol.documents import Json, json_size, refuse_size, same_json
from ggui_sessions.protocol.errors import Code, GguiError, refuse_violations
from ggui_sessions.services.access.keys import Caller
from ggui_sessions.services.blueprints.versions import Choice, Plan, blueprint_for
from ggui_sessions.services.delivery import pipe
from ggui_sessions.services.delivery.answers import answer_actions, answer_without_change
from ggui_sessions.services.gates import gates
from ggui_sessions.services.paging import few_at_a_time, one_page
from ggui_sessions.services.themes import choosing, looks

from . import journal, storage, streams, views
from .sessions import lock_session, refuse_if_expired


@dataclass(frozen=True)
class Rendered:
    session: GguiSession
    reused_blueprint: bool
    repeated: bool = False
    generating: bool = False
    warnings: Sequence[Finding] = ()


@dataclass(frozen=True)
class Repaint:
    session: GguiSession
    updated: bool
    warnings: list[str]


def render_once(
    *, caller: Caller, ref: str, contract: Contract | None, render: Callable[[], Rendered]
) -> Rendered:
    """Render, unless a card has this `ref`. Without a contract to compare, that card stands."""
    earlier = GguiSession.objects.filter(~Q(ref=""), app=caller.app, owner=caller.user, ref=ref)

    def find() -> Rendered | None:
        session = earlier.select_related("blueprint", "component").first()
        return Rendered(session, reused_blueprint=True, repeated=True) if session else None

    rendered = find_or_create(find, render)
    if contract and contract.hash != rendered.session.contract.hash:
        message = (
            f'The ref "{ref}" already names the card {rendered.session.id}, which has another '
            "contract. Nothing was rendered. Use a new ref for a new card."
        )
        raise GguiError(Code.REF_CONFLICT, message)
    return rendered


@transaction.atomic
def render_card(
    *,
    caller: Caller,
    make_plan: Callable[[], Plan],
    props: Json,
    view: Json | None = None,
    choose: Callable[[Blueprint, Plan], Choice] | None = None,
    host_session: tuple[str, str] | None = None,
    ttl_seconds: int | None = None,
    theme_id: str = "",
    locale: str = "",
    queue: str = "",
    ref: str = "",
) -> Rendered:
    """Mint a session. `make_plan` runs in the transaction, so a refusal spends no handshake."""
    app = caller.app
    storage.refuse_if_full(app.pk)
    plan = make_plan()
    props = check_first_props(plan.contract, props)
    _ = plan.contract.context_defaults  # This may be costly, and the reply needs it.
    blueprint, created = blueprint_for(app, plan, user=caller.user)
    choice = choose(blueprint, plan) if choose else Choice()
    now = timezone.now()
    ttl_seconds = ttl_seconds or conf.DEFAULT_TTL_SECONDS
    session = GguiSession(
        app=app,
        host_session=_host_session(app, *host_session) if host_session else None,
        blueprint=blueprint,
        component=choice.version,
        created_at=now,
        last_activity_at=now,
        epoch_opened_at=now,
        ttl_seconds=ttl_seconds,
        expires_at=now + timedelta(seconds=ttl_seconds) if ttl_seconds else None,
        owner=caller.user,
        queue=queue,
        ref=ref,
        theme_id=theme_id,
        locale=locale,
        intent=plan.intent,
        contract_text=plan.contract.text,
        props=props,
    )
    warnings = [*views.start(session, view or {}), *choosing.warnings_about(app, theme_id)]
    warnings += languages.warnings_about(locale)
    journal.record_creation(session)
    reused = not (created or plan.force_create or choice.is_new)
    return Rendered(
        session, reused_blueprint=reused, generating=choice.generating, warnings=warnings
    )


@quick_atomic()
def repaint_card(
    *,
    caller: Caller,
    session_id: str,
    change: PropsChange,
    freeze: bool,
    view: Json | None = None,
    ack: Sequence[str] = (),
    answers: Sequence[ActionAnswer] = (),
    loop_id: str | None = None,
) -> Repaint:
    """Change the props. With `freeze`, keep the present card as history and open the next epoch."""
    handled = [*ack, *(answer.id for answer in answers)]
    pipe.acknowledge(caller=caller, row_ids=handled, also_lock=session_id)
    session = lock_session(caller=caller, session_id=session_id, props=True)
    # An action may be answered after its card expires.
    if not answers or change != NO_CHANGE or view is not None:
        refuse_if_expired(session)
    props = apply_change(session.props, change)
    warnings = warnings_about(session.props, change)
    props = _check_repainted_props(session, props, change)
    is_same = same_json(props, session.props)
    shown = None if is_same and view is None else views.after_repaint(session, props, view)
    warnings += shown.warnings if shown else []
    if answers:
        answer_actions(session, answers)
    if not shown or (is_same and not shown.changed):
        if not answers:
            answer_without_change(session)
        return Repaint(session, updated=False, warnings=warnings)
    storage.refuse_if_full(session.app_id)
    answered = pipe.mark_answered(session)
    opened = _freeze_epoch(session, caller.app) if freeze else []
    session.props, session.stored_view, session.view_hints = props, shown.view, shown.hints
    about = {"loopId": loop_id} if loop_id else {}
    entries = [journal.repaint_entry(session, change, opens_epoch=freeze, about=about)]
    entries[0].view = shown.view if "stored_view" in shown.changed else None
    if freeze:
        entries.append(
            JournalEntry(type=EventType.REMINTED, data={"epoch": session.epoch, **about})
        )
    changed = [
        "props",
        "props_seq",
        "repaints_since_checkpoint",
        *answered,
        *opened,
        *shown.changed,
    ]
    journal.record(session, *entries, changed=changed)
    return Repaint(session, updated=True, warnings=warnings)


def check_first_props(contract: Contract, props: Json) -> Json:
    """Return the props as a session holds them."""
    refuse_size(size := json_size(props), name="props", max_bytes=conf.MAX_PROPS_BYTES)
    refuse_violations(contract.props_violations(props), advice="Render again with corrected props.")
    return with_size(props, size)


def frozen_epochs(session: GguiSession, *, before: int | None, limit: int) -> list[Json]:
    """Newest first."""
    before = session.epoch if before is None else min(before, session.epoch)
    epochs = session.epochs.filter(number__lt=before).order_by("-number")[:limit]
    return one_page(
        epoch.wire() | looks.on_the_wire(choosing.frozen_theme(epoch))
        for epoch in few_at_a_time(epochs)
    )


def _freeze_epoch(session: GguiSession, app: App) -> list[str]:
    frozen = Epoch.objects.create(
        session=session,
        number=session.epoch,
        blueprint_id=session.blueprint_id,
        opened_at=session.epoch_opened_at,
        last_seq=session.sequence,
        context=session.context,
        props=session.props,
        stored_view=session.view,
        streams=streams.as_shown(session),
        gates=gates.resolved_gates(session),
        theme=choosing.theme_of(app, session.theme_id).wire() or None,
    )
    session.stored_bytes += storage.size_of(session.epochs.filter(pk=frozen.pk))
    session.epoch += 1
    session.epoch_opened_at = frozen.frozen_at
    return ["epoch", "epoch_opened_at"]


def _check_repainted_props(session: GguiSession, props: Json, change: PropsChange) -> Json:
    contract, before = session.contract, {} if change["kind"] == "replace" else session.props
    refuse_size(size := size_after(before, props), name="props", max_bytes=conf.MAX_PROPS_BYTES)
    # The protocol lets a repaint set any props on a card whose contract declares none.
    if contract.has_props_spec and (violations := contract.repaint_violations(before, props)):
        advice = f"Send the corrected props with the same sessionId.{about_nulls(change)}"
        refuse_violations(violations, advice=advice)
    return with_size(props, size)


def _host_session(app: App, name: str, host_session_id: str) -> HostSession:
    """Locked, so that the sweep cannot delete it as empty before the new card is committed."""
    found, _ = HostSession.objects.select_for_update().get_or_create(
        app=app, host_name=name, host_session_id=host_session_id
    )
    return found
