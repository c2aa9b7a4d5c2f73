"""What is published when the articles must not be quoted."""

import polars as pl

from relgrams.schemas.catalogue import TABLES


def test_a_statement_loses_the_words_that_it_took_from_its_sentence():
    facts = pl.DataFrame(
        {"statement": ["Ann urges Bo to go home", "Ann meets Bo"], "complement": ["to go home", None]}
    )
    assert facts.with_columns(TABLES["facts"].without_wording).select(facts.columns).rows() == [
        ("Ann urges Bo …", None),
        ("Ann meets Bo", None),
    ]
