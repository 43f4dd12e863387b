"""The manual's examples, each in processes of its own, with a scripted model."""

import ast
import asyncio
import re
import tomllib
from pathlib import Path

import pytest

from tests.client.participants import ROOT, next_line, python
from tests.integrations.scripted import EXAMPLES
from tests.support.reviews import decide, send_decisions
from tests.support.waiting import until

MANUAL = (EXAMPLES.parents[1] / "reference" / "integrations.md").read_text()
RIGHT_CALLS = [
    "Refunded 40.00 for order 7.",
    "Sent ada@example.com the email 'Your refund': We are sorry.",
]
CHOICES = {
    "send_email": ("Approve", {}),
    "refund": ("Edit", {"edits": {"amount": "40"}}),
    "run_sql": ("Reject", {"message": "We need our users."}),
}


def example(folder, *arguments):
    return python("-u", Path(__file__).with_name("scripted.py"), *arguments, cwd=folder)


async def output_of(folder, *arguments):
    async with example(folder, *arguments) as process:
        output, _ = await asyncio.wait_for(process.communicate(), 120)
    assert process.returncode == 0
    return output.decode().splitlines()


def calls_run(lines):
    return sorted(line for line in lines if line.startswith(("Refunded", "Sent", "Ran")))


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "with_langchain run-1 batched",
        "with_langchain run-1 per_call",
        "with_pydantic_ai run-1",
        "with_openai_agents run-1",
        "with_claude_agent_sdk run-1",
        "with_no_framework run-1",
    ],
)
async def test_a_new_process_runs_exactly_what_was_approved_once(command, tmp_path, page, person):
    program = (tmp_path, *command.split())
    if "claude" in command:  # Its callback waits, so its process is killed.
        async with example(*program) as process:
            printed = [await next_line(process) for _ in CHOICES]
    else:
        printed = await output_of(*program)
    links = [line for line in printed if line.startswith("http")]
    assert calls_run(printed) == []
    assert sorted(call.name for gate in person.gates() for call in gate.calls) == sorted(CHOICES)

    for link in links:
        [gate] = [gate for gate in person.gates() if gate.card_id in link]
        await page.goto(link)
        names = [call.name for call in gate.calls]
        for name in names:
            choice, details = CHOICES[name]
            await decide(page, name, choice, **details)
        if names != ["send_email"]:  # A lone approval is sent at once.
            await send_decisions(page)
        await until(lambda id=gate.id: id not in [gate.id for gate in person.gates()])

    resumed = await output_of(*program)
    assert calls_run(resumed) == RIGHT_CALLS
    assert "We need our users." in "".join(resumed)
    assert calls_run(await output_of(*program)) == []
    assert person.gates() == []


@pytest.mark.slow
async def test_one_worker_resumes_many_runs_that_another_started(tmp_path, person):
    runs = [f"run-{number}" for number in range(8)]
    async with example(tmp_path, "worker", *runs) as starter:
        assert all([(await next_line(starter)).startswith("http") for _ in runs])
    for number, gate in enumerate(person.gates()):
        refund, *others = sorted(gate.calls, key=lambda call: call.name)
        gate.decide(refund.edit(amount=number), *(call.reject() for call in others))

    async with example(tmp_path, "worker") as worker:
        printed = [await next_line(worker) for _ in runs * 2]

    assert calls_run(printed) == [f"Refunded {number}.00 for order 7." for number in range(8)]
    assert sorted(line for line in printed if "done" in line) == [f"{r} is done." for r in runs]


@pytest.mark.parametrize("file", sorted(EXAMPLES.glob("with_*.py")), ids=lambda file: file.stem)
def test_an_example_needs_at_most_five_lines_of_ours_and_they_stand_in_the_manual(file):
    source = file.read_text()
    imports = [n for n in ast.parse(source).body if "ggui_sessions" in getattr(n, "module", "")]
    names = "|".join(alias.name for node in imports for alias in node.names)
    ours = [line.strip() for line in source.splitlines() if re.search(rf"\b({names})\b", line)]

    assert 2 <= len(ours) <= 5
    assert [line for line in ours if line not in MANUAL] == []


def test_both_distributions_have_the_extras_that_the_manual_names():
    server, client = (
        tomllib.loads((ROOT / folder / "pyproject.toml").read_text())["project"][
            "optional-dependencies"
        ]
        for folder in (".", "ggui_sessions/client")
    )
    assert client.items() <= server.items()
    guide = (ROOT / "docs/guides/approve-tool-calls.md").read_text()
    assert sorted(re.findall(r"ggui-sessions\[([\w-]+)\]", guide)) == sorted(client)
