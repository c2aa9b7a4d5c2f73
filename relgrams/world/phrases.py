"""Phrases: a relation's words with the syntax taken away, as in `president of`, `own` or `be bear in`.

A phrase is lemmas, read from its subject to its other name. Those of a compound are joined by `_`, a passive
starts with `be`, and a phrase whose subject is an owner starts with `'s`.
"""

from relgrams.english.lexicon import LESSER_CAPITALS, word_set

PREPOSITIONS = word_set(
    "aboard about above across after against along alongside amid among around as at before behind below beside "
    "between beyond by despite during for from in inside into like near of off on onto outside over since than "
    "through throughout to toward towards under until upon via with within without"
)
ARTICLES = frozenset({"a", "an", "the"})
FORMS_OF_BE = frozenset({"be", "is", "are", "was", "were", "been", "being"})
OWNER = "'s"
FUNCTION_WORDS = PREPOSITIONS | {"be", OWNER}

BELONGING = frozenset({"of", "at", "for", "with"})
"""After a noun these say the same: a professor of, at or with a university."""

QUALIFIERS = LESSER_CAPITALS | word_set(
    "former vice deputy assistant associate acting half opposition rebel separatist party campaign"
)
"""Whoever holds an office with one of these does not hold the office."""

OF_A_COUNTRY = word_set(
    "president minister chancellor premier secretary king queen prince princess emperor sultan emir monarch ruler "
    "dictator leader chief head governor mayor senator representative congressman congresswoman lawmaker mp "
    "ambassador envoy diplomat official spokesman spokeswoman spokesperson commander general citizen ally candidate "
    "nominee chairman chairwoman captain"
)
"""People who are `of` what an adjective names. Any other is only `from` there."""

AGENTS = {
    "owner": "own",
    "founder": "found",
    "creator": "create",
    "inventor": "invent",
    "maker": "make",
    "winner": "win",
    "buyer": "buy",
    "killer": "kill",
    "successor": "succeed",
    "author": "write",
}
"""To be the owner of a thing is to own it. Not every such noun keeps its verb's sense: a speaker, a reporter."""

ABBREVIATIONS = {"ceo": "chief_executive", "pm": "prime_minister", "vp": "vice_president"}

_CONTRASTS = (
    "buy sell rent lend borrow",
    "purchase sale",
    "buyer seller",
    "import export",
    "win lose",
    "support oppose",
    "accept reject",
    "agree disagree",
    "confirm deny",
    "praise criticize criticise",
    "attack defend",
    "hire fire",
    "arrive leave depart return",
    "come go",
    "give take receive send",
    "ask tell answer say",
    "marry divorce",
    "bear die",
    "precede follow",
    "predecessor successor",
    "friend enemy",
    "ally rival",
    "teacher student",
    "ambassador diplomat",
    "senator congressman governor mayor",
    "north south east west northeast northwest southeast southwest",
    "father mother son daughter brother sister wife husband uncle aunt nephew niece cousin parent child "
    "grandfather grandmother grandson granddaughter widow girlfriend boyfriend",
)
_CONTRAST_OF = {word: group for group, words in enumerate(_CONTRASTS) for word in words.split()}


def contrasted(one: str, other: str) -> bool:
    """Whether two words occur alike, and so have close vectors, but cannot stand for each other."""
    return one != other and _CONTRAST_OF.get(one, -1) == _CONTRAST_OF.get(other, -2)


def content(phrase: str) -> list[str]:
    """A phrase's words, less its prepositions, `be` and `'s`."""
    return [word for word in phrase.split() if word not in FUNCTION_WORDS]
