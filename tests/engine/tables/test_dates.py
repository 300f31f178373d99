"""Date cells from archives, databases and other languages."""

from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest

from engine import WhichNewerError
from engine.tables.dates import fractional_year, parse_dates, why_unread
from engine.tables.labels import holds_dates, read_labels

MEANINGS = {
    "2015-03-31 day": "2015-03-31 | 31.03.2015 | 3/31/2015 | 31 March 2015 | 2015/03/31 | 20150331"
    " | 2015-03-31T10:00:00Z | Tue, 31 Mar 2015 23:10:00 -0400 | March 31st, 2015 | 2015 Mar 31"
    " | 31. 3. 2015 | 31 de marzo de 2015 | 2015年3月31日 | 31 марта 2015 г. | 20150331120000"
    " | 3/31/2015 10:00:00.123 PM | 31-Mar-2015 | [31 March 2015?] | Mar 31 10:00:00 +0000 2015",
    "1998-03-03 day": "3 mars 1998 | 3 März 1998 | 1998 Mar 3-9",
    "1990-10-03 day": "3. Oktober 1990 | １９９０－１０－０３",
    "1986-03-11 day": "March 11,1986",
    "1985-01-01 day": "19850101 | 19850101.0",
    "2015-01-01 day": "1420070400 | 1420070400000 | 1420070400000000000 | 42005 | 42005.75",
    "2004-04-15 month": "2004 Spring | Spring 2004 | 2004-04 | 4/2004 | avril 2004 | 200404"
    " | 2004-04-00 | Apr. 2004",
    "2004-01-15 month": "2004 Jan-Feb | January/February 2004 | Winter 2004",
    "2004-12-15 month": "2004 Dec-2005 Jan",
    "2004-08-15 month": "2004Q3 | Q3 2004 | 2004-Q3",
    "1850-07-01 year": "1850 | 1850.0 | c. 1850 | ca. 1850 | [1850?] | c1850 | circa 1850 | ©1850"
    " | 1850. | 1850-00-00 | [ca. 1850]",
    "1851-07-01 year": "1850-1852 | 1850–52 | 1850 to 1852 | [between 1850 and 1852]",
    "1855-07-01 decade": "1850s | 1850's | [185-] | 185u",
    "1066-10-14 day": "1066-10-14 | 14 October 1066",
    "0800-07-01 year": "800 | AD 800 | 800 CE | c. 800 | 0800",
    "0800-12-25 day": "25 December 800 | 800-12-25 | 0800-12-25 | 25 décembre 800 | 25/12/800",
    "0079-08-24 day": "24 August AD 79",
    "-0043-07-01 year": "44 BC | 44 B.C. | 44BCE | -44 | -0043 | c. 44 BC | 45-43 BC | 44 v. Chr.",
    "-0043-03-15 day": "15 March 44 BC | March 15, 44 BC | -0043-03-15",
}


@pytest.mark.parametrize(
    ("cell", "meaning"), [(c, m) for m, cells in MEANINGS.items() for c in cells.split(" | ")]
)
def test_a_cell_means(cell, meaning):
    (day,) = parse_dates({2: cell})
    assert f"{day.isoformat()} {day.known_to}" == meaning


@pytest.mark.parametrize(
    "cell",
    "soon | March | 2015.3 | n.d. | 0 | 9999-12-31 | 0001-01-01 | 0000-00-00 | 1800s"
    " | 2015-02-30 | 1852-1850 | 1.42E+12 | vol 3 1990 | before 1850 | 123456".split(" | "),
)
def test_doubtful_dates_are_refused(cell):
    assert parse_dates({7: cell}) == [None]


def test_so_is_a_day_that_could_be_the_month():
    with pytest.raises(WhichNewerError, match="Row 7"):
        parse_dates({7: "01/02/2015"})


@pytest.mark.parametrize("cell", ["3/14/98", "31/03/15", "01/02/03", "14-Mar-98", "Mar-98", "42"])
def test_a_missing_century_is_named(cell):
    assert parse_dates({7: cell}) == [None]
    assert "century is missing" in why_unread(cell)


def column(*cells):
    return [day and day.isoformat() for day in parse_dates(dict(enumerate(cells)))]


def test_a_column_settles_what_a_cell_leaves_open():
    assert column("01/02/2015", "13/02/2015")[0] == "2015-02-01"
    assert column("01/02/2015", "02/13/2015")[0] == "2015-01-02"
    assert column("79", "44 BC")[0] == column("79", "410")[0] == "0079-07-01"
    assert column("79", "1979")[0] is None
    assert column("42005", "1990", "1991")[0] is None
    assert column("0", "1420070400", "1420070401", "") == [None, *["2015-01-01"] * 2, None]


@pytest.mark.parametrize(
    "spell",
    [
        lambda day: (day - date(1899, 12, 30)).days,
        lambda day: (day - date(1970, 1, 1)).days * 86400 + 1e4,
        lambda day: (day - date(1970, 1, 1)).days * 86400_000 + 10**7,
        lambda day: f"{day:%Y%m%d}",
        lambda day: f"{day:%d %b %Y}",
    ],
)
def test_any_days_come_back(spell):
    offsets = np.random.default_rng(0).integers(0, 40_000, 300).tolist()
    days = [date(1910, 1, 1) + timedelta(offset) for offset in offsets]
    assert column(*(str(spell(day)) for day in days)) == [day.isoformat() for day in days]


def test_years_run_on_through_the_change_of_era():
    labels = read_labels(pd.Series(["44 BC", "1 BC", "AD 1", "1850s", "1850-03"]), as_dates=True)
    assert labels["target"].tolist()[:4] == [-42.5, 0.5, 1.5, 1855.5]
    assert labels["year_only"].tolist() == [True, True, True, True, False]


def test_anniversaries_are_whole_years_apart():
    gap = fractional_year(date(2006, 3, 15)) - fractional_year(date(2004, 3, 15))
    assert gap == pytest.approx(2)
    assert fractional_year(date(2004, 1, 1)) == 2004


@pytest.mark.parametrize(
    ("name", "cells", "expected"),
    [
        ("created_utc", "1420070400 | 1420070401", True),
        ("PublicationYear", "800 | 900", True),
        ("when", "19850101 | 19991231", True),
        ("when", "44 BC | 800 | 900", True),
        ("date", "42005 | 30000", True),
        ("year_built", "1850 | 1990", True),
        ("year_true", "1850 | 1990", True),
        ("target", "1850 | 1990", True),
        ("growth_per_year", "3.5 | -0.25", False),
        ("salary_per_year", "230000 | 470000", False),
        ("price", "42005 | 800", False),
        ("views", "1420070400 | 1420070401", False),
    ],
)
def test_numbers_are_dates_only_where_something_says_so(name, cells, expected):
    assert holds_dates(name, pd.Series(cells.split(" | ")), None) == expected


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("salary_per_year", "30000 | 70000"),
        ("SalaryYear", "30000 | 70000"),
        ("sales to date", "30000 | 70000"),
        ("posted_price", "30000 | 70000"),
        ("hours_per_year", "1500 | 2000"),
        ("first_year_sales", "150 | 900"),
        ("elo", "1500 | 2000"),
    ],
)
def test_numbers_that_could_be_either_need_a_kind(name, cells):
    cells = pd.Series(cells.split(" | "))
    with pytest.raises(WhichNewerError, match=f"'{name}' could hold dates or numbers.*--kind"):
        holds_dates(name, cells, None)
    assert [holds_dates(name, cells, kind) for kind in ("date", "number")] == [True, False]
