"""Phrases that can say the same of two names, and words that cannot, however alike their uses are."""

from relgrams.english.words import word_set

_SYNONYMS = (
    "meet, meet with, hold meeting with, have meeting with, hold talk with, have talk with, sit down with",
    "speak with, speak to, talk with, talk to, have conversation with",
    "visit, travel to, pay visit to, make visit to, make trip to, tour",
    "arrive in, arrive at, land in",
    "criticize, slam, blast, denounce, condemn, rebuke, berate, lash out at, hit out at, decry, assail",
    "praise, hail, laud, commend, applaud",
    "support, back, endorse, express support for, voice support for",
    "urge someone to do, call on, call upon, appeal to, press someone to do",
    "kill, murder, assassinate, slay, gun down, shoot dead, assassin of, killer of, murderer of",
    "defeat, beat, win against",
    "buy, purchase, acquire, take over, buyer of",
    "own, owner of",
    "found, establish, set up, founder of",
    "co-found, co-founder of",
    "lead, head, run, head of, leader of, chief of",
    "chair, chairman of",
    "write, author, author of, pen",
    "win, winner of",
    "succeed, successor of, successor to",
    "marry, wed, be marry to, be married to",
    "fire, sack, dismiss",
    "appoint, name, pick, choose, tap, select",
    "appoint someone as, name someone as, pick someone as, choose someone as, tap someone as",
    "capture, seize, take control of, seize control of",
    "recapture, retake",
    "leave, quit, withdraw from, pull out of",
    "sue, file lawsuit against, file suit against",
    "cooperate with, collaborate with, partner with, work with, team up with",
    "live in, reside in, resident of, have home in, have house in, have apartment in, have residence in",
    "study at, be educate at, graduate from, graduate of",
    "be in, be base in, be locate in, be situate in, be headquarter in, lie in, be at, have headquarters in, "
    "have office in, have bureau in, have branch in, have plant in, have factory in",
    "be bear in, be bear at",
    "be from, come from, hail from, native of",
    "work for, work at, be with, be employ by",
    "be part of, belong to, unit of, subsidiary of, division of, arm of, branch of, part of",
    "prime minister of, premier of",
)
_CONTRASTS = (
    "buy sell rent lend borrow",
    "import export",
    "win lose",
    "support oppose",
    "accept reject",
    "confirm deny",
    "praise criticize defend",
    "attack defend",
    "hire fire appoint",
    "arrive leave join",
    "give take receive",
    "marry divorce",
    "bear die",
    "predecessor successor",
    "friend enemy ally rival",
    "father mother son daughter brother sister wife husband",
)
_SYNONYM_OF = {phrase: group for group, line in enumerate(_SYNONYMS) for phrase in line.split(", ")}
_CONTRASTED = {
    (one, other) for line in _CONTRASTS for one in line.split() for other in line.split() if one != other
}

LOCATING = [
    phrase
    for phrase, group in _SYNONYM_OF.items()
    if group in (_SYNONYM_OF["be in"], _SYNONYM_OF["be from"], _SYNONYM_OF["be bear in"])
]
"""Phrases that say where something is, or is from."""
SYMMETRIC = frozenset(
    {
        *word_set(
            "meet marry wed divorce debate date border neighbor_of ally_of partner_of rival_of friend_of"
        ),
        *(
            f"{verb} with"
            for verb in word_set("meet talk speak merge clash negotiate compete cooperate collaborate")
        ),
        *(
            f"{verb} with"
            for verb in word_set("partner work argue spar team_up hold_talk hold_meeting share_border")
        ),
        *word_set(
            "be_marry_to be_married_to be_near sign_agreement_with sign_deal_with reach_agreement_with speak_to talk_to"
        ),
    }
)
"""Phrases that English also uses of two parties together: `they met`, `they are neighbors`."""
BELONGING = word_set("of at for with")
"""After a noun these say the same: a professor of, at or with a university."""
PREPOSITIONS = word_set(
    "aboard about above across after against along alongside amid among around as at before behind below beside "
    "between beyond by despite during for from in inside into like near of off on onto outside over since than "
    "through throughout to toward towards under until upon via with within without"
)


def synonym_group(phrase: str) -> int | None:
    """Equal for phrases that can say the same."""
    return _SYNONYM_OF.get(phrase)


def contrasted(one: str, other: str) -> bool:
    """Whether two head words are opposites, or alternatives that exclude each other."""
    return (one, other) in _CONTRASTED
