from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from polylib import datasets


@pytest.mark.parametrize("name", datasets.names())
def test_each_set_matches_its_file_and_is_credited(name):
    data, table = datasets.load(name), pd.read_csv(datasets.path(name)).dropna()
    for column in table.select_dtypes("number"):
        np.testing.assert_allclose(data[column], table[column], rtol=1e-14)
    assert len(data.x) == len(data.y) == len(table)
    credits = Path(datasets.__file__).with_name("SOURCES.md").read_text(encoding="utf-8")
    assert f"`{name}`" in credits


def test_dates_become_decimal_years():
    assert datasets.load("co2_weekly").x[0] == pytest.approx(1958 + 87 / 365)  # 29 March


def test_changing_one_copy_leaves_the_next_alone():
    datasets.load("four_points").y[:] = 0
    assert datasets.load("four_points").y.tolist() == [1, 2, 0, 3]


def test_wrong_names_list_the_right_ones():
    with pytest.raises(ValueError, match="auto_mpg"):
        datasets.load("cars")
    with pytest.raises(KeyError, match="horsepower"):
        datasets.load("auto_mpg")["power"]
