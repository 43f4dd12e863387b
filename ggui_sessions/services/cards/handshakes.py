"""Handshakes: agreeing on a contract ahead of the render that uses it."""

import asyncio
import json
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache

from django.utils import timezone

from ggui_sessions.conf import conf
from ggui_sessions.db.statements import Prepared, delete, insert, write
from ggui_sessions.models import Blueprint, BlueprintVersion, Handshake
from ggui_sessions.protocol.contracts import Contract, Review, review
from ggui_sessions.protocol.documents import Json, check_size, dump_json
from ggui_sessions.protocol.errors import Code, GguiError, Violation
from ggui_sessions.services.access.keys import Caller
from ggui_sessions.services.access.links import parse_id
from ggui_sessions.services.blueprints.versions import Plan, find_blueprint, serving

REMEMBERED_CHARACTERS = 16 * 1024

_reviewers = ThreadPoolExecutor(4, thread_name_prefix="ggui-contracts")
_LOCKED = Prepared(Handshake.objects.select_for_update())


@dataclass(frozen=True)
class Offer:
    handshake: Handshake
    blueprint: Blueprint | None
    version: BlueprintVersion | None


async def review_contract(draft: Json, *, repair: bool) -> Review:
    """A large contract takes up to a second, which neither the loop nor the database can spare."""
    check_size(draft, name="contract", max_bytes=conf.MAX_CONTRACT_BYTES)
    text = dump_json(draft)
    start = _review if len(text) <= REMEMBERED_CHARACTERS else _review.__wrapped__
    if not (reviewing := start(text, repair)).done():
        await asyncio.shield(asyncio.wrap_future(reviewing))
    return reviewing.result()


@lru_cache(maxsize=256)
def _review(text: str, repair: bool) -> Future[Review]:
    """Agents send the same few contracts again and again."""
    return _reviewers.submit(review, json.loads(text), repair=repair)


async def accept_contract(draft: Json, *, repair: bool, code: Code) -> Review:
    reviewed = await review_contract(draft, repair=repair)
    if reviewed.ok:
        return reviewed
    errors = [Violation(f.path, f.message) for f in reviewed.findings if f.severity == "error"]
    message = f"{code}: {reviewed.failure}\nNothing was changed. Correct it and resend."
    raise GguiError(code, message, violations=errors)


def agreed_contract(reviewed: Review) -> Contract:
    return Contract.load(dump_json(reviewed.document))


def open_handshake(*, caller: Caller, plan: Plan) -> Offer:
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
    return Offer(handshake, blueprint, serving(blueprint, user=caller.user) if blueprint else None)


def spend_handshake(*, caller: Caller, handshake_id: str) -> Plan:
    """Use it up. If the caller's transaction then fails, it can be used again."""
    handshake = _LOCKED.first(
        id=parse_id(handshake_id), expires_at__gt=timezone.now(), **caller.reach
    )
    if not handshake:
        message = (
            f'ggui_render: handshakeId "{handshake_id}" not found. A handshake serves one render, '
            f"within {conf.HANDSHAKE_SECONDS} seconds. Call ggui_handshake again, or render with "
            "`intent` and `contract` instead."
        )
        raise GguiError(Code.HANDSHAKE_NOT_FOUND, message)
    write(delete(handshake))
    contract = Contract.load(handshake.contract_text)
    return Plan(handshake.intent, contract, handshake.variance, handshake.force_create)


def contract_of_handshake(*, caller: Caller, handshake_id: str) -> Contract | None:
    """None once it is spent, as it is when a render is retried."""
    handshake = Handshake.objects.filter(pk=parse_id(handshake_id), **caller.reach).first()
    return Contract.load(handshake.contract_text) if handshake else None
