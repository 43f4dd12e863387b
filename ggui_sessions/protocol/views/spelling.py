"""Writes a key as a label, with each abbreviation spelt as a person of the trade would spell it.

Clients know only `plain_words`. A label that differs from that is sent in the view.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from .unit_names import DIVISORS, SYMBOLS
from .words import BEFORE_A_NUMBER, LONGEST_NAME, WORD_BREAK, is_identifier, is_one_of, with_acronym

Spellings = Mapping[str, str]

_MIXED_CASE = (
    "pH CO₂ O₂ NO₂ SO₂ H₂O H₂S CH₄ NH₃ SpO₂ FiO₂ EtCO₂ VO₂ CO₂e NOx HbA1c Hb eGFR PM2.5 IPv4 "
    "IPv6 iOS mRNA qPCR Ze Zs PhD SaaS IoT QoS YoY OK"
)
# Nothing in the letters of these shows that they are abbreviations.
_CAPITALS = (
    "abv acos adr aed ahi alp anr aos aov apr apy aqi arpu asa asn ast atc aum awb bom bol cac "
    "cagr capa los pid ppi rfi rfq rfid sar "
    "cas cif cogs coa cod coi coshh cpa cve cwe dea dpi ean ebit ebitda ecg ecu eeg ein emi eod "
    "eori epc eps erp esg esr etd ev faa fob fte hiv hoa ibu icao iata icd icu ifr imei inr ipa "
    "ipo irr isin iso isp kyc loa loi mic moq mot mri nda ndvi noi oee oem orp osha otif otp pto "
    "rir rma roas roe rpe rpo rto seo sia sic sli slo soc soh sop ssid tco uom usb usd utc utm "
    "imo uv voc wip eur aud cad rol ukc"
)
_BROKEN = {
    **SYMBOLS,
    **{
        word.lower().translate(str.maketrans("₂₃₄", "234", ".")): word
        for word in _MIXED_CASE.split()
    },
}
_KNOWN = _BROKEN | {word: word.upper() for word in _CAPITALS.split()}
# These have the look of abbreviations, and are words or shortened words.
_SMALL_WORDS = (
    "a[dhmnstx]|b[ey]|do|e[gx]|go|h[ei]|i[efnst]|lo|m[ey]|no|o[fhnprxz]|re|so|to|u[ps]|we|vs"
    "|a[lu]|d[aeiu]|e[lnst]|i[lm]|l[aeu]|nr|u[mn]|zu|[is]i|[dnst]e|[mn]a|ja"
    "|mrs?|ms|dr|st|rd|nth|sq|hrs|wks?|mths?|pts?|pcs|pct|std|mgr|mgmt|msgs?|pkgs?|src|dst|ctx"
    "|cnt|txt|tmp|cmd|cfg|ctrl|str|pwd|lng|lvl|sph|qty|ft|lbs?|[ckm]m|[km]g|ml|km|kts?|mph|kph"
    "|ha|ppm|ppb|rpm|mcg|cu|yrs?"
)
_SHORT_NOUNS = (
    f"{BEFORE_A_NUMBER}|day|top|age|bay|bed|bin|box|car|leg|lap|lot|max|min|row|run|set|rep|pen"
)
# A text that shouts one of these does not make it an abbreviation.
_SHOUTED = (
    "not|and|all|any|the|for|off|new|now|due|low|high|yes|out|only|must|never|stop|note|open|late"
    "|done|paid|hold|free|full|live|pass|fail|error|warn|info|alert|draft|void|sold|left|right|red"
    "|amber|green|from|with|set|end|last|next|total|order|group|limit|count|where|table|index|key"
)
_NO_VOWEL = "[b-df-hj-np-tv-xz]{2,5}"
_STARTS_AS_A_WORD = (
    "([^aeiouy]?|[bcfgkps]l|[bcdfgkptw]r|[cgkprstwz]h|[gks]n|[dkstz]w|s[cfkmpqtv]|p[fs]|ts"
    "|s[cpt]r|spl|sch|[cst]hr)[aeiouy].*"
)
_ENDS_AS_NO_WORD = "[aeiou][b-df-hj-np-tv-xz]{2}[bfgkmpv]"
_TOKEN = re.compile(r"(?<![\w/.@#-])[A-Za-z][A-Za-z\d]{1,7}(-\d+)?(?![\w@]|[./-]\w)", re.ASCII)


def spellings_in(texts: Iterable[str]) -> dict[str, str]:
    """How these texts spell their abbreviations, by the word that a key would have for each."""
    found: dict[str, str] = {}
    plain = set()
    for text in texts:
        is_shouted = text.isupper() or " " not in text
        for match in _TOKEN.finditer(text):
            token = match[0]
            word = token.lower().replace("-", "")
            if token.islower() or (token.istitle() and len(token) > 2 and token.isalpha()):
                plain.add(word)
            elif not is_shouted and _is_abbreviation(token):
                found.setdefault(word, token)
    return {word: token for word, token in found.items() if word not in plain}


def _is_abbreviation(token: str) -> bool:
    if is_one_of(f"{_SHOUTED}|{_SMALL_WORDS}", token.lower()):
        return False
    # A token such as `dueDate` is a key that the text quotes.
    return len(token) <= 6 and not re.search("[a-z][A-Z][a-z]", token)


def label_of(key: str, spellings: Spellings | None = None, *, words: int | None = None) -> str:
    """`words` is how many of the key's words to write, if a unit is left out."""
    parts = [part for part in WORD_BREAK.split(key[:LONGEST_NAME]) if part][:words]
    if not parts or (words is None and is_one_of("[A-Z]{2,5}|[a-z][A-Z]", key[:6])):
        return key
    if not is_identifier(key):
        return " ".join(key.split()[:words])
    # Before a unit, this is dissolved oxygen.
    if words and parts == ["do"]:
        return "DO"
    # A capital would turn millilitres into megalitres.
    if parts in (["ml"], ["mg"], ["mm"]):
        return str(parts[0])
    has_own_capitals = not key.isupper()
    written: list[str] = []
    while parts:
        # The break in `spO2` or `eGFR` is no break between words, but that in `storeAtC` is.
        pair = "".join(parts[:2]).lower()
        is_one_word = len(parts) > 1 and len(parts[0]) <= 3 and pair in _BROKEN
        part, parts = (pair, parts[2:]) if is_one_word else (parts[0], parts[1:])
        word = part.lower()
        is_symbol = len(part) > 1 or (bool(written) and word not in "ai") or not parts
        is_kept = has_own_capitals and is_symbol and is_one_of("[A-Z]|[A-Z]{2,}s?", part)
        is_divisor = written[-1:] == ["per"] and is_one_of(r"[cm]?m[23]|ul", word)
        spelt = DIVISORS[word] if is_divisor and word in DIVISORS else (spellings or {}).get(word)
        written.append(spelt or (part if is_kept else _spelt(word)))
    first, *rest = " ".join(written).split(" ")
    return " ".join([first[:1].upper() + first[1:] if first.islower() else first, *rest])


@lru_cache(maxsize=4096)
def _spelt(word: str) -> str:
    if known := _KNOWN.get(word):
        return known
    # A `pos` is a position far more often than it is several purchase orders.
    if word == "pos":
        return word
    if (acronym := with_acronym(word)) != word or not word.isascii():
        return acronym
    if numbered := re.fullmatch(r"([a-z]+)(\d\w*)", word):
        stem, number = numbered.groups()
        is_word = is_one_of(_SHORT_NOUNS, stem) or (len(stem) > 2 and _spelt(stem) == stem)
        is_code = not is_word or is_one_of("sha|gad|aes|iso", stem)
        return stem.upper() + number if is_code else f"{stem} {number}"
    if not word.isalpha() or len(word) == 1 or is_one_of(_SMALL_WORDS, word):
        return word
    cannot_be_said = len(word) <= 5 and not is_one_of(_STARTS_AS_A_WORD, word)
    cannot_be_said = cannot_be_said or is_one_of(_ENDS_AS_NO_WORD, word)
    is_short = len(word) == 2 or is_one_of(_NO_VOWEL, word)
    return word.upper() if is_short or cannot_be_said else word
