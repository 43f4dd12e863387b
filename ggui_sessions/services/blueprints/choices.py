"""What a render shows: the component that came with it, a stored one, or the built-in card."""

from django.db.models import Q

from ggui_sessions.components.pipeline import Checked
from ggui_sessions.models import Blueprint, BlueprintVersion, Origin
from ggui_sessions.protocol.contracts import Contract
from ggui_sessions.protocol.documents import Json
from ggui_sessions.services.access.keys import Caller

from . import generations, versions
from .versions import Choice, Plan


def stored_code(caller: Caller, source: str, contract: Contract) -> str | None:
    """The compiled code of this source, if the caller's app already has it for this contract."""
    known = BlueprintVersion.objects.filter(
        _usable_by(caller.user),
        blueprint__app=caller.app,
        blueprint__contract_hash=contract.hash,
        source=source,
    )
    return known.values_list("code", flat=True).first()


def choose(
    blueprint: Blueprint, plan: Plan, *, user: str, props: Json, component: Checked | None
) -> Choice:
    if component:
        return _adopt(blueprint, plan, user=user, component=component)
    if not plan.force_create and (version := versions.serving(blueprint, user=user)):
        return Choice(version)
    return Choice(generating=generations.request(blueprint, plan, user=user, props=props))


def _adopt(blueprint: Blueprint, plan: Plan, *, user: str, component: Checked) -> Choice:
    """An agent's component serves its own render, and later ones unless a choice is pinned."""
    blueprint = versions.lock(blueprint)
    known = blueprint.versions.filter(_usable_by(user), source=component.source).first()
    version = known or versions.add_version(
        blueprint, plan, component, origin=Origin.AGENT, owner=user
    )
    if not user:
        versions.offer_as_default(blueprint, version)
    return Choice(version, is_new=not known)


def _usable_by(user: str) -> Q:
    return Q(owner__in=["", user]) | Q(default_of__isnull=False)
