"""Two names are paired where the path between them can state a relation."""

import pytest

from relgrams.extraction.paths import path_between
from tests.extraction.examples import pairs, parse

ANN, BOB, VEXO, OSLO = "[Ann Lee|person]", "[Bob Ray|person]", "[Vexo|organization]", "[Oslo|place]"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{ANN} owns {VEXO}.", ["Ann Lee <-nsubj<-own->dobj-> Vexo"]),
        (f"{ANN} took over {VEXO}.", ["Ann Lee <-nsubj<-take_over->dobj-> Vexo"]),
        (f"{ANN}, the director of {VEXO}, resigned.", ["Ann Lee ->appos->director->prep->of->pobj-> Vexo"]),
        (
            f"{ANN}, a former vice president of {VEXO}, resigned.",
            ["Ann Lee ->appos->former_vice_president->prep->of->pobj-> Vexo"],
        ),
        (
            "[German|other] Chancellor [Angela Merkel|person] resigned.",
            ["German <-amod<-chancellor<-compound<- Angela Merkel"],
        ),
        (
            f"{ANN} and {BOB} visited {OSLO}.",
            ["Ann Lee <-nsubj<-visit->dobj-> Oslo", "Bob Ray <-nsubj<-visit->dobj-> Oslo"],
        ),
        (f"{ANN} retired and moved to {OSLO}.", ["Ann Lee <-nsubj<-move->prep->to->pobj-> Oslo"]),
        (f"The mayor, {ANN}, visited {OSLO}.", ["Ann Lee <-nsubj<-visit->dobj-> Oslo"]),
        ("It rained in [Dayton|place], [Ohio|place].", ["Dayton ->appos-> Ohio"]),
        ("It rained in [France|place], [Spain|place] and [Italy|place].", []),
        (f"{ANN} said that the weather in {OSLO} was bad.", []),
        (f"{VEXO}, an [Oslo-based|place] firm, grew.", ["Vexo ->acl->base->prep->in->pobj-> Oslo"]),
        (
            f"[Danish|other] opposition leader {ANN} resigned.",
            ["Danish <-amod<-opposition_leader<-compound<- Ann Lee"],
        ),
        (
            f"[French|other] [Senate|organization] President {ANN} resigned.",
            ["French Senate <-compound<-president<-compound<- Ann Lee"],
        ),
        (
            f"{ANN} is a professor of [English|other] at [Vexo University|organization].",
            ["Ann Lee <-nsubj<-be->attr->professor->prep->at->pobj-> Vexo University"],
        ),
        (
            f"{ANN} visited the [White|place] [House|organization].",
            ["Ann Lee <-nsubj<-visit->dobj-> White House"],
        ),
        (
            f"{ANN} is the son-in-law of {BOB}.",
            ["Ann Lee <-nsubj<-be->attr->son-in-law->prep->of->pobj-> Bob Ray"],
        ),
        (f"{ANN}, the director for [Asia|place], resigned.", []),
        (f"[NATO|organization] ambassador {ANN} resigned.", []),
        (f"[Republican|other] President {ANN} resigned.", []),
        (f"They sold [Altima|organization], the chairman of {VEXO}.", []),
        (
            f"{ANN}, head of research at {VEXO}, resigned.",
            ["Ann Lee ->appos->research_head->prep->at->pobj-> Vexo"],
        ),
        (
            f"{ANN}, the sales director of {VEXO}, resigned.",
            ["Ann Lee ->appos->sales_director->prep->of->pobj-> Vexo"],
        ),
        (
            f"[Vexo Press|organization] Secretary {ANN} resigned.",
            ["Vexo <-compound<-press_secretary<-compound<- Ann Lee"],
        ),
        (
            f"{ANN} chairs the [Board of|organization] Trade.",
            ["Ann Lee <-nsubj<-chair->dobj-> Board of Trade"],
        ),
        ("It rained in [Wuhan|place], [Hubei|place] province.", []),
    ],
)
def test_a_sentence_gives_its_pairs_and_no_others(text, expected):
    assert [" ".join(row) for row in pairs(text).select("arg1", "path", "arg2").rows()] == expected


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        (f"{ANN} does not own {VEXO}.", (True, False, None)),
        (f"{ANN} may buy {VEXO}.", (False, True, None)),
        (f"{ANN} owns {VEXO}, the clerk said.", (False, False, "clerk")),
        (f"{ANN}, the director of {VEXO}, may not resign.", (False, False, None)),
    ],
)
def test_a_pair_has_the_stance_of_its_own_words(text, stance):
    assert pairs(text).select("negated", "hedged", "attribution").rows() == [stance]


def test_a_pair_has_full_names_and_the_offsets_of_the_short_ones():
    found = pairs(f"{ANN} retired. Then [Lee|person] visited {OSLO}.")
    assert found.select("arg1", "arg1_start", "arg1_end", "arg1_type").rows() == [
        ("Ann Lee", 22, 25, "person")
    ]


def test_the_path_between_given_spans_runs_from_the_earlier():
    row = parse("It rained. The old mill stands on the river.").row(1, named=True)
    assert path_between(row, (38, 43), (15, 23)) == "<-nsubj<-stand->prep->on->pobj->"
    assert path_between(row, (15, 23), (19, 30)) is None
    assert path_between(row, (0, 2), (15, 23)) is None
