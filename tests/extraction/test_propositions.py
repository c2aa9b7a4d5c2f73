"""A proposition is a whole statement about two names, in English."""

import pytest

from tests.extraction.examples import pairs

ANN, BOB, CY = "[Ann Lee|person]", "[Bob Ray|person]", "[Cy Moss|person]"
VEXO, NORDA, OSLO = "[Vexo|organization]", "[Norda|organization]", "[Oslo|place]"


def statements(text):
    rows = pairs(text).filter(negated=False, hedged=False)
    return {
        " ".join(filter(None, row)) for row in rows.select("arg1", "wording", "arg2", "complement").rows()
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{ANN} owns {VEXO}.", {"Ann Lee owns Vexo"}),
        (f"{VEXO} was taken over by {NORDA}.", {"Norda took over Vexo"}),
        (f"{ANN} and {BOB} visited {OSLO}.", {"Ann Lee visited Oslo", "Bob Ray visited Oslo"}),
        (f"{ANN} and {BOB} met on Monday.", {"Ann Lee met Bob Ray"}),
        (f"{ANN} retired. She moved to {OSLO}.", {"Ann Lee moved to Oslo"}),
        (f"The mayor, {ANN}, criticised {BOB}.", {"Ann Lee criticized Bob Ray"}),
        (f"{ANN}'s meeting with {BOB} was brief.", {"Ann Lee met Bob Ray"}),
        (f"{ANN} said that the weather in {OSLO} was bad.", set()),
    ],
)
def test_a_verb_states_its_propositions_and_no_others(text, expected):
    assert statements(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{ANN} took a dig at {BOB}.", {"Ann Lee took a dig at Bob Ray"}),
        (f"{ANN} accused {BOB} of fraud.", {"Ann Lee accused Bob Ray of fraud"}),
        (f"{ANN} urged {BOB} to resign.", {"Ann Lee urged Bob Ray to resign"}),
        (f"{VEXO} was sold to {NORDA}.", {"Vexo was sold to Norda"}),
        (f"{VEXO} ended the practice under pressure from {NORDA}.", set()),
        (f"{ANN} admitted lying to {VEXO}.", {"Ann Lee lied to Vexo"}),
        (f"{VEXO}, once owned by {NORDA}, grew.", {"Norda owned Vexo"}),
        (f"{ANN} asked {BOB}, but nobody knew.", set()),
        (f"{ANN} told {BOB} that it rained.", set()),
        (f"{ANN} ousted {BOB} for misleading {CY}.",
         {"Ann Lee ousted Bob Ray for misleading Cy Moss", "Bob Ray misled Cy Moss"}),
        (f"{VEXO} and {NORDA} bought [Datix|organization] and [Altrona|organization], respectively.",
         {"Vexo bought Datix", "Norda bought Altrona"}),
    ],
)  # fmt: skip
def test_no_object_is_lost_and_no_subject_mistaken(text, expected):
    assert statements(text) == expected


