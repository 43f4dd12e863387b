"""The tutorial and the README's approval, with the files and the output that their pages show."""

import re

import pytest
from playwright.async_api import expect

from tests.client.participants import ROOT, next_line, program, python
from tests.support.card_page import button, card_of
from tests.support.server import free_port

EXAMPLES = ROOT / "docs" / "examples"
TUTORIAL = (ROOT / "docs" / "tutorial.md").read_text()


def column(page, name):
    return card_of(page).get_by_role("group", name=name)


async def drag(page, title, to):
    await card_of(page).get_by_text(title, exact=True).hover()
    await page.mouse.down()
    box = await column(page, to).bounding_box()
    await page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=12)
    await page.mouse.up()


async def output_until(process, start):
    lines = [await next_line(process)]
    while not lines[-1].startswith(start):
        assert not process.stdout.at_eof(), lines
        lines.append(await next_line(process))
    return lines


@pytest.mark.slow
async def test_the_tutorial_goes_as_it_says(start_server, page):
    promised = iter(re.findall(r"```text\n(.*?)\n```", TUTORIAL, re.DOTALL))
    [settings] = re.findall(r"^(EMAIL_URL=.*) ggui-sessions serve$", TUTORIAL, re.MULTILINE)
    port = str(free_port())
    env = dict(pair.split("=") for pair in settings.replace("1025", port).split())
    server, colleague = await start_server(env=env), await page.context.new_page()
    agent = await server.agent("releases")

    def run(name):
        return program(agent, "-u", EXAMPLES / "tutorial" / name)

    async def answer(mail, choice):
        await colleague.goto(mail[-1])
        await button(colleague, choice).click()
        await expect(button(colleague, choice)).to_be_hidden()

    async with run("moving_agent.py") as moving:
        await page.goto(await next_line(moving))
        await drag(page, "Faster search", "Doing")
        assert await next_line(moving) == next(promised)
        await drag(page, "Dark mode", "Doing")
        await next_line(moving)

    async with python("-u", EXAMPLES / "tutorial" / "show_mail.py", port) as mailbox:
        await next_line(mailbox)
        async with run("asking_agent.py") as asking:
            await drag(page, "Faster search", "Released")
            mail = await output_until(mailbox, "http")
            assert next(promised) in "\n".join(mail)
            await expect(page.get_by_text("Release Faster search?").first).to_be_visible()
            await expect(button(page, "Approve")).to_be_hidden()
            await answer(mail, "Approve")
            assert (await output_until(asking, "Faster search"))[-1] == next(promised)

            await drag(page, "Dark mode", "Released")
            await answer(await output_until(mailbox, "http"), "Deny")
            await expect(card_of(page).get_by_text("Your colleague said no.")).to_be_visible()
            await expect(column(page, "Doing")).to_contain_text("Dark mode")

            await drag(page, "Export to CSV", "Released")
            mail = await output_until(mailbox, "http")
        await server.restart()
        await answer(mail, "Approve")
        async with run("asking_agent.py") as asking:
            link, *said = await output_until(asking, "Export to CSV")
            assert "\n".join(said) == next(promised)

    await page.goto(link)
    await expect(column(page, "Released")).to_contain_text("Faster search")
    await expect(column(page, "Released")).to_contain_text("Export to CSV")
    await expect(page.get_by_text("Release Export to CSV?")).to_have_count(1)


async def test_the_approval_in_the_readme_runs_once_it_is_approved(agent, page):
    async with program(agent, "-u", EXAMPLES / "refund.py") as refunding:
        await page.goto(await next_line(refunding))
        await button(page, "Approve").click()

        assert await next_line(refunding) == "Refunded 120.00 for order 7."
