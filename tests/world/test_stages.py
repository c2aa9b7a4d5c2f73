"""From text to facts, through the real stages."""

import inspect
from datetime import date

import polars as pl
import pytest

from relgrams.entities import stages as entities
from relgrams.expectations import world as expectations  # noqa: F401, it declares the rules
from relgrams.expectations.rule import RULES
from relgrams.extraction.stages import extract_rules
from relgrams.schemas import world as schemas
from relgrams.settings import Settings
from relgrams.world import stages as world
from relgrams.world.settings import WorldSettings
from tests.extraction.examples import parse

ANN, BOB, OSLO = "[Ann Lee|person]", "[Bob Ray|person]", "[Oslo|place]"
TEXTS = (
    f"{BOB} has been the mayor of {OSLO} since 2011. {ANN} served as mayor of {OSLO} from 1990 to 1994.",
    "[German|other] Chancellor [Eva Holt|person] met [US|place] President [Tom Dale|person] on Monday.",
    f"{ANN} met {BOB}. {ANN} may sue {BOB}. Later {ANN} met {BOB}.",
    f"{ANN} met with {BOB} again. {ANN} criticised {BOB} today.",
    f"{ANN} criticized {BOB}, and then {ANN} defended {BOB}.",
)


def run(texts, **changes):
    """Every table of the entities' and the world's stages."""
    settings = Settings(**changes)
    parses = pl.concat(parse(text).with_columns(text_id=pl.lit(str(n))) for n, text in enumerate(texts))
    tables = extract_rules(parses.lazy()) | {
        "documents": parses.select("text_id", doc_id="text_id", date=date(2017, 3, 1)).unique(),
        "sentences": parses.select("sentence_no", doc_id="text_id", counted=True),
    }
    for stage in (*entities.STAGES, *world.STAGES):
        given = {
            name: tables[name].lazy() if kind.kind != kind.KEYWORD_ONLY else getattr(settings, name, None)
            for name, kind in inspect.signature(stage).parameters.items()
            if name != "buckets"
        }
        tables |= {name: rows.lazy().collect() for name, rows in stage(**given).items()}
    return tables


@pytest.fixture(scope="module")
def tables():
    return run(TEXTS)


def test_variants_are_one_fact_in_english_and_opposites_are_two(tables):
    statements = pl.col("statement").str.replace(" met with ", " met ")
    assert dict(tables["facts"].select(statements, "reports").rows()) == {
        "Bob Ray is the mayor of Oslo": 1,
        "Ann Lee was the mayor of Oslo": 1,
        "Eva Holt is the chancellor of Germany": 1,
        "Tom Dale is the president of the United States": 1,
        "Eva Holt met Tom Dale": 1,
        "Ann Lee met Bob Ray": 2,
        "Ann Lee criticized Bob Ray": 2,
        "Ann Lee defended Bob Ray": 1,
    }
    assert "Tom Dale met Eva Holt" in tables["implied_facts"]["statement"]


def test_a_fact_has_the_texts_dates_and_an_offices_holders_come_in_order(tables):
    facts = {row["statement"]: row for row in tables["facts"].iter_rows(named=True)}
    earlier, later = facts["Ann Lee was the mayor of Oslo"], facts["Bob Ray is the mayor of Oslo"]
    assert (earlier["date_from"], earlier["date_to"]) == (date(1990, 1, 1), date(1994, 12, 31))
    assert (later["date_from"], later["date_to"]) == (date(2011, 1, 1), None)
    assert (earlier["previous_fact_id"], later["previous_fact_id"]) == (None, earlier["fact_id"])
    assert facts["Eva Holt met Tom Dale"]["date_from"] == date(2017, 2, 27)


def test_a_statement_has_the_words_that_most_reports_assert():
    accused, sued = f"{ANN} accused {BOB} of", f"{ANN} sued {BOB}"
    texts = [f"{accused} arson.", f"Then {accused} fraud.", f"Again {accused} fraud.", f"{sued} over a debt."]
    found = run([*texts, *[f"{sued} for libel, a neighbor said."] * 2])
    assert set(found["facts"]["complement"]) == {"of fraud", "over a debt"}


def test_a_list_of_states_puts_none_in_another():
    found = run(["She won [Florida|place], [North Carolina|place]."])
    assert found["propositions"].height and found["facts"].is_empty()


def broken(tables):
    rules = [
        (statement, check)
        for table in schemas.TABLES
        for statement, check in RULES.get(table.name, {}).items()
    ]
    return [
        statement
        for statement, check in rules
        if check(*(tables[name].lazy() for name in inspect.signature(check).parameters)).collect().height
    ]


def test_the_tables_keep_their_rules_which_catch_a_wrong_count(tables):
    assert broken(tables) == []
    miscounted = tables | {"facts": tables["facts"].with_columns(pl.col("mentions") + 1)}
    assert broken(miscounted) == ["the facts are those that mentions report, and claims are marked"]


@pytest.mark.parametrize("settings", [WorldSettings(), WorldSettings.paper(sweeps=8)])
def test_a_corpus_with_no_names_has_an_empty_world(settings):
    tables = run(["It rained all day."], world=settings)
    assert [table.name for table in schemas.TABLES if tables[table.name].height] == []


def test_the_papers_model_can_run_the_pipeline():
    tables = run(TEXTS, world=WorldSettings.paper(sweeps=8, chains=2))
    assert broken(tables) == []
    assert "Eva Holt is the chancellor of Germany" in tables["facts"]["statement"]
