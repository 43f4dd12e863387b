"""Forms, actions, gates and components in Firefox and in WebKit, driven through WebDriver."""

import asyncio
import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.components.samples import NOTE, PROPS, THROWING
from tests.e2e.card.schemas import NUMBER, TEXT, TICKETS, WHOLE, record, tickets
from tests.support.pointer import STOP_CLOCK, STOPPED
from tests.support.programs import missing
from tests.support.waiting import TIMEOUT_SECONDS

LONG_ID = 1234567890123456789
CONTRACT = {
    "propsSpec": {"properties": {"title": {"schema": TEXT}, "tickets": {"schema": TICKETS}}},
    "actionSpec": {
        "close": {"label": "Close", "schema": record("id", id=WHOLE)},
        "order": {"label": "Order", "schema": record("item", item=TEXT, weight=NUMBER)},
    },
}


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or missing(names[0])


@pytest.fixture
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@pytest.fixture
def webkit():
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    path = program("WebKitWebDriver")
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1600x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(path, env=env)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


class Person:
    """Each step is tried until it works. Steps block, so they run in a thread."""

    def __init__(self, driver):
        self.driver = driver

    async def do(self, step):
        wait = WebDriverWait(
            self.driver, TIMEOUT_SECONDS, 0.1, ignored_exceptions=[WebDriverException]
        )
        return await asyncio.to_thread(wait.until, lambda _: step() is not False)

    def find(self, xpath):
        return self.driver.find_element(By.XPATH, xpath)

    def button(self, name):
        return self.find(f"//button[@aria-label='{name}' or normalize-space()='{name}']")

    async def look_at_page(self):
        await self.do(self.driver.switch_to.default_content)

    async def look_at_card(self):
        await self.look_at_page()
        await self.do(lambda: self.driver.switch_to.frame(self.find("//iframe")))

    async def sees(self, text):
        await self.do(lambda: text in self.find("/html").text)

    async def click(self, name):
        await self.do(lambda: self.button(name).click())

    async def point_at(self, name):
        hand = webdriver.ActionChains(self.driver)
        await self.do(lambda: hand.move_to_element(self.button(name)).perform())

    async def type(self, label, text):
        field = f"//*[@id=//label[starts-with(normalize-space(), '{label}')]/@for]"
        await self.do(lambda: self.find(field).click())
        await self.do(lambda: self.find(field).send_keys(text))


@pytest.mark.databases("sqlite")
@pytest.mark.parametrize("browser", ["firefox", "webkit"])
@pytest.mark.slow
async def test_a_form_a_row_action_and_a_gate(agent, request, browser):
    person = Person(driver := request.getfixturevalue(browser))
    rows = [ticket | {"id": LONG_ID + ticket["id"]} for ticket in tickets(range(3))]
    card = await agent.render(CONTRACT, {"title": "Desk", "tickets": rows})
    await person.do(lambda: driver.set_window_size(1000, 1500))
    await person.do(lambda: driver.get(card.url))

    async def sent():
        return [(e["intent"], e["actionData"]) for e in await agent.consume(card, timeout=20)]

    await person.look_at_card()
    await person.type("Item", "Crème fraîche")
    await person.type("Weight", "0.25")
    await person.click("Order")
    assert await sent() == [("order", {"item": "Crème fraîche", "weight": 0.25})]
    await person.sees("Picked up by the agent")

    await person.click("Close: Ticket 1.")
    assert await sent() == [("close", {"id": LONG_ID + 1})]

    # The pointer rests on that row, and the next one comes under it.
    await person.point_at("Close: Ticket 1.")
    driver.execute_script(f"({STOP_CLOCK})()")
    await agent.amend(card, title="One closed", tickets=rows[::2])
    await person.sees("One closed")
    await person.do(lambda: webdriver.ActionChains(driver).click().perform())
    await person.sees(STOPPED)
    assert await agent.consume(card, timeout=0) == []

    await person.look_at_page()
    gate = await agent.ask(card)
    await person.click("Approve")
    assert (await agent.answer_to(gate))["action"] == "approve"
    await person.sees("Approved by you")


@pytest.mark.databases("sqlite")
@pytest.mark.parametrize("browser", ["firefox", "webkit"])
@pytest.mark.slow
async def test_a_components_form_submits_and_its_throw_is_shown(agent, request, browser):
    person = Person(driver := request.getfixturevalue(browser))
    source = (
        THROWING.replace("{on.change}", "{setText}")
        .replace("<Card>", "<form onSubmit={() => save({ text })}>")
        .replace("</Card>", "<Button onClick={() => on.change(null)}>Break</Button></form>")
    )
    card = await agent.render(NOTE, PROPS, component=source)
    await person.do(lambda: driver.get(card.url))
    await person.look_at_card()

    await person.type("Draft", f"Ada{Keys.ENTER}")
    assert [event["actionData"] for event in await agent.consume(card)] == [{"text": "Ada"}]
    await person.click("Break")
    await person.sees("TypeError")
    await person.click("Later")
    await person.sees("Too late")
