"""Each catalogue has every message of the source. `make messages` brings them up to date."""

import re

import pytest
from babel.messages.pofile import read_po

from ggui_sessions.locale.compile import IN_THE_BROWSER, ON_THE_SERVER
from ggui_sessions.locale.refresh import LOCALE, messages_in_source


@pytest.fixture(scope="module")
def source():
    return uses_in(messages_in_source())


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def uses_in(catalogue):
    """What the build reads from a message's locations. Moving a file within a part is no change."""
    return {
        forms(message.id)[0]: {
            (path.startswith(ON_THE_SERVER), path.startswith(IN_THE_BROWSER))
            for path, _ in message.locations
        }
        for message in catalogue
        if message.id
    }


def placeholders(text):
    return set(re.findall(r"\{[^}]*\}?|\}|<[^>]*>", text))


@pytest.mark.parametrize("path", sorted(LOCALE.glob("*.po")), ids=lambda path: path.stem)
def test_every_message_is_translated_with_its_placeholders_and_markup(path, source):
    with path.open("rb") as file:
        catalogue = read_po(file)

    assert uses_in(catalogue) == source, "Run `make messages`."
    for message in filter(lambda message: message.id, catalogue):
        wanted = placeholders(forms(message.id)[-1])
        # A form for one number, such as Arabic's for two, may spell that number out.
        optional = {"{count}"} if message.pluralizable else set()
        assert not message.fuzzy, message.id
        for text in forms(message.string):
            assert text, message.id
            assert wanted - optional <= placeholders(text) <= wanted, message.id
        assert placeholders(forms(message.string)[-1]) == wanted, message.id
