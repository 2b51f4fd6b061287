"""Generated files, saved in the ways that people and spreadsheets save them."""

import numpy as np
import pandas as pd
import pytest

from course_utils import load_covid, load_pockets
from course_utils.datasets.covid import JURISDICTIONS, MONDAYS
from course_utils.datasets.pockets import NUMBERS
from course_utils.datasets.simulated import simulate_pockets

JEANS = simulate_pockets(NUMBERS)
NEW_CASES = pd.DataFrame(
    np.random.default_rng(0).integers(0, 90_000, (49, 54)), MONDAYS, [*JURISDICTIONS, "NYC"]
)
DAILY = (
    NEW_CASES.cumsum()
    .stack()
    .rename_axis(["submission_date", "state"])
    .reset_index(name="tot_cases")
)

FORMS = {
    "clean": lambda t: t.to_csv(index=False),
    "semicolons": lambda t: t.to_csv(index=False, sep=";", decimal=","),
    "tabs": lambda t: t.to_csv(index=False, sep="\t"),
    "Windows": lambda t: "\ufeff" + t.to_csv(index=False, lineterminator="\r\n"),
    "title and empty rows": lambda t: f"My data, 2020\n\n{t.to_csv(index=False)},,\n\nSource: me\n",
    "total row": lambda t: t.to_csv(index=False) + "Total" + ",9" * (t.shape[1] - 1),
    "capitals": lambda t: t.rename(columns=lambda name: f" {name.upper()}").to_csv(index=False),
    "index and reversed columns": lambda t: t.iloc[:, ::-1].to_csv(),
}


@pytest.fixture
def saved(tmp_path):
    def save(content):
        text = content if isinstance(content, str) else content.to_csv(index=False)
        (tmp_path / "mine.csv").write_bytes(text.encode())
        return tmp_path / "mine.csv"

    return save


def assert_is_the_weekly_table(table):
    expected = NEW_CASES.assign(NY=NEW_CASES["NY"] + NEW_CASES["NYC"]).iloc[1:, :-1]
    pd.testing.assert_frame_equal(table, expected)


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_saved_forms(saved, form):
    pd.testing.assert_frame_equal(load_pockets(saved(form(JEANS))), JEANS)
    assert_is_the_weekly_table(load_covid(saved(form(DAILY))))


@pytest.mark.parametrize(
    ("dates", "thousands"),
    [
        ("%m/%d/%Y", ","),
        ("%m/%d/%y", ""),
        ("%d.%m.%Y", "."),
        ("%d/%m/%Y 00:00", " "),
        ("%d-%b-%y", ""),
    ],
)
def test_covid_dates_thousands_and_row_order(saved, dates, thousands):
    table = DAILY.assign(
        submission_date=DAILY["submission_date"].dt.strftime(dates),
        tot_cases=[f"{count:,}".replace(",", thousands) for count in DAILY["tot_cases"]],
    )
    table = pd.concat([table, table[:5]]).sample(frac=1, random_state=0)
    assert_is_the_weekly_table(load_covid(saved(table)))


def test_brand_typos_are_mended(saved):
    table = JEANS.copy()
    table.loc[[0, 4], "brand"] = ["brand a", "Brand B "]
    assert load_pockets(saved(table))["brand"].equals(JEANS["brand"])


@pytest.mark.parametrize(
    ("load", "content", "cause"),
    [
        (load_covid, DAILY[:-200], "ends before the year does"),
        (load_covid, DAILY[DAILY["state"] == "OR"], "holds only OR"),
        (load_covid, DAILY[DAILY["state"] != "NYC"], "no rows for NYC"),
        (load_covid, DAILY.drop(index=54), "no count for AK on 2020-02-03"),
        (load_covid, pd.concat([DAILY, DAILY[:1].assign(tot_cases=1)]), "AK on 2020-01-27 twice"),
        (load_covid, DAILY.assign(tot_cases="many"), "row 2: tot_cases is 'many'"),
        (load_covid, DAILY.assign(submission_date="soon"), "should be a date"),
        (load_covid, DAILY.assign(submission_date="2021-03-01"), "no counts"),
        (load_covid, "version https://git-lfs.github.com/spec/v1\nsize 3\n", "Git LFS pointer"),
        (load_covid, "", "no column submission_date"),
        (load_pockets, JEANS.drop(columns="price"), "no column price"),
        (load_pockets, JEANS.assign(price="1,250"), "row 2: price is '1,250'"),
        (load_pockets, JEANS.assign(price=np.nan), "row 2: price is ''"),
        (load_pockets, JEANS[:0], "no rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_names_the_cause(saved, load, content, cause):
    with pytest.raises(ValueError, match=cause):
        load(saved(content))
