"""Weekly new COVID-19 cases in 2020, from the CDC's cumulative counts."""

import os
from pathlib import Path

import pandas as pd

from course_utils.datasets.reading import read_columns, refuse
from course_utils.datasets.simulated import simulate_covid
from course_utils.datasets.sources import COVID, load
from course_utils.errors import CourseError

JURISDICTIONS = (  # noqa: SIM905 (53 lines otherwise)
    "AK AL AR AZ CA CO CT DC DE FL GA GU HI IA ID IL IN KS KY LA MA MD ME MI MN MO MS MT NC ND "
    "NE NH NJ NM NV NY OH OK OR PA PR RI SC SD TN TX UT VA VT WA WI WV WY"
).split()
MONDAYS = pd.date_range("2020-01-27", "2020-12-28", freq="7D", name="date")


def load_covid(path: str | os.PathLike[str] | None = None) -> pd.DataFrame:
    """New cases in each of 48 weeks of 2020 (rows) in the 50 states, DC, Guam and Puerto Rico.

    Parameters
    ----------
    path
        Your own export of the CDC's "Cases and Deaths by State over Time". Without it the
        published file is downloaded once; where that fails, you get a simulation and a notice.
    """
    return load_covid_totals(path).diff().iloc[1:].astype("int64")


def load_covid_totals(path: str | os.PathLike[str] | None = None) -> pd.DataFrame:
    """Cases so far on each of 49 Mondays: the running totals that `load_covid` differences."""
    return load(COVID, path, _read, lambda: simulate_covid(MONDAYS, JURISDICTIONS).cumsum())


def load_covid_extract() -> pd.DataFrame:
    """The same 48 weeks for 20 jurisdictions. It is real data, and needs no download.

    Examples
    --------
    >>> load_covid_extract().shape
    (48, 20)
    """
    path = Path(__file__).with_name("covid_weekly_20_states.csv")
    frame = pd.read_csv(path, index_col="date", parse_dates=True)
    frame.attrs = {"source": "published", "credit": COVID.credit}
    return frame


def _read(path: Path) -> pd.DataFrame:
    table = read_columns(path, ["submission_date", "state", "tot_cases"])
    dates = _dates(path, table["submission_date"])
    table = table.assign(date=dates)[dates.isin(MONDAYS)]
    table = table.assign(state=table["state"].str.upper())
    table = table[table["state"].isin([*JURISDICTIONS, "NYC"])]
    table = table.assign(total=_counts(path, table["tot_cases"]))
    table = table.drop_duplicates(["date", "state", "total"])
    repeats = table[table.duplicated(["date", "state"])]
    if len(repeats):
        state, date = repeats.iloc[0][["state", "date"]]
        raise CourseError(
            f"{path} gives {state} on {date:%Y-%m-%d} twice, with different counts "
            f"(row {repeats.index[0]}): keep one export only."
        )
    totals = table.pivot(index="date", columns="state", values="total")
    totals = totals.reindex(index=MONDAYS, columns=[*JURISDICTIONS, "NYC"])
    _check_complete(path, totals)
    totals["NY"] += totals.pop("NYC")
    return totals.astype("int64").rename_axis(columns=None)


def _dates(path: Path, column: pd.Series) -> pd.Series:
    """Parse each spelling once. Daily data has a 13th of some month, which settles the order."""
    spellings = pd.Series(column.unique(), index=column.unique())
    parts = spellings.str.extract(r"^(\d{1,2})[/.-](\d{1,2})[/.-]\d{2}").astype(float)
    day_first, month_first = (parts > 12).any()
    if day_first and month_first:
        example = spellings[parts[0] > 12].iloc[0]
        refuse(path, column[column == example], "but other rows put the month first: use one order")
    days = spellings.str.replace(r"[T ]\d{1,2}:\d\d.*", "", regex=True)
    dates = pd.to_datetime(days, format="mixed", dayfirst=bool(day_first), errors="coerce")
    parsed = column.map(dates)
    refuse(path, column[parsed.isna()], "but should be a date such as 2020-01-27")
    return parsed


def _counts(path: Path, column: pd.Series) -> pd.Series:
    """Counts are whole, so a mark before three digits can only separate thousands."""
    grouped = "[ ,.']"
    digits = column.str.extract(rf"^(\d{{1,3}}(?:{grouped}\d{{3}})+|\d+)(?:[.,]0{{1,2}})?$")[0]
    refuse(path, column[digits.isna()], "but should be a whole number of cases")
    return digits.str.replace(grouped, "", regex=True).astype(float)


def _check_complete(path: Path, totals: pd.DataFrame) -> None:
    known = totals.notna()
    if known.all(axis=None):
        return
    present, weeks = totals.columns[known.any()], totals.index[known.any(axis=1)]
    absent = totals.columns.difference(present)
    if present.empty:
        cause = "has no counts for the Mondays of 2020"
    elif len(present) < len(absent):
        cause = f"holds only {', '.join(present)}, not all states"
    elif weeks[-1] < MONDAYS[-1]:
        cause = f"ends before the year does (its last Monday is {weeks[-1]:%Y-%m-%d})"
    elif len(absent):
        cause = f"has no rows for {', '.join(absent)}"
    else:
        date, state = known.stack().idxmin()
        cause = f"has no count for {state} on {date:%Y-%m-%d}"
    raise CourseError(f"{path} {cause}: export the whole data set again.")
