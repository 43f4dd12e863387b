"""What a card costs to load."""

import gzip
from pathlib import Path

from django.contrib.staticfiles import finders


def test_the_runtime_with_the_built_in_card_is_under_100_kb_gzipped():
    paths = [finders.find(f"ggui_sessions/built/runtime.{kind}") for kind in ("js", "css")]

    assert sum(len(gzip.compress(Path(path).read_bytes())) for path in paths) < 100_000


def test_the_first_paints_scripts_are_in_the_form_that_v8_parses_once():
    for name in ("page.js", "runtime.js", "component.js"):
        script = Path(finders.find(f"ggui_sessions/built/{name}")).read_text("utf-8")

        assert script.startswith("(function(){")
