"""Checking the contract and the component that a call brings, on threads of their own.

A check can take a second, which neither the event loop nor the database's threads can spare.
"""

import asyncio
from functools import partial
from weakref import WeakValueDictionary

from ggui_sessions.components import pipeline
from ggui_sessions.conf import conf
from ggui_sessions.db.validation import in_turn
from ggui_sessions.protocol.cache import cache, parsed_size
from ggui_sessions.protocol.contracts import Contract, Review, review
from ggui_sessions.protocol.documents import Json, check_size, dump_json
from ggui_sessions.protocol.errors import Code, GguiError, Violation
from ggui_sessions.services.blueprints import choices
from ggui_sessions.services.cards.rendering import check_first_props

from .definition import Call

FINDING_BYTES = 2048
RETRY = "Send the same call again with the component corrected; a handshakeId is still good."

_checking_component = WeakValueDictionary[int, asyncio.Lock]()


async def review_contract(call: Call, draft: Json, *, repair: bool) -> Review:
    check_size(draft, name="contract", max_bytes=conf.MAX_CONTRACT_BYTES)
    text = dump_json(draft)
    # The review is cached, because agents send the same few contracts again and again.
    key = review, text, repair

    def make() -> Review:
        reviewed = review(draft, repair=repair)
        if reviewed.ok:  # These may be costly, and the contract keeps them for the database's job.
            contract = agreed_contract(reviewed)
            _ = contract.context_defaults, contract.props_schema, contract.hash
        return reviewed

    def size(reviewed: Review) -> int:
        findings = FINDING_BYTES * len(reviewed.findings)
        return parsed_size(text) + parsed_size(dump_json(reviewed.document)) + findings

    cached: Review | None = cache.find(key)
    return cached or await in_turn(call.caller.app.pk, partial(cache.get, key, make, size))


async def accept_contract(call: Call, draft: Json, *, repair: bool, code: Code) -> Review:
    """Review a contract, and refuse it with `code` if it has errors."""
    reviewed = await review_contract(call, draft, repair=repair)
    if reviewed.ok:
        return reviewed
    errors = [Violation(f.path, f.message) for f in reviewed.findings if f.severity == "error"]
    message = f"{code}: {reviewed.failure}\nNothing was changed. Correct it and resend."
    raise GguiError(code, message, violations=errors)


def agreed_contract(reviewed: Review) -> Contract:
    return Contract.load(dump_json(reviewed.document))


async def accept_component(
    call: Call, *, source: str, contract: Contract, props: Json
) -> pipeline.Checked:
    """Source that the caller's app already has for this contract is not checked again."""
    await in_turn(call.caller.app.pk, partial(check_first_props, contract, props))
    source = pipeline.normalize(source)
    if code := await call.database.run(choices.stored_code, call.caller, source, contract):
        return pipeline.Checked(source, code, [])
    # An app waits for its own earlier checks, which leaves the other thread to other apps.
    async with _checking_component.setdefault(call.caller.app.pk, asyncio.Lock()):
        checked = await pipeline.check_later(source, contract, props)
    checked.refuse_errors(RETRY)
    return checked
