"""Bundle the renderer with Deno: a hatch build hook, and a script for use while developing."""

import gzip
import json
import os
import runpy
import subprocess
import tempfile
from importlib import metadata
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

RENDERER = Path(__file__).resolve().parent
BUILT = RENDERER.parent / "static" / "ggui_sessions" / "built"
CHECKER = RENDERER.parent / "components" / "built" / "checker.js"  # It runs on the server.
# Each gives NAME.js and, from the stylesheets that it imports, NAME.css.
ENTRIES = {
    name: f"{name}/main.ts" for name in ("runtime", "component", "page", "host", "gates", "admin")
}
ENTRIES |= {"inbox": "inbox/main.ts", "conversation": "conversation/main.ts"}
ENTRIES["theme-editor"] = "admin/theme-editor.ts"
ENTRIES |= {"embed": "embed/element.ts", "embedded": "embed/inside.ts"}
# A view's script gets these from the card that loads it: see views/lazy/scripts.ts.
FROM_THE_CARD = ("react", "react/jsx-runtime", "@ggui-ai/design")


def build() -> None:
    BUILT.mkdir(parents=True, exist_ok=True)
    # Beside the target, so that a running server only ever sees whole files.
    with tempfile.TemporaryDirectory(dir=BUILT, prefix=".") as scratch:
        for name, entry in ENTRIES.items():
            bundle(entry, Path(scratch) / f"{name}.js")
        for view in sorted(RENDERER.glob("views/*/main.ts*")):
            bundle_view(view, Path(scratch) / f"view-{view.parent.name}.js")
        write_languages(Path(scratch))
        for output in sorted(Path(scratch).iterdir()):
            compressed = output.with_name(f"{output.name}.gz")
            compressed.write_bytes(gzip.compress(output.read_bytes(), mtime=0))
            compressed.replace(BUILT / compressed.name)
            output.replace(BUILT / output.name)
        bundle("checker/main.ts", checker := Path(scratch) / CHECKER.name)
        CHECKER.parent.mkdir(exist_ok=True)
        checker.replace(CHECKER)


def bundle_view(entry: Path, output: Path) -> None:
    """Write one script that holds the view's styles too, so that a chat host can relay it."""
    # Leaflet's stylesheet names pictures for controls that no view uses.
    external = [f"--external={name}" for name in (*FROM_THE_CARD, "*.png")]
    bundle(str(entry), output, "--format=cjs", *external)
    stylesheet = output.with_suffix(".css")
    stylesheet.touch()  # A script may have no styles.
    name, styles = json.dumps(entry.parent.name), json.dumps(stylesheet.read_text("utf-8"))
    module = f"(module, require) => {{{output.read_text('utf-8')}\n}}"
    output.write_text(f"gguiDefineView({name}, {styles}, {module});\n", "utf-8")
    stylesheet.unlink()


def write_languages(folder: Path) -> None:
    """A chat host's frame loads a language in the same ways as it loads a view."""
    # By its path, as the package is not installed yet.
    compiler = runpy.run_path(str(RENDERER.parent / "locale" / "compile.py"))
    for tag, catalogue in compiler["compile_catalogues"]().items():
        script = f'gguiDefineView("language-{tag}", "", (module) => module.exports = {catalogue});'
        (folder / f"view-language-{tag}.js").write_text(script, "utf-8")


def bundle(entry: str, output: Path, form: str = "--format=iife", *more: str) -> None:
    # By its record, as the package's own finder does not look in pip's build environment.
    deno = next(file for file in metadata.files("deno") or () if file.match("bin/deno"))
    # Classic scripts load in a sandboxed frame without CORS, and can be inlined in a shell.
    options = ["--quiet", "--minify", "--platform=browser", form, *more]
    subprocess.run(
        [deno.locate(), "bundle", *options, "--output", output, entry],
        cwd=RENDERER,
        env={**os.environ, "DENO_NO_UPDATE_CHECK": "1"},
        check=True,
    )
    # V8 reads an arrow function twice: to skip it, and then to run it. It reads this form once.
    script = output.read_text("utf-8")
    if script.startswith("(()=>{"):
        output.write_text("(function(){" + script.removeprefix("(()=>{"), "utf-8")


class RendererHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        build()


if __name__ == "__main__":
    build()
