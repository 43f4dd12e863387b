"""Numbers, dates and times as people type them: the right value, or the cause."""

import locale
import time
from datetime import UTC, datetime

import pytest

from ggui_sessions.terminal import parsing


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *((text, 12.5) for text in ("12.5", "12,5", " +12,50 ", "\uff11\uff12\uff0e\uff15")),
        *((text, 1234.5) for text in ("1,234.5", "1.234,5", "1 234,5", "1'234.5", "1\u202f234,5")),
        *((text, 1234567) for text in ("1,234,567", "1.234.567", "12,34,567")),
        *((text, -0.5) for text in ("-,5", "\u22120.5", "- 0,500")),
        ("1.234", 1.234),
        ("1e3", 1000),
        ("9007199254740993", 9007199254740993),
    ],
)
def test_a_number_is_read_however_it_is_spelt(text, value):
    assert repr(parsing.read_number(text)) == repr(value)


def test_a_lone_mark_before_three_digits_is_read_by_the_locale_or_the_type(monkeypatch):
    assert [parsing.read_number(text, whole=True) for text in ("1,234", "1.234")] == [1234] * 2
    monkeypatch.setattr(locale, "localeconv", lambda: {"decimal_point": ","})
    assert (parsing.read_number("1,234"), parsing.write_number(1.234)) == (1.234, "1,234")
    with pytest.raises(ValueError, match="Write 1234 or 1,234"):
        parsing.read_number("1.234")


@pytest.mark.parametrize(
    "text",
    [
        *("2030-01-31", "2030/1/31", "2030.01.31", "31.1.2030", "31/01/2030", "1/31/2030"),
        *("31 Jan 2030", "January 31st, 2030", "Thu, 31st of January 2030", "31-JAN-2030"),
        *("2030 Jan 31", " 31. 01. 2030 "),
    ],
)
def test_a_date_is_read_however_it_is_spelt(text):
    assert parsing.read_date(text) == "2030-01-31"


@pytest.fixture
def in_oslo(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.usefixtures("in_oslo")
@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("2030-01-31 21:30", "2030-01-31T21:30:00+01:00"),
        ("31.7.2030, 21.30", "2030-07-31T21:30:00+02:00"),
        ("Jan 31, 2030 at 9:30 PM", "2030-01-31T21:30:00+01:00"),
        ("31 Jan 2030 12am", "2030-01-31T00:00:00+01:00"),
        ("2030-01-31T21:30:05.250Z", "2030-01-31T21:30:05.250000Z"),
        ("2030-01-31 21h30 -0500", "2030-01-31T21:30:00-05:00"),
    ],
)
def test_a_moment_gets_the_offset_of_its_own_day(text, moment):
    assert parsing.read_date_time(text, zoned=True) == moment


@pytest.mark.usefixtures("in_oslo")
def test_a_time_that_the_clocks_skip_needs_an_offset():
    with pytest.raises(ValueError, match="02:30 does not exist"):
        parsing.read_date_time("2027-03-28 02:30", zoned=True)
    assert parsing.read_date_time("2027-03-28 02:30 +01:00", zoned=True).endswith("02:30:00+01:00")
    assert parsing.read_date_time("2027-03-28 02:30", zoned=False) == "2027-03-28T02:30:00"


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (parsing.read_number, "1,234", "Write 1234 or 1.234"),
        (parsing.read_number, "1,2,3", "Enter a number"),
        (parsing.read_number, "nan", "Enter a number"),
        (parsing.read_number, "12 €", "Enter a number"),
        (parsing.read_number, "0.12345678901234567891", "too many digits"),
        (lambda text: parsing.read_number(text, whole=True), "2,5", "whole number"),
        (parsing.read_date, "01/02/2030", "Write 2030-01-02 or 2030-02-01"),
        (parsing.read_date, "31.1.30", "whole year"),
        (parsing.read_date, "30 Feb 2030", "no such day"),
        (parsing.read_date, "1. März 2030", '"märz" is no month'),
        (lambda text: parsing.read_time(text, zoned=False), "25:00", "Enter a time"),
        (lambda text: parsing.read_date_time(text, zoned=True), "2030-01-31", "and a time"),
        (parsing.read_json, "[0.12345678901234567891]", "too many digits"),
        (parsing.read_json, '{"a": 1, "a": 2}', "used twice"),
        (parsing.read_json_or_text, "{'a': 1}", "JSON"),
        (parsing.read_json, "[" * 100 + "]" * 100, "64"),
    ],
)
def test_what_cannot_be_read_names_its_cause(read, text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)


def test_now_is_the_present_moment():
    before = datetime.now(UTC).replace(microsecond=0)

    moment = datetime.fromisoformat(parsing.read_date_time(" Now", zoned=True))

    assert before <= moment <= datetime.now(UTC)
