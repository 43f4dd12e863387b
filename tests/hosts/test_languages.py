"""A card in a chat has its render's language, or else its host's."""

from playwright.async_api import expect

from tests.support.card_page import DESK


async def test_the_renders_locale_comes_with_the_result_and_wins(chat, agent):
    card, result = await chat.render(DESK, {"title": "Erste"}, locale="de")
    await agent.ask(card, title="Zahlen?")
    frame = await chat.mount(result, context={"locale": "fr-FR"})

    await expect(frame.button("Genehmigen")).to_be_visible()
    await expect(frame.shown.locator("html")).to_have_attribute("lang", "de")


async def test_the_hosts_language_is_loaded_before_the_card_is_drawn(chat):
    _, frame = await chat.show(DESK, context={"locale": "ar-EG"})

    await expect(frame.text("يمكن للوكيل رؤية هذه القيم قبل أن ترسل أي شيء.")).to_be_visible()
    await expect(frame.shown.locator("html")).to_have_attribute("dir", "rtl")
