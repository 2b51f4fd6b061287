"""Read times as learning-management systems and people write them."""

import re
from datetime import UTC, datetime, tzinfo
from functools import cache

from babel import Locale
from dateutil import tz

from course_utils.errors import CourseError

LANGUAGES = "en de fr es pt it nl ca sv da nb fi pl cs hu ro el tr ru uk id"
#: Those that can put "p.m." before the hour.
HALF_FIRST = "en ko ja zh zh_Hant tr hu vi hi ta"
CLOCK = re.compile(
    r"(?<![\d.:])(?P<hour>\d\d?)[:.h]?(?P<minute>\d\d)(?::(?P<second>\d\d))?"
    r"\s*(?:(?P<half>[ap])\.?\s?m\.?|uhr|h)?$"
)
EXAMPLE = "2027-01-15 23:59"


def time_zone(name: str | None) -> tzinfo:
    """The zone of that name, or this computer's."""
    zone = tz.gettz(name) if name else tz.tzlocal()
    if zone is None:
        raise CourseError(f'There is no time zone "{name}": name one such as America/New_York.')
    return zone


def in_utc(time: datetime) -> datetime:
    """As nbgrader stores a time."""
    return time.astimezone(UTC).replace(tzinfo=None)


def moment(text: str, zone: tzinfo) -> datetime:
    """A time that the instructor typed, in `zone` unless it ends in a zone or an offset."""
    found = re.fullmatch(r"(.*\d:\d\d.*?)\s*(Z|[+-]\d\d:?\d\d|\bUTC|\b[A-Za-z]+/\S+)", text.strip())
    if found:
        text, name = found.groups()
        is_offset = name[0] in "Z+-"
        zone = (is_offset and datetime.strptime(name, "%z").tzinfo) or time_zone(name)
    return wall_clock(text).replace(tzinfo=zone)


def timestamp_text(time: datetime) -> str:
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"


def wall_clock(text: str) -> datetime:
    """A date and time of day with no zone. Day and month are never guessed."""
    text = " ".join(text.split())
    try:
        if parts := re.fullmatch(
            r"(\d{4})[-/](\d\d?)[-/](\d\d?)[- T](\d\d?)[-:](\d\d)(?:[-:](\d\d)(?:\.\d+)?)?", text
        ):
            year, month, day, hour, minute, second = map(int, parts.groups("0"))
            return datetime(year, month, day, hour, minute, second)
        if clock := CLOCK.search(text.lower()):
            before, hour = text.lower()[: clock.start()], int(clock["hour"])
            if half := clock["half"] or (hour <= 12 and _half_of_day(before, hour)):
                hour = hour % 12 + 12 * (half == "p")
            return datetime(*_date(before), hour, int(clock["minute"]), int(clock["second"] or 0))
    except ValueError:
        pass
    raise CourseError(f'"{text}" is not a date and time with one meaning: write it as {EXAMPLE}.')


def _half_of_day(before: str, hour: int) -> str:
    """The half, "a" or "p", that a word before the hour names, as in "오후 10:00"."""
    word = re.search(r"([^\d\s,]+)\s*$", before)
    for language in HALF_FIRST.split() if word else ():
        for period, name in Locale(language).day_periods["format"]["abbreviated"].items():
            # Chinese puts no space between the weekday and this word.
            if word and (word[1] == name.lower() or name >= "⺀" and word[1].endswith(name)):
                if period not in ("am", "pm") and (hour == 12 or "night" in period):
                    raise ValueError("either side of noon or midnight")
                is_early = period.startswith(("am", "morning")) or (name, hour) == ("中午", 11)
                return "a" if is_early else "p"
    return ""


def _date(text: str) -> tuple[int, int, int]:
    numbers = [int(digits) for digits in re.findall(r"\d+", text)]
    if numbered_month := re.search(r"(\d+) ?[月월]", text):
        numbers.remove(month := int(numbered_month[1]))
        day, year = sorted(numbers)
    elif len(numbers) == 2:
        day, year = sorted(numbers)
        month = _month(re.findall(r"[^\W\d]{3,}", text))
    elif numbers and numbers[0] > 31:
        year, month, day = numbers
    else:
        day, month, year = numbers
        if month > 12:
            day, month = month, day
        elif "." not in text and month != day <= 12:
            raise ValueError("day and month could be either way round")
    if 99 < year < 1970 or year > 2200:
        raise ValueError("another calendar")
    return (year if year > 99 else 2000 + year), month, day


def _month(words: list[str]) -> int:
    # The weekday comes first, and may look like a month: "mar" is Tuesday in Spanish.
    for word in reversed(words):
        for language in LANGUAGES.split():
            if month := _month_names(language).get(word):
                return month
    raise ValueError("no month")


@cache
def _month_names(language: str) -> dict[str, int]:
    months = Locale(language).months
    return {
        name.lower().rstrip(".").split()[-1]: number
        for context in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for number, name in months[context][width].items()
    }


def local_time(utc: datetime, zone: tzinfo) -> str:
    return f"{utc.replace(tzinfo=UTC).astimezone(zone):%a %Y-%m-%d %H:%M %Z}"
