"""Questions, as a reporter puts them."""

import json
import random

import polars as pl
import pytest

from relgrams import RelgramsError
from relgrams.query.world import WorldQueries
from relgrams.schemas.catalogue import TABLES


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Who is the president of France?", "Ada Moreau"),
        ("Who's the president of France?", "Ada Moreau"),
        ("who is france’s president", "Ada Moreau"),
        ("Who is the French president?", "Ada Moreau"),
        ("president of France", "Ada Moreau"),
        ("? is the president of France", "Ada Moreau"),
        ("The president of France is ?", "Ada Moreau"),
        ("Ada Moreau is the president of ?", "France"),
        ("Who leads France?", "Ada Moreau"),
        ("Tell me who is in charge of France", "Ada Moreau"),
        ("What is the name of the president of France?", "Ada Moreau"),
        ("Who is the vice president of Peru?", "Ben Ortiz"),
        ("Who did Ben Ortiz meet?", "Ada Moreau"),
        ("Whom has Ada M. Moreau met?", "Ben Ortiz"),
        ("Who acquired Lumen Air?", "Vast Media"),
        ("Who was Lumen Air bought by?", "Vast Media"),
        ("Which company is buying Lumen Air?", "Vast Media"),
        ("What did Selim Dogancay found?", "Vast Media"),
        ("Who is the founder of Vast Media?", "Selim Doğançay"),
        ("Who is the CEO of Norda Bank?", "Nora Quill"),
        ("Which country did Ada Moreau visit on Friday?", "Peru"),
        ("Who was the president of France before Ada Moreau?", "Luc Moreau"),
        ("List the companies that Vast Media bought", "Lumen Air"),
        ("Name the people who met Ada Moreau", "Ben Ortiz"),
        ("Who is Ben Ortiz?", "vice president of Peru"),
        ("Where was Omar Hadad arrested?", "Baghdad"),
        ("Where did Ada Moreau meet Ben Ortiz?", "Lyon"),
        ("When did Ada Moreau meet Ben Ortiz?", "2025-03-03"),
        ("When was Vast Media founded?", "1998"),
        ("How many people were killed in Mosul?", "26"),
        ("How many people died in Iraq?", "26"),
        ("How much did Vast Media pay for Lumen Air?", "$38 million"),
        ("Did Ben Ortiz meet Ada Moreau?", "yes"),
        ("Is Ada Moreau the president of France?", "yes"),
        ("Did Ben Ortiz visit Chile?", "no"),
        ("Whose chief executive is Nora Quill?", "Norda Bank"),
        ("Why did Iraq close the bridge?", "because of the flood"),
        ("What happened in Mosul?", "A bomb exploded near the market in Mosul on Tuesday."),
        ("Who visited Japan in March 2025?", "Ada Moreau"),
        ("Who is the former president of France?", "Luc Moreau"),
        ("Who is the mayor of Lyon?", "Paul Girard"),
        ("Who is the new mayor of Lyon?", "Paul Girard"),
        ("Who was the mayor of Lyon in March?", "Eva Roche"),
    ],
)
def test_a_question_gets_what_the_corpus_says_in_any_wording(release, question, answer):
    assert release.ask(question)["answer"].to_list()[:1] == [answer]


@pytest.mark.parametrize(
    "question",
    [
        "Did Ben Ortiz visit Bolivia?",
        "Did Lumen Air buy Vast Media?",
        "Who bought Vast Media?",
        "Who is the president of Peru?",
        "Is Ben Ortiz the president of Peru?",
        "Who arrested Ada Moreau?",
        "When did Ada Moreau resign?",
        "Who is the president of Narnia?",
        "Who is the president of Japan?",
        "Why did Ada Moreau resign?",
        "Where did Ada Moreau die?",
        "Who killed Omar Haddad?",
        "When did Norda Bank sue Ben Ortiz?",
        "Who is the president of 😀?",
        "Who is the president of 中国?",
        "Who did not buy Lumen Air?",
        "Who owns .* (\\ [ \ud83d?",
        "Who visited Bolivia?",
        "bomb attack",
        "Who?",
        "",
    ],
)
def test_what_the_corpus_does_not_say_gets_no_answer(release, question):
    assert release.ask(question).is_empty()
    assert release.why_unanswered(question)


def test_a_list_is_whole_and_a_former_holder_is_not_the_holder(release):
    assert set(release.ask("Which countries did Ada Moreau visit?")["answer"]) == {"Peru", "Japan"}
    sure = release.ask("Who is the president of France?").filter(pl.col("probability") > 0.5)
    assert sure["answer"].to_list() == ["Ada Moreau"]


def test_an_unnamed_sources_claim_is_not_asserted(release):
    assert release.ask("Who robbed Norda Bank?").select("answer", "asserted").rows() == [("Ivo Stark", False)]
    assert release.ask("Did Ivo Stark rob Norda Bank?")["answer"].to_list() == ["yes, some say"]


