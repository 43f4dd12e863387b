"""Generating a blueprint's component in the background. No render waits for it."""

import logging
import threading
from contextlib import closing
from dataclasses import asdict
from datetime import timedelta

from django.db import IntegrityError, connection, transaction
from django.db.models import Q
from django.utils import timezone

from ggui_sessions.components.pipeline import Checked
from ggui_sessions.components.writer import Usage, write_component
from ggui_sessions.conf import conf
from ggui_sessions.models import Blueprint, Generation, Origin
from ggui_sessions.protocol.contracts.wording import clip
from ggui_sessions.protocol.documents import Json

from . import versions
from .versions import Plan

logger = logging.getLogger(__name__)

Status = Generation.Status
RETRY_AFTER = timedelta(minutes=15)
GRACE = timedelta(minutes=1)
ABANDONED = "The server stopped before it finished."


def request(blueprint: Blueprint, plan: Plan, *, user: str, props: Json) -> bool:
    """Start one once the transaction commits, if one is due. True if one is then running."""
    if not conf.MODEL or (blueprint.pinned and not plan.force_create):
        return False
    running = _running()  # Read first, so that one which ends meanwhile is seen as finished.
    if blueprint.pk in running or len(running) >= conf.MAX_GENERATIONS:
        return blueprint.pk in running
    # A model that could not write it will not do better unasked. A provider may come back.
    lately = Q(finished_at__gt=timezone.now() - RETRY_AFTER)
    no_retry = Q(status__in=[Status.DONE, Status.REFUSED]) | lately
    earlier = blueprint.generations.filter(no_retry, model=conf.MODEL, owner=user)
    if not plan.force_create and earlier.exists():
        return False
    try:
        with transaction.atomic():
            generation = blueprint.generations.create(model=conf.MODEL, owner=user)
    except IntegrityError:  # Another worker was first.
        return True
    work = threading.Thread(
        target=_generate, args=(generation, plan, props), name="ggui-generation", daemon=True
    )
    transaction.on_commit(work.start)
    return True


def _running() -> list[object]:
    """The blueprints that are being generated. Those whose worker died are closed here."""
    rows = Generation.objects.filter(status=Status.RUNNING)
    started = dict(rows.values_list("blueprint", "started_at"))
    cutoff = timezone.now() - timedelta(seconds=conf.GENERATION_SECONDS) - GRACE
    if any(at < cutoff for at in started.values()):
        rows.filter(started_at__lt=cutoff).update(status=Status.FAILED, reason=ABANDONED)
    return [blueprint for blueprint, at in started.items() if at >= cutoff]


def _generate(generation: Generation, plan: Plan, props: Json) -> None:
    usage, component = Usage(), None
    try:
        component = write_component(
            intent=plan.intent,
            contract=plan.contract,
            variance=plan.variance,
            props=props,
            usage=usage,
        )
        status, reason = Status.REFUSED if component.errors else Status.DONE, component.report()
    except TimeoutError:
        status, reason = Status.FAILED, f"It took over {conf.GENERATION_SECONDS} s."
    except Exception as error:  # Each provider's library has errors of its own.
        status, reason = Status.FAILED, f"{type(error).__name__}: {error}"
    if reason:
        logger.warning("No component for bp_%s: %s", generation.blueprint_id, clip(reason, 200))
    generation.status, generation.reason = status, clip(reason, 5000)
    with closing(connection):
        _finish(generation, plan, component, usage)


@transaction.atomic
def _finish(generation: Generation, plan: Plan, component: Checked | None, usage: Usage) -> None:
    blueprint, version = versions.lock(generation.blueprint), None
    if component and not component.errors:
        about = {"origin": Origin.MODEL, "author": generation.model, "owner": generation.owner}
        version = versions.add_version(blueprint, plan, component, **about)
        # An agent may have sent a component meanwhile, which knew better what it wanted.
        if not generation.owner and (plan.force_create or not blueprint.default_version_id):
            versions.offer_as_default(blueprint, version)
    blueprint.generations.filter(pk=generation.pk).update(
        status=generation.status,
        reason=generation.reason,
        version=version,
        finished_at=timezone.now(),
        **asdict(usage),
    )
