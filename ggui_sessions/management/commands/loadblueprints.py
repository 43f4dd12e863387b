"""`loadblueprints`: check the components in a developer's folders, and store those that changed."""

from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import transaction

from ggui_sessions.components import manifests, pipeline
from ggui_sessions.components.manifests import MANIFEST, Declared
from ggui_sessions.components.pipeline import Checked
from ggui_sessions.management.app_option import app_named
from ggui_sessions.management.migrating import migrate_if_empty
from ggui_sessions.models import App
from ggui_sessions.protocol.contracts import variant_key
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.services.blueprints import catalogue


class Command(BaseCommand):
    help = f"Load each {MANIFEST} under the folders, with its component. All load, or none does."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folders", nargs="+", type=Path, metavar="DIR")
        parser.add_argument(
            "--app",
            type=str.strip,
            metavar="NAME",
            help="by default the slug in DIR/ggui.json, or else the only app there is",
        )
        parser.add_argument("--check", action="store_true", help="only check; needs no database")

    def handle(self, *, folders: list[Path], app: str | None, check: bool, **_: Any) -> None:
        paths, slugs = self.find_manifests(folders)
        passed: list[tuple[Declared, Checked]] = []
        seen: dict[str, Path] = {}
        for path in paths:
            try:
                declared = manifests.read_declared(path)
                _refuse_duplicate(declared, path, seen)
                component = self.check_component(declared)
            except GguiError as error:
                self.stderr.write(f"{path}: error: {error.message}")
                continue
            if not component.errors:
                passed.append((declared, component))
        if failed := len(paths) - len(passed):
            raise CommandError(f"{failed} of {len(paths)} failed the checks. Nothing was loaded.")
        if check:
            for declared, _component in passed:
                self.stdout.write(f"{declared.manifest.id}: ok")
        else:
            self.store(passed, {app} if app else slugs)

    def find_manifests(self, folders: list[Path]) -> tuple[list[Path], set[str]]:
        """Return the manifests' paths, and the app names that the folders' `ggui.json` give."""
        paths: dict[Path, Path] = {}
        slugs = set()
        for folder in map(Path.expanduser, folders):
            folder = folder.parent if folder.name in (MANIFEST, manifests.PROJECT) else folder
            if not folder.is_dir():
                raise CommandError(f"{folder} is not a folder.")
            try:
                project = manifests.read_project(folder)
            except GguiError as error:
                raise CommandError(f"{folder / manifests.PROJECT}: {error.message}") from None
            if not (found := manifests.find_manifests(folder, project)):
                raise CommandError(f"There is no {MANIFEST} under {folder}.")
            paths |= {path.resolve(): path for path in found}
            slugs |= {project.app.slug} if project.app else set()
        return list(paths.values()), slugs

    def check_component(self, declared: Declared) -> Checked:
        contract = declared.contract
        component = pipeline.check(declared.source, contract, contract.example_props)
        for finding in component.findings:
            place = f"{declared.source_path}:{finding.line}:{finding.column}"
            severity = "error" if finding.severity == "error" else "warning"
            self.stderr.write(f"{place}: {severity}: {finding.message}")
        return component

    def store(self, passed: list[tuple[Declared, Checked]], names: set[str]) -> None:
        migrate_if_empty(self.stderr)
        lines = []
        with transaction.atomic():
            app = _app(names or set(App.objects.values_list("name", flat=True)))
            for declared, component in passed:
                version, new = catalogue.declare(app=app, declared=declared, component=component)
                outcome = f"version {version.number} of {app}" if new else "unchanged"
                lines.append(f"{declared.manifest.id}: {outcome}")
        self.stdout.write("\n".join(lines))


def _refuse_duplicate(declared: Declared, path: Path, seen: dict[str, Path]) -> None:
    variance = declared.manifest.variance
    key = f"{declared.contract.hash}/{variant_key(variance.wire() if variance else None)}"
    if (other := seen.setdefault(declared.manifest.id, path)) != path:
        raise GguiError(Code.INVALID_ARGUMENTS, f"{other} has the same id.")
    if (other := seen.setdefault(key, path)) != path:
        message = f"{other} has the same contract. Give one of them a `variance`."
        raise GguiError(Code.INVALID_ARGUMENTS, message)


def _app(names: set[str]) -> App:
    if len(names) != 1:
        choice = f": {', '.join(sorted(names))}" if names else ", which is created if it is new"
        raise CommandError(f"Name the app with --app{choice}.")
    return app_named(*names)
