"""The build hook of `ggui-sessions-client`, whose files lie partly outside this folder."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PATTERNS = ("__init__.py", "py.typed", "client/**/*.py", "protocol/**/*.py", "protocol/**/*.json")


class ClientFilesHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        if (root / "ggui_sessions").exists():
            return  # This is an unpacked sdist, which already has the files in their places.
        for pattern in PATTERNS:
            for file in root.parent.glob(pattern):
                if file != root / "hatch_build.py":
                    target = f"ggui_sessions/{file.relative_to(root.parent).as_posix()}"
                    build_data["force_include"][str(file)] = target
