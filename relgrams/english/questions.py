"""The words that shape a question, and the words that may answer for each other."""

from relgrams.english.titles import RANKS
from relgrams.english.words import word_set

WH_WORDS = word_set("who whom whose what which where when why how")
FORMS_OF_BE = word_set("be am is are was were been being")
FORMS_OF_DO = word_set("do does did")
FUTURE = word_set("will would can could may might should shall must")
AUXILIARIES = FORMS_OF_BE | FORMS_OF_DO | FUTURE | word_set("has have had")
NEGATIONS = word_set("not never n't")
PREPOSITIONS = word_set(
    "about across after against among around as at before behind between by during for from in inside into near "
    "of off on onto outside over since through to toward towards under until with within without because"
)
DETERMINERS = word_set("a an the this that these those his her its their my our your any some")
FUNCTION_WORDS = (
    WH_WORDS
    | AUXILIARIES
    | NEGATIONS
    | PREPOSITIONS
    | DETERMINERS
    | word_set(
        "'s and or but if than then there it he she they him them we us i you me himself herself itself themselves "
        "many much ever now new current currently recently already also just up out back down mr mrs ms dr"
    )
)
"""They say nothing of what a question or a search is about."""

PLACE_PREPOSITIONS = word_set("in at near off outside inside to on into across from aboard")
LOCATED = word_set("be base headquarter locate lie city town village capital")
"""What says where something is."""
PLANNING = word_set("want plan hope intend seek expect propose try threaten promise vow agree offer aim")
SPEAKING = word_set("say tell tweet write think claim state")
"""What X did about Y, when the question asks for X's words."""
LIGHT_VERBS = word_set("carry commit launch make give hold take stage")
"""The noun after one of these says what was done."""
REPORTING = word_set("said says told tells reported wrote according added")
UNDECIDED = word_set("will would could may might if should plans plan expected next scheduled")
LATEST = word_set("new current currently now")
"""A question with one of these asks for an office's last holder."""
REASONS = word_set(
    "because because_of due_to over amid after following for citing saying to in_response_to in_protest"
)
MEANS = word_set("by with using of from after when while")
"""What may open the answer to "Why?", and to "How?"."""

LEADERS = word_set(
    "leader head chief boss president chancellor prime_minister premier king queen chairman chairwoman chairperson "
    "chair ceo chief_executive executive director secretary_general commander governor mayor administrator"
)
LESSER = RANKS | word_set("opposition candidate nominee hopeful")
"""Whoever has one of these in a title does not hold the office."""
CANDIDATES = word_set("candidate contender hopeful frontrunner front-runner")
"""Those who run for an office, and do not run it."""
RACES = {"president": "presidential", "mayor": "mayoral", "governor": "gubernatorial"}
"""Who runs for president is a presidential candidate."""
MEASURES = word_set(
    "rate rating share percentage percent proportion price cost toll population inflation unemployment growth "
    "value amount number turnout profit revenue salary age score size"
)
"""What is asked for with `what`, and answered with a number."""
LEADING = word_set("lead head run leader chief boss")
"""A question with one of these asks for any of the `LEADERS`."""

_LIKE_WORDS = """
ceo chief_executive; chairman chairwoman chairperson chair; spokesman spokeswoman spokesperson; lawyer attorney;
prime_minister premier pm; adviser advisor; ambassador envoy; wife spouse; husband spouse; coach manager;
own owner parent; found founder co-founder co-found; create creator; invent inventor; make maker; win winner;
buy buyer; kill killer; succeed successor replace replacement; write author writer;
direct director; attack attacker; sing singer perform; nominate nominee pick choose; earn make;
get obtain receive; move relocate transfer; hold host stage; hold convene; base headquarter;
employee worker staff; firm company; film movie; live reside; lose loss; meet meeting; resign resignation;
die death; elect election; bribe bribery; terrorist terror terrorism; vp vice_president; marry husband wife;
challenge challenger; remove dismiss oust; pay spend buy; visit trip; bid offer; design designer;
play star portray actor actress; lift strip revoke; withdraw pull; block halt suspend; capture seize retake;
reveal disclose report; accuse allege; sell sale; shoot gun_down; speak address; treat treatment; fail failure;
support back backer ally; propose proposal; work employ; claim claim_responsibility;
organise organiser organize organizer
"""
LIKE_WORDS = [word_set(group) for group in _LIKE_WORDS.split(";")]
"""Nouns of one meaning, and a verb with its doer or its deed. `synonyms` has the verbs of one meaning."""

CONVERSES = (("die", "kill"),)
"""The subject of the first is the object of the second."""

KINDS_OF_NAME = {
    **dict.fromkeys(word_set("country nation state city town province region island place"), "place"),
    **dict.fromkeys(word_set("company firm group party agency bank team club union court"), "organization"),
}
