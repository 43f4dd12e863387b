"""The blueprints that have code: those that a developer declares, and finding any of them."""

import re
from dataclasses import dataclass
from unicodedata import combining, normalize

from django.db import transaction
from django.db.models import F, Q, QuerySet

from ggui_sessions.components.manifests import Declared
from ggui_sessions.components.pipeline import Checked
from ggui_sessions.models import App, Blueprint, BlueprintVersion, Origin
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.services.access.keys import Caller
from ggui_sessions.services.access.links import parse_id

from . import versions
from .versions import Plan

LISTED = {"id", "name", "description", "category", "matchPatterns"}
SEARCHED = 2000  # The newest. Ranking is done here, as the databases differ on case and accents.
STEM = 5


@dataclass(frozen=True)
class Entry:
    """A blueprint as one caller finds it, with the version that would serve them."""

    version: BlueprintVersion

    @property
    def manifest(self) -> dict[str, str]:
        return self.version.blueprint.manifest or {}

    @property
    def id(self) -> str:
        return self.manifest.get("id") or self.version.blueprint.wire_id

    @property
    def name(self) -> str:
        return self.manifest.get("name") or f"Cached_{self.version.blueprint_id.hex[:8]}"

    @property
    def description(self) -> str:
        return self.manifest.get("description") or self.version.intent

    @property
    def category(self) -> str:
        return self.manifest.get("category") or (
            "manifest" if self.manifest else self.version.origin
        )


@transaction.atomic
def declare(*, app: App, declared: Declared, component: Checked) -> tuple[BlueprintVersion, bool]:
    """The version, and whether it is new. Unchanged files leave an operator's choice alone."""
    manifest = declared.manifest
    variance = manifest.variance.wire() if manifest.variance else {}
    plan = Plan(manifest.description or manifest.name, declared.contract, variance)
    blueprint = versions.lock(versions.blueprint_for(app, plan)[0])
    # A changed contract is another blueprint, to which the id moves.
    for other in app.blueprints.filter(manifest__isnull=False).exclude(pk=blueprint.pk):
        if other.manifest and other.manifest["id"] == manifest.id:
            Blueprint.objects.filter(pk=other.pk).update(manifest=None)
    blueprint.manifest = {key: value for key, value in manifest.wire().items() if key in LISTED}
    blueprint.save(update_fields=["manifest"])
    last = blueprint.versions.filter(origin=Origin.DEVELOPER, author="").first()
    if last and (last.source, last.contract_text) == (component.source, plan.contract.text):
        return last, False
    return versions.publish(app=app, plan=plan, component=component, author=""), True


def featured(caller: Caller) -> list[Entry]:
    entries = _entries(_within_reach(caller).filter(blueprint__manifest__isnull=False))
    return sorted(entries, key=lambda entry: entry.id)


def search(*, caller: Caller, query: str) -> list[tuple[float, Entry]]:
    """Best first: 1 for a name or id, else up to 0.7 by the share of the words that are found."""
    asked = _words(query)
    stems = {word[:STEM].removesuffix("s") for word in asked}
    scored = []
    for entry in _entries(_within_reach(caller)[:SEARCHED]):
        patterns = entry.manifest.get("matchPatterns", ())
        about = [entry.description, *patterns]
        about += [entry.id, entry.name, entry.category] if entry.manifest else []
        found = stems & {word[:STEM].removesuffix("s") for word in _words(" ".join(about))}
        if asked and asked in (_words(entry.name), _words(entry.id)):
            scored.append((1.0, entry))
        elif found:
            scored.append((round(0.7 * len(found) / len(stems), 3), entry))
    return sorted(scored, key=lambda pair: (-pair[0], not pair[1].manifest))


def find(*, caller: Caller, blueprint_id: str) -> Entry:
    """By a manifest's id, or by the id that a render or a search gave."""
    pk = parse_id(blueprint_id.removeprefix("bp_"))
    named = Q(blueprint=pk) | Q(blueprint__manifest__isnull=False)
    for entry in _entries(_within_reach(caller).filter(named)):
        if entry.id == blueprint_id.strip() or entry.version.blueprint_id == pk:
            entry.version.refresh_from_db(fields=["code", "contract_text"])
            return entry
    message = (
        f'ggui_render_blueprint: there is no blueprint "{blueprint_id}" with a component. '
        "Use an id from ggui_search_blueprints."
    )
    raise GguiError(Code.BLUEPRINT_NOT_FOUND, message)


def _within_reach(caller: Caller) -> QuerySet[BlueprintVersion]:
    serves = Q(blueprint__default_version=F("pk"))
    if caller.user:
        serves |= Q(owner=caller.user, blueprint__pinned=False)
    versions = BlueprintVersion.objects.filter(serves, blueprint__app=caller.app)
    unread = ("source", "code", "contract_text", "blueprint__contract_text", "blueprint__intent")
    return versions.select_related("blueprint").defer(*unread).order_by("-pk")


def _entries(versions: QuerySet[BlueprintVersion]) -> list[Entry]:
    """One for each blueprint. A user's own newest version goes ahead of the default."""
    entries: dict[object, Entry] = {}
    for version in sorted(versions, key=lambda version: not version.owner):
        entries.setdefault(version.blueprint_id, Entry(version))
    return list(entries.values())


def _words(text: str) -> list[str]:
    bare = "".join(sign for sign in normalize("NFKD", text.casefold()) if not combining(sign))
    return re.findall(r"[^\W_]+", bare)
