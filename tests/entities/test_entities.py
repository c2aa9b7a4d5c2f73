"""Across a corpus, one thing is one entity, and namesakes are not."""

import random

import polars as pl
import pytest
from polars.testing import assert_frame_equal
from pydantic import ValidationError

from relgrams.entities.settings import EntitySettings
from tests.entities.corpora import Corpus


def about(*names, kind="person"):
    return [f"They praised [{name}|{kind}] today." for name in names]


@pytest.mark.parametrize(
    "names",
    [
        ("Recep Tayyip Erdoğan", "Recep Tayyip Erdogan", "Tayyip Erdogan", "Recep Tayip Erdogan"),
        ("Kim Jong-un", "Kim Jong Un", "Kim Jong-Un"),
        ("Sergey Dubrov", "Sergei Dubrov"),
        ("Michael Quill", "Mike Quill", "Michael T. Quill"),
        ("Samir al-Khatib", "Samir Khatib"),
        ("Mohammed Qaddari", "Muhammad Kadhari"),
    ],
)
def test_the_spellings_of_a_persons_name_are_one_entity(names):
    assert Corpus(*about(*names)).count(*names) == 1


@pytest.mark.parametrize(
    "names",
    [
        ("Kim Jong-un", "Kim Jong-il", "Kim Jong-nam"),
        ("George W. Ray", "George H. W. Ray"),
        ("Tom Ray", "Tom Ray Jr.", "Tim Ray"),
        ("Alexander Quill", "Alexandra Quill"),
        ("Vladimir Kara-Murza", "Evgenia Kara-Murza"),
        ("Christopher Quill", "Christine Quill"),
        ("Bill Quill", "Robert Quill"),
        ("Tom Johnson", "Tom Johnston"),
    ],
)
def test_relatives_and_near_namesakes_stay_apart(names):
    assert Corpus(*about(*names)).count(*names) == len(names)


def test_a_father_and_son_in_one_sentence_are_two():
    corpus = Corpus("They praised [John Ray|person] and [John Quincy Ray|person] today.")
    assert corpus.count("John Ray", "John Quincy Ray") == 2


def test_a_shared_nickname_does_not_make_two_people_one():
    corpus = Corpus(*about("Albert Quill", "Al Quill", "Alfred Quill"))
    assert corpus.count("Albert Quill", "Alfred Quill") == 2


def test_like_names_in_unlike_stories_stay_apart():
    corpus = Corpus(
        "[Michael Quill|person] of [Vexo|organization] sued [Norda|organization] and [Datix|organization].",
        "[Mike Quill|person] scored for [Lumen|organization] against [Altrona|organization] in [Leeds|place].",
    )
    assert corpus.count("Michael Quill", "Mike Quill") == 2


@pytest.mark.parametrize(
    "names",
    [
        ("Vexo Corp.", "Vexo", "Vexo Inc."),
        ("World Food Organisation", "World Food Organization"),
        ("Department of Justice", "Justice Department"),
        ("Democrats", "Democratic Party"),
        ("Vexo", "Vexo Group"),
    ],
)
def test_the_spellings_of_an_organization_are_one_entity(names):
    assert Corpus(*about(*names, kind="organization")).count(*names) == 1


def test_aliases_that_articles_declare_hold_in_other_articles():
    corpus = Corpus(
        "Troops fought [ISIL|organization], also known as [ISIS|organization].",
        "The [Islamic State|organization] ([ISIS|organization]) lost the town.",
        *about("ISIL", "ISIS", "Islamic State", kind="organization"),
    )
    assert corpus.count("ISIL", "ISIS", "Islamic State") == 1


def test_a_committee_without_its_last_word_is_that_committee():
    names = ("House Judiciary", "House Judiciary Committee")
    assert Corpus(*about(*names, kind="organization") * 2).count(*names) == 1


def test_the_people_of_a_faith_are_not_a_party_of_that_name():
    corpus = Corpus(*about("Christians", kind="other") * 2, *about("Christian Party", kind="organization"))
    assert corpus.count("Christians", "Christian Party") == 2


def test_a_teams_short_name_holds_in_other_articles():
    corpus = Corpus(
        "The [Leeds Colts|organization] won. The [Colts|organization] left.",
        *about("Colts", kind="organization"),
    )
    assert corpus.count("Leeds Colts", "Colts") == 1


