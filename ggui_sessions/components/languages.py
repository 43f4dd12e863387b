"""The languages that the build compiled from `locale/`, and the choice of one for a person."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from ggui_sessions.protocol.contracts.findings import Finding, warning
from ggui_sessions.protocol.documents import Json, load_json

BUILT = Path(__file__).parent / "built" / "languages"
ENGLISH = "en"
PSEUDO = "en-XA"
# What follows the region is dropped, so that `Intl` takes every locale that matches.
_LOCALE = re.compile(r"([a-z]{2,3})(?:-([a-z]{4}))?(?:-([a-z]{2}|[0-9]{3}))?(?:[-.@].*)?", re.ASCII)


@dataclass(frozen=True)
class Language:
    tag: str = ENGLISH
    locale: str | None = None  # For numbers and dates, if they are not left to the browser.

    @property
    def direction(self) -> str:
        return str(_browser_catalogue(self.tag)["dir"])

    def for_browser(self) -> Json:
        """A `Language` of renderer/language/mod.ts."""
        return _browser_catalogue(self.tag) | ({"locale": self.locale} if self.locale else {})

    def gettext(self, message: str) -> str:
        return _catalogue(self.tag).gettext(message)

    def ngettext(self, one: str, other: str, count: int) -> str:
        return _catalogue(self.tag).ngettext(one, other, count)


@cache
def tags() -> tuple[str, ...]:
    return (ENGLISH, *sorted(path.stem for path in BUILT.glob("*.mo")))


def named(asked: str) -> Language:
    """The language of a locale such as "de-AT", or else English."""
    locale = _well_formed(asked)
    return Language(_tag_for(locale) or ENGLISH, locale)


def first_known(preferred: Iterable[str]) -> Language:
    known = (tag for asked in preferred if (tag := _tag_for(_well_formed(asked))))
    return Language(next(known, ENGLISH))


def warnings_about(asked: str) -> list[Finding]:
    language = named(asked)
    if not asked or _tag_for(language.locale):
        return []
    formats = f', with numbers and dates as in "{language.locale}"' if language.locale else ""
    message = (
        f'There is no translation for "{asked[:64]}", so the card\'s own words are in '
        f'"{language.tag}"{formats}. Languages: {", ".join(t for t in tags() if t != PSEUDO)}.'
    )
    return [warning("LOCALE_UNKNOWN", ("locale",), message)]


def _well_formed(asked: str) -> str | None:
    if not (found := _LOCALE.fullmatch(asked.strip().lower().replace("_", "-"))):
        return None
    language, script, region = found.groups("")
    return "-".join(filter(None, [language, script.title(), region.upper()]))


def _tag_for(locale: str | None) -> str | None:
    parts = locale.split("-") if locale else []
    shorter = ("-".join(parts[:length]) for length in range(len(parts), 0, -1))
    return next((tag for tag in shorter if tag in tags()), None)


@cache
def _catalogue(tag: str) -> NullTranslations:
    if tag == ENGLISH:
        return NullTranslations()
    with (BUILT / f"{tag}.mo").open("rb") as compiled:
        return GNUTranslations(compiled)


@cache
def _browser_catalogue(tag: str) -> Json:
    if tag == ENGLISH:
        return {"tag": ENGLISH, "dir": "ltr", "messages": {}, "fromServer": []}
    catalogue: Json = load_json((BUILT / f"{tag}.json").read_text("utf-8"))
    return catalogue
