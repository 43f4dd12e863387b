"""Finds English on a page. The pseudo-language has an accent on every letter of ours."""

import re

PSEUDO = "en-XA"
# `Intl` writes the dates, in English for the pseudo-language. Units are the same everywhere.
NOT_OURS = re.compile(
    r"\b((Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec"
    r"|Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*|\d*[AP]M|[kMG]B)\b"
)
TEXTS = """() => [...document.querySelectorAll("title, body *:not(script, style, noscript)")]
    .filter((element) => !element.closest(".ggui-avatar")) // Initials are no words.
    .flatMap((element) => [
        ...[...element.childNodes].filter((node) => node.nodeType === 3).map((node) => node.data),
        ...["alt", "aria-label", "aria-description", "aria-roledescription", "placeholder", "title"]
            .map((name) => element.getAttribute(name) ?? ""),
    ])"""


def words_of(*texts):
    """A plural counts as its singular, which names each item of a list."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", " ".join(texts))
    return {word.removesuffix("s") for word in re.findall("[a-z]{2,}", spaced.lower())}


async def texts_in(frames):
    """Hidden texts and accessible names too."""
    return {text.strip() for frame in frames for text in await frame.evaluate(TEXTS)} - {""}


async def english_in(page):
    texts = (NOT_OURS.sub("", text) for text in await texts_in(page.frames))
    return sorted(text for text in texts if words_of(text))
