"""The blocking client has the members and the type hints of the async one."""

import subprocess
import sys
from pathlib import Path

import pytest

from ggui_sessions import client
from tests.client.participants import ROOT


@pytest.mark.parametrize("name", ["Client", "Card", "Action", "Gate", "Review"])
def test_every_public_member_has_a_blocking_form(name):
    public = {member for member in dir(getattr(client, name)) if not member.startswith("_")}
    assert public <= set(dir(getattr(client, f"Blocking{name}")))


@pytest.mark.slow
def test_a_type_checker_sees_the_real_signatures(tmp_path):
    program = Path(__file__).with_name("typed_agent.py")
    # Without the project's configuration, as in an agent's own repository.
    options = ["--config-file=", "--strict", "--follow-imports=silent", f"--cache-dir={tmp_path}"]
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", *options, program], cwd=ROOT, capture_output=True, text=True
    )
    assert checked.returncode == 0, checked.stdout + checked.stderr