def test_an_acronym_of_two_bodies_joins_neither():
    corpus = Corpus(
        "The [Food Safety Agency|organization] ([FSA|organization]) met.",
        "The [Free Southern Army|organization] ([FSA|organization]) met.",
        *about("FSA", kind="organization"),
    )
    assert len({corpus.id_of("FSA", doc) for doc in range(3)}) == 3
    assert corpus.id_of("FSA", 0) == corpus.id_of("Food Safety Agency")


def test_well_known_initials_keep_their_meaning_where_no_article_spells_them_out():
    police = "The [Australian Federal Police|organization] ([AFP|organization]) met."
    corpus = Corpus(police, police, *about("AFP", "Agence France-Presse", kind="organization"))
    assert corpus.id_of("AFP", 2) == corpus.id_of("Agence France-Presse") != corpus.id_of("AFP", 0)


def test_a_country_is_no_university():
    corpus = Corpus(
        "The [University of Sheffield|organization] thanked the [US|organization].",
        *about("U.S.", kind="place"),
    )
    assert corpus.id_of("US") == corpus.id_of("U.S.") != corpus.id_of("University of Sheffield")
    assert corpus.entity("US")["type"] == "place"


KNOWN = ["[Zora Quill|person] spoke. Later [Quill|person] left."] * 5


def test_a_bare_surname_is_a_well_known_bearers():
    corpus = Corpus(
        *KNOWN, "[Daniel Quill|person] farms. President [Quill|person] praised him.", *about("Quill")
    )
    assert corpus.id_of("Quill", 6) == corpus.id_of("Zora Quill") != corpus.id_of("Daniel Quill")


def test_a_name_that_ran_on_and_a_mistyped_surname_are_the_well_known_persons():
    corpus = Corpus(*KNOWN, *about("Zora Quill Opinion"), *about("Quill", kind="organization"))
    assert corpus.count("Zora Quill", "Zora Quill Opinion", "Quill") == 1


def test_a_surname_of_two_well_known_people_goes_by_the_articles_other_names():
    farmer = "[Tom Quill|person] of [Norda|organization] met [Lumen|organization]. Later [Quill|person] left."
    banker = "[Ann Quill|person] of [Datix|organization] met [Vexo|organization]. Later [Quill|person] left."
    corpus = Corpus(
        *[farmer, banker] * 6, "[Vexo|organization] and [Datix|organization] praised [Quill|person]."
    )
    assert corpus.id_of("Quill", 12) == corpus.id_of("Ann Quill")


def test_a_name_that_fits_a_father_and_a_son_is_not_always_the_commoners():
    father = "[George H. W. Ray|person] of [Norda|organization] met [Lumen|organization]."
    son = "[George W. Ray|person] of [Datix|organization] met [Vexo|organization]."
    corpus = Corpus(
        *[father] * 3, *[son] * 13, "[Norda|organization] and [Lumen|organization] met [George Ray|person]."
    )
    assert corpus.id_of("George Ray") != corpus.id_of("George W. Ray")


def test_a_name_that_mostly_stands_for_one_body_is_that_bodys():
    story = "The [{}|organization] sued [Norda|organization] and [Datix|organization]."
    corpus = Corpus(*[story.format("Quillon Foundation")] * 5, story.format("Quillon"))
    assert corpus.count("Quillon", "Quillon Foundation") == 1


def test_a_husband_is_not_his_well_known_wife():
    corpus = Corpus(*KNOWN, "They praised Mr [Quill|person] today.")
    assert corpus.id_of("Quill", 5) != corpus.id_of("Zora Quill")


def test_a_bare_surname_that_nobody_is_known_by_belongs_to_its_article():
    corpus = Corpus(KNOWN[0], "They praised [Quill|person] today.", "They blamed [Quill|person] today.")
    assert len({corpus.id_of("Quill", doc) for doc in range(3)}) == 3


def test_a_surname_used_before_the_full_name_is_still_that_persons():
    corpus = Corpus("They praised [Quill|person] today. [Zora Quill|person] runs the mill.")
    assert corpus.count("Quill", "Zora Quill") == 1


