"""A blueprint's versions: adding one, and which one serves whom."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Max

from ggui_sessions.components.pipeline import Checked
from ggui_sessions.db.statements import Select
from ggui_sessions.models import App, Blueprint, BlueprintVersion, Origin
from ggui_sessions.protocol.contracts import Contract, variant_key
from ggui_sessions.protocol.documents import Json

LONG_COLUMNS = ("intent", "variance", "contract_text")

_BLUEPRINTS = Select(Blueprint, defer=LONG_COLUMNS)


@dataclass(frozen=True)
class Plan:
    """All that a render needs besides its props."""

    intent: str
    contract: Contract
    variance: Json
    force_create: bool = False


@dataclass(frozen=True)
class Choice:
    """What a render shows. With no version, the built-in card."""

    version: BlueprintVersion | None = None
    is_new: bool = False
    generating: bool = False


def find_blueprint(app: App, plan: Plan) -> Blueprint | None:
    key = {"contract_hash": plan.contract.hash, "variant_key": variant_key(plan.variance)}
    return _BLUEPRINTS.first(app=app, **key)


def blueprint_for(app: App, plan: Plan, *, user: str = "") -> tuple[Blueprint, bool]:
    """The blueprint of a plan's key, and whether it is new."""
    if found := find_blueprint(app, plan):
        return found, False
    return Blueprint.objects.defer(*LONG_COLUMNS).get_or_create(
        app=app,
        contract_hash=plan.contract.hash,
        variant_key=variant_key(plan.variance),
        defaults={
            "owner": user,
            "intent": plan.intent,
            "variance": plan.variance,
            "contract_text": plan.contract.text,
        },
    )


def serving(blueprint: Blueprint, *, user: str) -> BlueprintVersion | None:
    """The version for a render that brings none. Most blueprints answer with no query."""
    if user and blueprint.has_private_versions and not blueprint.pinned:
        return blueprint.versions.filter(owner=user).first() or blueprint.default_version
    return blueprint.default_version


def add_version(
    blueprint: Blueprint, plan: Plan, component: Checked, **about: Any
) -> BlueprintVersion:
    """The caller holds the blueprint's lock."""
    last = blueprint.versions.aggregate(last=Max("number"))["last"] or 0
    version = blueprint.versions.create(
        number=last + 1,
        intent=plan.intent,
        contract_text=plan.contract.text,
        source=component.source,
        code=component.code,
        **about,
    )
    if version.owner:
        Blueprint.objects.filter(pk=blueprint.pk).update(has_private_versions=True)
    return version


def offer_as_default(blueprint: Blueprint, version: BlueprintVersion) -> None:
    Blueprint.objects.filter(pk=blueprint.pk, pinned=False).update(default_version=version)


def pin(blueprint: Blueprint, version: BlueprintVersion | None) -> None:
    """A person's choice for everyone's later renders. With no version, the built-in card."""
    Blueprint.objects.filter(pk=blueprint.pk).update(default_version=version, pinned=True)


def unpin(blueprint: Blueprint) -> None:
    """The default stays until an agent or the model brings a newer version."""
    Blueprint.objects.filter(pk=blueprint.pk).update(pinned=False)


@transaction.atomic
def publish(*, app: App, plan: Plan, component: Checked, author: str) -> BlueprintVersion:
    """Store a developer's component, and pin it."""
    blueprint = lock(blueprint_for(app, plan)[0])
    version = add_version(blueprint, plan, component, origin=Origin.DEVELOPER, author=author)
    pin(blueprint, version)
    return version


@transaction.atomic
def publish_unless_stored(
    *, app: App, plan: Plan, component: Checked, author: str
) -> tuple[BlueprintVersion, bool]:
    """Pin the version that already says the same, or else a new one. Returns whether it is new."""
    blueprint = lock(blueprint_for(app, plan)[0])
    for version in blueprint.versions.filter(source=component.source):
        # A form's field keeps neither the line breaks of an intent nor the spaces around it.
        same_intent = "".join(version.intent.split()) == "".join(plan.intent.split())
        if same_intent and version.contract_text == plan.contract.text:
            pin(blueprint, version)
            return version, False
    return publish(app=app, plan=plan, component=component, author=author), True


def lock(blueprint: Blueprint) -> Blueprint:
    # Without `no_key`, this would wait for every render that refers to the row.
    return Blueprint.objects.select_for_update(no_key=True).get(pk=blueprint.pk)
