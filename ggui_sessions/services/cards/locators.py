"""Reading a locator: the slice from which a chat host shows a card again, however old it is."""

from functools import partial

from ggui_sessions.models import Blueprint, GguiSession
from ggui_sessions.protocol.contracts import Contract
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.locators import Locator, not_found, parse_locator
from ggui_sessions.protocol.views import guessed_view
from ggui_sessions.services.access import links
from ggui_sessions.services.access.keys import Caller
from ggui_sessions.services.blueprints import versions
from ggui_sessions.services.themes import choosing, looks

from . import lifetime, sessions, snapshots


def read_locator(*, caller: Caller, uri: str, base_url: str) -> Json:
    """The caller's session, else their blueprint. Another's session counts as a missing one."""
    locator = parse_locator(uri)
    try:
        session = _revived(caller, locator)
    except GguiError as error:
        if error.code != Code.SESSION_NOT_FOUND:
            raise
        return _static(caller, locator, base_url)
    boot = snapshots.render_slice(
        session,
        grant=links.grant_for(session),
        app_name=caller.app.name,
        base_url=base_url,
        theme=choosing.live_theme(session),
    )
    if locator.pin in (None, session.epoch):
        return boot | {"state": "live" if session.status == "active" else "expired"}
    if locator.pin > session.epoch or not (
        frozen := session.epochs.filter(number=locator.pin).first()
    ):
        raise not_found()
    items = [item for channel in frozen.streams.values() for item in channel]
    return boot | {
        **snapshots.drawing(
            session.contract, props=frozen.props, context=frozen.context, view=frozen.view
        ),
        "look": looks.look_of(choosing.frozen_theme(frozen)),
        "state": "frozen",
        "epoch": frozen.number,
        "lastSequence": frozen.last_seq,
        "streamItems": sorted(items, key=lambda item: item["seq"]),
        "gates": frozen.wire()["gates"],
    }


def _revived(caller: Caller, locator: Locator) -> GguiSession:
    """Looking at history changes nothing: only a read of the last epoch revives."""
    read = partial(sessions.get_session, caller=caller, session_id=locator.session_id)
    session = read()
    if session.status == "active" or locator.pin not in (None, session.epoch):
        return session
    lifetime.revive(session)
    return read()


def _static(caller: Caller, locator: Locator, base_url: str) -> Json:
    blueprint, text = _own_blueprint(caller, locator.contract_hash or "")
    contract = Contract.load(text)
    return {
        "sessionId": locator.session_id,
        "appId": caller.app.name,
        "runtimeUrl": snapshots.runtime_url(base_url),
        "state": "static",
        **looks.on_the_wire(choosing.theme_of(caller.app)),
        **snapshots.code_of(versions.serving(blueprint, user=caller.user)),
        **snapshots.drawing(
            contract,
            props=contract.default_props,
            context=contract.context_defaults,
            view=guessed_view(contract, contract.default_props),
        ),
    }


def _own_blueprint(caller: Caller, contract_hash: str) -> tuple[Blueprint, str]:
    """With its contract in the caller's own words: the stored ones may be another user's."""
    stored = Blueprint.objects.filter(contract_hash=contract_hash).order_by("created_at")
    if blueprint := stored.filter(**caller.ownership).first():
        return blueprint, blueprint.contract_text
    cards = GguiSession.objects.filter(
        blueprint__in=stored.filter(app=caller.app), **caller.ownership
    )
    if card := cards.only("blueprint", "contract_text").first():
        return card.blueprint, card.contract_text
    raise not_found()