def test_tuples_and_quotes_carry_their_entities():
    corpus = Corpus(
        "[Daniel Frost|person] runs [Vexo|organization]. Mrs [Frost|person] sued [Vexo|organization]. "
        '"We will win this case," he said. "The council wasted our taxes," said [Ann Lee|person].'
    )
    sued = corpus.extractions.row(by_predicate=pl.col("rel") == "sue", named=True)
    assert sued["arg1_entity_id"] == corpus.id_of("Frost") != corpus.id_of("Daniel Frost")
    assert sued["arg2_entity_id"] == corpus.id_of("Vexo")
    assert corpus.quotes["speaker_id"][-1] == corpus.id_of("Ann Lee")


def test_every_entity_has_a_mention_and_lists_its_names():
    corpus = Corpus(*KNOWN[:2], "The [Federal Food Agency|organization] ([FFA|organization]) met.")
    assert set(corpus.entities["entity_id"]) == set(corpus.mentions["entity_id"])
    quill = corpus.entity("Quill")
    assert [quill[name] for name in ("name", "mentions", "documents")] == ["Zora Quill", 4, 2]
    assert quill["aliases"] == ["Quill", "Zora Quill"]


def test_a_form_that_one_of_many_articles_uses_is_no_alias_unless_the_user_joins_it():
    usual, rare = about("Zora Quill"), about("Zora Rotten Quill")
    assert Corpus(*usual * 3, *rare).entity("Zora Quill")["aliases"] == ["Zora Quill", "Zora Rotten Quill"]
    assert Corpus(*usual * 60, *rare).entity("Zora Quill")["aliases"] == ["Zora Quill"]
    joined = Corpus(*usual * 60, *rare, join=[["Zora Quill", "Zora Rotten Quill"]])
    assert joined.entity("Zora Quill")["aliases"] == ["Zora Quill", "Zora Rotten Quill"]


def test_two_names_that_ran_together_do_not_make_one_person_the_other():
    corpus = Corpus(
        *KNOWN,
        "They praised [Zora Quill Tom Dubrov|person] today. Later [Dubrov|person] left.",
    )
    assert corpus.count("Zora Quill", "Dubrov") == 2


def test_the_last_word_of_a_name_that_ran_on_is_no_surname_of_that_person():
    corpus = Corpus(
        *KNOWN, *about("Zora Quill Dubrov"), "[Zora Quill|person] spoke. They blamed [Dubrov|person] today."
    )
    assert corpus.count("Zora Quill", "Dubrov") == 2


def test_a_middle_name_does_not_join_people_whose_initials_differ():
    corpus = Corpus(*about("George W. Ray", "George Walker Ray", "George Herbert Walker Ray"))
    assert corpus.count("George W. Ray", "George Walker Ray") == 1
    assert corpus.count("George W. Ray", "George Herbert Walker Ray") == 2


def test_a_name_does_not_run_on_from_an_initial():
    corpus = Corpus(
        "[George W.|person] spoke. Later [W.|person] left.", *about("George W. Ray", "George W. Quill")
    )
    assert corpus.count("George W. Ray", "George W. Quill") == 2


def test_one_declaration_does_not_outweigh_the_articles_that_spell_an_acronym_out():
    corpus = Corpus(
        "The [Free Trade Pact|organization] ([FTP|organization]) failed.",
        "The [Vexo Xenon Union|organization] ([VXU|organization]) met.",
        "They signed a deal with the [VXU|organization], known as [FTP|organization].",
    )
    assert corpus.count("Free Trade Pact", "VXU") == 2


def test_a_shared_acronym_does_not_make_a_states_body_the_nations():
    names = ("Department of Justice", "California Department of Justice")
    corpus = Corpus(*(f"The [{name}|organization] ([DOJ|organization]) met." for name in names))
    assert corpus.count(*names) == 2


def test_an_id_holds_when_a_later_spelling_becomes_the_commonest():
    first = about("Sergei Dubrov")
    grown = Corpus(*first, *about("Sergey Dubrov") * 3)
    assert grown.id_of("Sergey Dubrov") == Corpus(*first).id_of("Sergei Dubrov")
    assert grown.entity("Sergei Dubrov")["name"] == "Sergey Dubrov"


