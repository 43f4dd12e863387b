"""Handshakes: agreeing on a contract ahead of the render that uses it."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from ggui_sessions.conf import conf
from ggui_sessions.db.statements import Select, insert, write
from ggui_sessions.models import Blueprint, BlueprintVersion, Handshake
from ggui_sessions.protocol.contracts import Contract
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.services.access.keys import Caller
from ggui_sessions.services.access.links import parse_id
from ggui_sessions.services.blueprints.versions import Plan, find_blueprint, serving

_LOCKED = Select(Handshake, lock=True)


@dataclass(frozen=True)
class OpenedHandshake:
    """A new handshake, with the stored blueprint and component that its render would reuse."""

    handshake: Handshake
    blueprint: Blueprint | None
    version: BlueprintVersion | None


def open_handshake(*, caller: Caller, plan: Plan) -> OpenedHandshake:
    now = timezone.now()
    handshake = Handshake(
        app=caller.app,
        owner=caller.user,
        expires_at=now + timedelta(seconds=conf.HANDSHAKE_SECONDS),
        force_create=plan.force_create,
        intent=plan.intent,
        variance=plan.variance,
        contract_text=plan.contract.text,
    )
    write(insert(handshake))
    blueprint = None if plan.force_create else find_blueprint(caller.app, plan)
    version = serving(blueprint, user=caller.user) if blueprint else None
    return OpenedHandshake(handshake, blueprint, version)


def spend_handshake(*, caller: Caller, handshake_id: str) -> Plan:
    """Use a handshake up. If the caller's transaction then fails, it can be used again."""
    handshake = _LOCKED.first(id=parse_id(handshake_id), **caller.ownership)
    if not handshake or handshake.expires_at <= timezone.now():
        message = (
            f'ggui_render: handshakeId "{handshake_id}" not found. A handshake serves one render, '
            f"within {conf.HANDSHAKE_SECONDS} seconds. Call ggui_handshake again, or render with "
            "`intent` and `contract` instead."
        )
        raise GguiError(Code.HANDSHAKE_NOT_FOUND, message)
    handshake.delete()
    contract = Contract.load(handshake.contract_text)
    return Plan(handshake.intent, contract, handshake.variance, handshake.force_create)


def contract_of_handshake(*, caller: Caller, handshake_id: str) -> Contract | None:
    """None once it is spent, as it is when a render is retried."""
    handshake = Handshake.objects.filter(pk=parse_id(handshake_id), **caller.ownership).first()
    return Contract.load(handshake.contract_text) if handshake else None
