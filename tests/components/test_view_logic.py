"""What the views work out without a browser: moved times, patches, and the map's settings."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from deno import find_deno_bin
from django.core.exceptions import ImproperlyConfigured

from ggui_sessions.conf import load_settings
from ggui_sessions.mcp import shell

RENDERER = Path(__file__).parents[2] / "ggui_sessions" / "renderer"


def run(module, function, cases):
    """Call a JavaScript function on each case, on Berlin's clock. `m` is the module."""
    code = (
        f"import * as m from './views/{module}';"
        f"console.log(JSON.stringify({json.dumps(cases)}.map({function})))"
    )
    command = [find_deno_bin(), "eval", "--quiet", code]
    env = os.environ | {"TZ": "Europe/Berlin"}
    return json.loads(subprocess.check_output(command, cwd=RENDERER, env=env))


def test_a_moved_event_keeps_its_length_and_the_form_of_its_times():
    # Each moves to 29 March 2031, 23:00 in Berlin. Summer time begins three hours later.
    cases = {
        ("2031-01-05", "2031-01-07"): ["2031-03-29", "2031-03-31"],
        ("2031-01-05 09:00", "2031-01-05 17:00"): ["2031-03-29 23:00", "2031-03-30 07:00"],
        ("2031-01-05T09:00:00Z", "2031-01-05T17:00:00.000000Z"): [
            "2031-03-29T22:00:00Z",
            "2031-03-30T06:00:00.000000Z",
        ],
        ("2031-01-05T09:00-0330", None): ["2031-03-29T18:30-0330"],
        ("2031-01-05T09:00:00+05:45", "later"): ["2031-03-30T03:45:00+05:45"],
        (1900000000, "1900003600000"): [1932588000, "1932591600000"],
        ("2031-02-30", None): None,
        (42, None): None,
    }
    move = """([a, b]) => {
        const props = { rows: [{ a, b }], start: "a", end: "b" };
        const [event] = m.eventsOf(props).events;
        const start = new Date(2031, 2, 29, event?.allDay ? 0 : 23);
        return event && Object.values(m.changesFor(props, event, start));
    }"""

    assert run("calendar/events.ts", move, list(cases)) == list(cases.values())


def test_a_patch_is_read_with_wrong_counts_or_no_headers_and_loses_no_line():
    cases = {
        "-a\n+b": [[None, "removed 1 a", "added 1 b"]],
        "@@ -5,1 +9,1 @@\r\n x\r\n\r\n+y\r\n": [
            [None, "note @@ -5,1 +9,1 @@", "same 9 x", "same 10 ", "added 11 y"]
        ],
        "--- a/q.sql\n+++ b/q.sql\n@@ -1 +1 @@\n--- old\n+++ new\n\\ No newline": [
            [
                "q.sql",
                "note @@ -1 +1 @@",
                "removed 1 -- old",
                "added 1 ++ new",
                "note \\ No newline",
            ]
        ],
        "--- a\n+++ a\n@@ -1,9 +1,9 @@\n+x\n--- b\n+++ b\n@@ @@\n-y": [
            ["a", "note @@ -1,9 +1,9 @@", "added 1 x"],
            ["b", "note @@ @@", "removed 1 y"],
        ],
        "Fix it\ndiff --git a/x y b/z\nrename from x y\nrename to z\n"
        "diff --git a/p.png b/p.png\nindex 1..2\nBinary files differ": [
            ["z", "note Fix it"],
            ["p.png", "note Binary files differ"],
        ],
        "Nothing changed.": [],
    }
    read = """(patch) => m.parsePatch(patch).map(({ path, lines }) => [path, ...lines.map((line) =>
        [line.kind, line.after ?? line.before, line.text].filter((x) => x !== undefined).join(" ")
    )])"""

    assert run("diff/patch.ts", read, list(cases)) == list(cases.values())


def test_a_chat_host_is_asked_for_the_origins_of_scripts_and_tiles(settings):
    settings.GGUI = {"MAP_TILES": "https://{s}.tiles.example/{z}/{x}/{y}{r}.png"}
    settings.STATIC_URL = "https://cdn.example/static/"

    origins = shell.policy("https://cards.example")["csp"]["resourceDomains"]

    assert origins == ["https://cards.example", "https://cdn.example", "https://*.tiles.example"]
    assert "https://cdn.example/static/ggui_sessions/built/view-map.js" in shell.document()


@pytest.mark.parametrize(
    "template",
    ["tiles/{z}/{x}/{y}", "https://t.example/{z}/{x}", "https://t.example/{z}/{x}/{y}?k={key}"],
)
def test_a_wrong_tile_template_is_refused(settings, template):
    settings.GGUI = {"MAP_TILES": template}

    with pytest.raises(ImproperlyConfigured, match="MAP_TILES"):
        load_settings()
