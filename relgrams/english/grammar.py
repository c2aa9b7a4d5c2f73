"""The forms that make a statement grammatical: finite verbs and articles."""

from functools import cache

from relgrams.english.inflection import lemminflect_table
from relgrams.english.words import word_set

_PAST, _PARTICIPLE, _PRESENT = 0, 1, 3


@cache
def _verbs() -> dict[str, list[str]]:
    """Each verb's forms, from lemminflect's table. Importing the library would load spaCy."""
    lines = (line.split(",") for line in lemminflect_table("infl_lu").splitlines())
    return {row[0]: [forms.partition("/")[0] for forms in row[2:]] for row in lines if row[1] == "verb"}


def _form(lemma: str, which: int) -> str:
    """A prefix stays as it is: `co-founded`. The table leaves out a participle that is the past."""
    prefix, hyphen, stem = lemma.rpartition("-")
    regular = stem + "s" if which == _PRESENT else stem.removesuffix("e") + "ed"
    forms = _verbs().get(stem)
    listed = forms and (forms[which] or (which == _PARTICIPLE and forms[_PAST]))
    return prefix + hyphen + (listed or regular)


def conjugate(lemma: str, *, past: bool) -> str:
    """`met` or `meets`."""
    return _form(lemma, _PAST if past else _PRESENT)


def participle(lemma: str) -> str:
    """`taken`, `killed`."""
    return _form(lemma, _PARTICIPLE)


def is_verb(lemma: str) -> bool:
    return lemma.rpartition("-")[2] in _verbs()


def american(verb: str) -> str:
    """`criticize` for `criticise`."""
    respelled = verb.removesuffix("ise") + "ize"
    return respelled if verb.endswith("ise") and len(verb) > 7 and respelled in _verbs() else verb


def indefinite(words: str) -> str:
    """The words after `a` or `an`."""
    first = words.partition(" ")[0].partition("-")[0]
    if first.isupper() and (len(first) <= 3 or "." in first):  # read letter by letter
        vowel = first[0] in "AEFHILMNORSX"
    else:
        lower = first.lower()
        vowel = lower.startswith((*"aeiou8", "hono", "heir", "hour")) and not lower.startswith(
            ("eu", "uni", "one", "uk", "ut", "ug", "uru")
        )
    return f"{'an' if vowel else 'a'} {words}"


_DEFINITE_HEADS = word_set(
    "administration agency assembly association authority board bureau commission committee conference council "
    "court department federation forum foundation front fund house institute league ministry movement office "
    "organisation organization party senate service society union army navy force republic kingdom states nations "
    "emirates islands sea ocean river gulf peninsula strip netherlands philippines bahamas maldives gambia"
)


def takes_the(name: str) -> bool:
    """Whether a name that is no person's looks like one that follows `the`: `United States`, `Bank of England`."""
    words = name.lower().split()
    return bool(words) and (words[-1] in _DEFINITE_HEADS or "of" in words[1:3])