def test_a_name_that_sounds_otherwise_is_suggested_and_not_taken(release):
    assert release.ask("Who did Ortix meet?").is_empty()
    assert "Did you mean Ortiz?" in release.why_unanswered("Who did Ortix meet?")
    assert release.ask("Who did Orttiz meet?")["answer"][0] == "Ada Moreau"


def test_what_someone_said_is_their_sentences_on_that_subject(release):
    said = release.ask("What did Ada Moreau say about the pipeline?")["answer"]
    assert len(said) == 2 and all("pipeline" in sentence for sentence in said)
    assert release.ask("What did Ben Ortiz say about the pipeline?").is_empty()


def test_a_fact_has_one_probability_in_the_table_and_in_an_answer(release):
    facts = release.table("facts").filter(pl.col("statement").str.contains("chairman")).collect()
    assert facts.height > 5
    for fact in facts.head(6).iter_rows(named=True):
        holder, _, rest = fact["statement"].partition(" is ")
        answer = release.ask(f"Who is {rest}?").filter(answer=holder).row(0, named=True)
        shared = ("fact_id", "probability", "mentions", "first_seen", "last_seen")
        assert [answer[name] for name in shared] == [fact[name] for name in shared]


def test_a_rare_wording_of_a_general_relation_says_nothing_of_its_other_facts(release):
    frames = {name: release.table(name) for name in release.tables}
    rare = pl.col("head") == "chairman"
    phrases = frames["relation_phrases"]
    kings = phrases.filter(rare).with_columns(
        phrase=pl.lit("king of"),
        head=pl.lit("king"),
        wording=pl.lit("is the king of"),
        mentions=pl.lit(1, pl.Int64),
    )
    frames["relation_phrases"] = pl.concat([phrases, kings])
    assert WorldQueries(frames, release.settings).ask("Who is the king of Norvale Corp?").is_empty()


def test_the_command_shows_evidence_or_else_says_why_and_shows_the_likeliest_sentences(store, cli):
    def ask(*arguments):
        return cli("ask", *arguments, "--data", store)

    assert "for $38 million. [Herald, 2025-03-05" in ask("Who bought Lumen Air?").stdout
    evidence = json.loads(ask("Who bought Lumen Air?", "--json").stdout.splitlines()[0])["evidence"][0]
    assert evidence["url"] == "https://herald.example/summit"
    why = ask("Which bridge did Iraq not close?")
    assert "not understood" in why.stderr and why.stdout.startswith("Iraq closed the bridge")
    silent = ask("Who bought Vast Media?", "--json")
    assert (silent.returncode, silent.stdout, "No answer was extracted" in silent.stderr) == (0, "", True)


def test_a_release_without_wording_answers_from_its_names_and_facts(release):
    frames = {
        name: release.table(name).with_columns(
            pl.lit(None, column.dtype).alias(column.name) for column in TABLES[name].columns if column.wording
        )
        for name in release.tables
    }
    bare = WorldQueries(frames, {"publish": {"wording": False}})
    assert bare.ask("Who is the chairman of Norvale Corp?")["answer"][0] == "Anna Holt"
    assert bare.ask("What did Ada Moreau say?").is_empty()
    assert bare.search("Mosul")["text"].to_list() == [None, None]
    assert bare.entity("Ada Moreau").filter(kind="fact").height


def test_words_in_any_order_get_rows_or_a_reason(release):
    words = "who whose why happened 2025 what which where when how many much did is was by of the ? 's not"
    words += " say killed met president Mosul Moreau 26"
    draw = random.Random(0)
    for _ in range(50):
        question = " ".join(draw.choices(words.split(), k=draw.randint(1, 5)))
        assert release.ask(question).height or release.why_unanswered(question), question


def test_a_long_question_is_refused(release):
    with pytest.raises(RelgramsError, match="at most 40 words"):
        release.ask("Who " + "very " * 50)


@pytest.mark.parametrize(
    ("first", "second", "low", "high"),
    [
        ("French", "France", 1, 1),
        ("Ortiz@summit", "Ben Ortiz", 1, 1),
        ("Moreau@summit", "Luc Moreau", 0, 0),
        ("Ada Moreau", "Luc Moreau", 0, 0),
    ],
)
def test_forms_of_a_name_are_one_entity_and_namesakes_are_two(release, first, second, low, high):
    assert low <= release.same(first, second)["probability"].item() <= high


def test_an_unknown_name_is_no_entity_and_an_unknown_document_is_an_error(release):
    assert release.same("Narnia", "France").is_empty()
    with pytest.raises(RelgramsError, match="no document has"):
        release.same("Moreau@nowhere", "France")