@pytest.mark.parametrize(
    ("text", "whole"),
    [
        (f"{ANN} sent her son, {BOB}, to the ceremony.", "Ann Lee sent Bob Ray to the ceremony"),
        (f"{ANN}, {VEXO}'s agent in charge of sales, left.", "Ann Lee is an agent at Vexo in charge of sales"),
        (f"{ANN} drubbed {BOB}.", "Ann Lee drubbed Bob Ray"),
        (f"{VEXO} founder Rep. {ANN} spoke.", "Ann Lee is the founder of Vexo"),
        (f"{ANN} pleaded guilty to the murder of {BOB}.", "Ann Lee was convicted of murdering Bob Ray"),
        (f"{ANN}, a friend of {BOB}'s, spoke.", "Ann Lee is a friend of Bob Ray"),
    ],
)  # fmt: skip
def test_a_statement_is_whole(text, whole):
    assert whole in statements(text)


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        (f"{ANN}, who served as adviser to former Sen. {BOB}, is an author.", "served to"),
        (f"{ANN} felt guilty for the murder of {BOB}.", "convicted"),
        (f"{ANN} and {BOB} both married in 1990.", "married Bob"),
        (f"{ANN} came first, followed by {BOB}.", "followed"),
        (f"{ANN} scrapped the meeting, planned for {OSLO}, in a letter on Thursday.", "planned"),
        (f"{ANN} praised {BOB} and {CY}'s plan.", "praised Bob"),
        (
            f"{ANN}, president of the [Vexo Fund for Liberty|organization], which represents {BOB}, says so.",
            "Lee rep",
        ),
        (f"{ANN}, an aide to {BOB} who served as mayor of {OSLO}, spoke.", "Ray was"),
        (f"{ANN}, a pro-{BOB} strategist, spoke.", "strategist of"),
        (f"{ANN} was appointed city attorney by {BOB}.", "attorney by"),
        (f"{ANN} was the first member of {VEXO} to call for a vote.", "first member"),
        (f"{ANN} was a senator and leader of {VEXO}.", "senator"),
        (f"{ANN}, the [White House|organization] correspondent, spoke.", "correspondent for"),
        (f"[National Security|organization] Adviser {ANN} spoke.", "adviser of"),
        (f"It was linked to a desired meeting between {ANN} and {BOB}.", "met"),
        (f"{ANN}, the mayor of {OSLO} until 2090, spoke.", "was"),
        ("It rained in [Dayton|place], [Ohio|place], near [Xenia|place].", "Ohio is near"),
    ],
)
def test_a_statement_says_no_more_than_its_sentence(text, wrong):
    assert [each for each in statements(text) if wrong in each] == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{ANN}, the director of {VEXO}, resigned.", {"Ann Lee is the director of Vexo"}),
        (f"{ANN}, a former vice president of {VEXO}, resigned.", {"Ann Lee is a former vice president of Vexo"}),
        (f"Outgoing [French|other] President {ANN} spoke.", {"Ann Lee is the outgoing president of French"}),
        (f"[Chinese|other] Vice Foreign Minister {ANN} spoke.", {"Ann Lee is a vice foreign minister of Chinese"}),
        (f"[Danish|other] writer {ANN} died.", {"Ann Lee is a writer from Danish"}),
        (f"{ANN}, head of research at {VEXO}, resigned.", {"Ann Lee is the head of research at Vexo"}),
        (f"{ANN}, then a reporter for {VEXO}, resigned.", {"Ann Lee was a reporter for Vexo"}),
        (f"{ANN} served as mayor of {OSLO}.", {"Ann Lee was the mayor of Oslo"}),
        (f"{ANN} thanked her lawyer, {BOB}.", {"Ann Lee thanked Bob Ray", "Bob Ray is a lawyer for Ann Lee"}),
        (f"{ANN}, head of {VEXO}'s planning department, left.", {"Ann Lee is the head of Vexo 's planning department"}),
        (f"[Danish|other] singer and actress {ANN} died.", {"Ann Lee is a singer from Danish"}),
        (f"A former {VEXO} engineer, {ANN} helped them.", {"Ann Lee is a former engineer at Vexo"}),
        (f"{ANN}, one of {BOB}'s lawyers, resigned.", {"Ann Lee is one of the lawyers for Bob Ray"}),
        (f"Police held [US|place] citizens {ANN} and {BOB}.",
         {"Ann Lee is a citizen of US", "Bob Ray is a citizen of US"}),
        (f"[Vexo Trade Agency|organization] ([VTA|organization]) chief {ANN} left.",
         {"Ann Lee is the chief of Vexo Trade Agency"}),
        (f"{VEXO} is the second-largest bank in {OSLO}.", {"Vexo is the second-largest bank in Oslo"}),
        (f"{ANN} became the fifth {VEXO} coach to be fired.", set()),
        (f"{VEXO}'s [Africa|place] chief, {ANN}, resigned.", set()),
        (f"{ANN}, a past president of {VEXO}, spoke.", {"Ann Lee is a past president of Vexo"}),
        (f"He is the third [US|place] President {ANN} has met.", set()),
        (f"They met the spokesman of the [Russian|other] president, {ANN}.", set()),
        (f"{ANN} spoke to the [Russian|other] ambassador.", set()),
        (f"[Republican|other] Governor {ANN} resigned.", set()),
    ],
)  # fmt: skip
def test_a_role_keeps_its_qualifiers_and_its_holder(text, expected):
    """A demonym becomes its country when names become entities."""
    assert statements(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It rained in [Dayton|place], [Ohio|place].", {"Dayton is in Ohio"}),
        ("It rained in [New York|place], [Texas|place].", set()),
        ("It rained in [France|place], [Spain|place] and [Italy|place].", set()),
        ("It rained in the [Panyu|place] district of [Guangzhou|place].", {"Panyu is in Guangzhou"}),
        ("It rained in the [Syrian|other] city of [Homs|place].", {"Homs is a city in Syrian"}),
        ("[Henan|place] lies north of the [Yellow River|place].", {"Henan lies north of Yellow River"}),
        (f"{VEXO}, an [Oslo-based|place] firm, grew.", {"Vexo is based in Oslo"}),
        (f"{ANN} died at her home in {OSLO}.", {"Ann Lee has a home in Oslo"}),
        ("The [Supreme Court of Canada|organization] ruled.", {"Supreme Court of Canada is in Canada"}),
        ("She studied at [Washington University|organization].", set()),
        (f"Shares of {VEXO} ([Norway|place]) fell.", {"Vexo is in Norway"}),
        ("It rained in [Nimruz|place] province, [Afghanistan|place].", {"Nimruz is in Afghanistan"}),
        (f"{VEXO}'s {ANN} resigned.", {"Ann Lee is with Vexo"}),
        (f"{ANN} of {VEXO} in {OSLO} resigned.", {"Ann Lee is with Vexo", "Vexo is in Oslo"}),
    ],
)
def test_names_that_stand_together_say_where_they_belong(text, expected):
    assert statements(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"All eyes were on the talks between {ANN} and {BOB}.", {"Ann Lee held talks with Bob Ray"}),
        (f"{ANN} and {BOB} held a meeting on Monday.", {"Ann Lee met Bob Ray"}),
        (f"{ANN} resigned after a meeting with {BOB}.", {"Ann Lee met Bob Ray"}),
        (f"They discussed the possibility of a meeting between {ANN} and {BOB}.", set()),
        (f"The king cancelled {ANN}'s visit to {OSLO}.", set()),
        (f"Police found no evidence of {ANN}'s meeting with {BOB}.", set()),
        (f"{ANN} met with neither {BOB} nor {CY}.", set()),
        (f"{ANN} was sentenced to death for the murder of {BOB}.", {"Ann Lee was convicted of murdering Bob Ray"}),
        (f"{ANN} was charged with the murder of {BOB}.", {"Ann Lee was charged with murdering Bob Ray"}),
    ],
)  # fmt: skip
def test_a_noun_states_a_deed_only_if_it_happened(text, expected):
    assert statements(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "December 28: The [Russian|other] ambassador texts [Lee|person], according to a transition official.",
        f"The delegations, led by [Chinese|other] Vice-Foreign Minister {ANN} and a deputy, met on Monday.",
    ],
)
def test_a_misparsed_title_gives_nobody_an_office_that_they_lack(text):
    offices = pairs(text).filter(form="noun")
    assert set(offices["qualifier"]) <= {"vice"}


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        (f"{ANN} does not own {VEXO}.", (True, False, None)),
        (f"{ANN} may buy {VEXO}.", (False, True, None)),
        (f"{ANN} owns {VEXO}, the clerk said.", (False, False, "clerk")),
        (f"{ANN}, the director of {VEXO}, may not resign.", (False, False, None)),
        (f"{ANN}'s planned visit to {OSLO} is in doubt.", (False, True, None)),
    ],
)
def test_a_proposition_has_the_stance_of_its_own_words(text, stance):
    assert pairs(text).select("negated", "hedged", "attribution").rows() == [stance]


def test_a_proposition_keeps_its_structure_its_time_and_the_offsets_of_short_names():
    found = pairs(f"{ANN} retired. Then [Lee|person] became the acting press secretary of {VEXO} in 2019.")
    columns = ("arg1", "arg1_start", "arg1_end", "qualifier", "modifier", "head", "preposition")
    assert found.select(columns).rows() == [("Ann Lee", 22, 25, "acting", "press", "secretary", "of")]
    assert pairs(f"{ANN} visited {OSLO} in March.")["time"].to_list() == ["in March"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{ANN}, the mayor of {OSLO} from 1990 to 1994, died.", ("was the mayor of", "from 1990 to 1994", None)),
        (f"{ANN}, mayor of {OSLO} since 2011, resigned on Monday.", ("is the mayor of", "2011", "since")),
        (f"{ANN} was mayor of {OSLO} until 2004.", ("was the mayor of", "2004", "until")),
        (f"{ANN}, the mayor of {OSLO}, resigned on Monday.", ("is the mayor of", None, None)),
    ],
)  # fmt: skip
def test_an_office_has_its_own_term(text, expected):
    assert pairs(text).select("wording", "time", "time_bound").rows() == [expected]