def test_the_entities_do_not_depend_on_the_order_of_articles():
    texts = [
        *KNOWN,
        *about("Quill", "Tom Ray", "Thomas Ray"),
        *about("Vexo", "Vexo Inc", kind="organization"),
    ]
    shuffled = random.Random(0).sample(texts, len(texts))
    one, other = (Corpus(*each).entities.drop("entity_id").sort("name") for each in (texts, shuffled))
    assert_frame_equal(one, other)


def test_a_user_joins_names_under_the_first():
    texts = [*about("Norda", "Vexo Airways", kind="organization")]
    corpus = Corpus(*texts, join=[["Vexo Group", "norda", "Vexo Airways"]])
    assert corpus.entities["name"].to_list() == ["Vexo Group"]


@pytest.mark.parametrize(
    ("texts", "names"),
    [
        (about("Michael Quill", "Michael B. Quill"), ["Michael Quill", "Michael B. Quill"]),
        (about("ISIS", "Isis", kind="organization"), ["ISIS", "Isis"]),
        (["[Vexo Airways|organization] grew. [Vexo|organization] sued them."], ["Vexo Airways", "Vexo"]),
        (["[Vexo Airways|organization] grew. [Vexo|organization] sued them."], ["Vexo", "Vexo Airways"]),
    ],
)
def test_a_user_splits_names(texts, names):
    assert Corpus(*texts).count(*names) == 1
    assert Corpus(*texts, split=[names]).count(*names) == 2


def test_a_split_within_an_article_reaches_its_tuples():
    text = "[Vexo Airways|organization] bought a plane. [Vexo|organization] sued the maker."
    corpus = Corpus(text, split=[["Vexo Airways", "Vexo"]])
    assert corpus.extractions["arg1_entity_id"].to_list() == [
        corpus.id_of("Vexo Airways"),
        corpus.id_of("Vexo"),
    ]


@pytest.mark.parametrize(
    "settings",
    [{"join": [["Vexo"]]}, {"split": [["Vexo", "Vexo"]]}, {"join": [["A", "B"]], "split": [["B", "A"]]}],
)
def test_settings_that_say_nothing_or_disagree_are_refused(settings):
    with pytest.raises(ValidationError):
        EntitySettings(**settings)


def test_a_place_is_one_entity_under_all_its_names_and_knows_what_holds_it():
    corpus = Corpus(
        "[Iraqi|other] troops entered [Mosul|place], in the north of [Iraq|place]. The [Iraqis|other] won.",
        *about("US", "United States", kind="place"),
    )
    assert corpus.count("Iraq", "Iraqi", "Iraqis") == corpus.count("US", "United States") == 1
    mosul = corpus.entity("Mosul")
    assert (mosul["country"], round(mosul["latitude"])) == ("IQ", 36)
    assert corpus.entity("Iraq")["geonames_id"] in mosul["part_of"]
    assert corpus.extractions.filter(pl.col("rel") == "win")["arg1_entity_id"].to_list() == [None]


def test_a_bare_city_council_is_its_articles_own():
    corpus = Corpus(*about("City Council", kind="organization"), "The [City Council|organization] met.")
    assert corpus.id_of("City Council", 0) != corpus.id_of("City Council", 1)


def test_a_language_is_not_its_country():
    corpus = Corpus("She wrote the book in [French|other].", *about("France", kind="place"))
    assert corpus.count("French", "France") == 2


def test_a_ministry_is_that_of_the_articles_country():
    corpus = Corpus(
        *about("Russian Foreign Ministry", "Chinese Foreign Ministry", kind="organization"),
        "[China|place]'s [Foreign Ministry|organization] agreed.",
        "The [Foreign Ministry|organization] spoke in [Beijing|place].",
        "The [Foreign Ministry|organization] spoke in [Moscow|place], the capital of [Russia|place].",
        "The [Foreign Ministry|organization] spoke in [Peru|place].",
    )
    chinese, russian = corpus.id_of("Chinese Foreign Ministry"), corpus.id_of("Russian Foreign Ministry")
    *known, other = (corpus.id_of("Foreign Ministry", doc) for doc in (2, 3, 4, 5))
    assert known == [chinese, chinese, russian]
    assert other not in (chinese, russian)
