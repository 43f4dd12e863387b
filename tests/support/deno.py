"""Runs the project's Deno in a folder that has a deno.json of its own."""

import asyncio
import os
from asyncio.subprocess import PIPE, STDOUT

from deno import find_deno_bin


def start_deno(folder, *arguments, env=None):
    env = os.environ | {"NO_COLOR": "1"} | (env or {})
    return asyncio.create_subprocess_exec(
        find_deno_bin(), "--quiet", *arguments, cwd=folder, env=env, stdout=PIPE, stderr=STDOUT
    )


async def run_deno(folder, *arguments, env=None, status=0):
    process = await start_deno(folder, *arguments, env=env)
    output = (await process.communicate())[0].decode()
    assert process.returncode == status, output
    return output
