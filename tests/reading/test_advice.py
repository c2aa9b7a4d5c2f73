"""A failure is also read in the Prefect UI, where there are no options, so its advice names the setting."""

import pytest

from relgrams.errors import RelgramsError


@pytest.mark.parametrize(
    ("content", "setting"),
    [
        ("a,b\nx,y\n", "reading.text_column"),
        ("date,text\n01/02/2024,The ferry left.\n", "reading.date_order"),
    ],
)
def test_advice_names_the_setting(read, content, setting):
    with pytest.raises(RelgramsError, match=setting):
        read("news.csv", content)
