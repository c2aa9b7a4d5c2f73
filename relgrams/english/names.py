"""How people's names are built. Given names come from Faker's lists, and nicknames from `nicknames`."""

from collections import Counter
from functools import cache
from importlib import import_module

from anyascii import anyascii
from nicknames import NickNamer

from relgrams.english.words import word_set

PARTICLES = word_set("al el ul bin bint ibn ben de del della der den di da das do dos du la le van von ter")
"""The small words that open a surname."""
GENERATIONS = word_set("jr sr ii iii iv")
HONORIFIC_GENDERS = {"mr": "he", "mrs": "she", "ms": "she", "miss": "she", "lady": "she", "lord": "he"}
"""The honorifics that stay in a name when they are all that tells two spouses apart."""

_GIVEN_TOO = word_set("al ben van della")
"""`Al Gore` and `Ben Carson` start with given names."""
_LOCALES = (
    *("en", "en_US", "en_GB", "en_IE", "en_IN", "en_KE", "en_NZ", "de_DE", "de_CH", "es_ES", "es_MX"),
    *("fr_FR", "fr_BE", "fr_DZ", "it_IT", "nl_NL", "pt_BR", "sv_SE", "pl_PL", "ro_RO", "tr_TR"),
)
_RHYMING = word_set(
    "bill=william billy=william bob=robert bobby=robert dick=richard ted=edward teddy=edward ned=edward "
    "peggy=margaret tony=anthony"
)
_AGREEMENT = 0.75


@cache
def _genders() -> dict[str, str]:
    votes: dict[str, Counter[str]] = {"he": Counter(), "she": Counter()}
    for locale in _LOCALES:
        provider = import_module(f"faker.providers.person.{locale}").Provider
        for gender, names in (("he", provider.first_names_male), ("she", provider.first_names_female)):
            votes[gender].update({anyascii(name).lower() for name in names})
    total = votes["he"] + votes["she"]
    agreed = {
        name: gender
        for gender, counts in votes.items()
        for name, count in counts.items()
        if count >= _AGREEMENT * total[name]
    }
    return dict.fromkeys(total, "") | agreed


def is_given_name(word: str) -> bool:
    return anyascii(word).lower() in _genders()


def gender_of(given_name: str) -> str | None:
    """`he` or `she` for a given name on which the lists of most countries agree."""
    return _genders().get(anyascii(given_name).lower()) or None


@cache
def _nicknames() -> NickNamer:
    return NickNamer()


def is_nickname(short: str, given_name: str) -> bool:
    """Whether `bill` may stand for `william`."""
    # The list also has far-fetched pairs, such as `bill` for `robert`.
    alike = short[0] == given_name[0] or short[:3] in given_name or f"{short}={given_name}" in _RHYMING
    return alike and short in _nicknames().nicknames_of(given_name)


def personal_words(key: str) -> list[str]:
    """The words of a person's folded name, less an honorific and particles: `mrs le pen` gives `pen`."""
    *before, last = key.split()
    if before and before[0] in HONORIFIC_GENDERS:
        del before[0]
    kept = [
        word for at, word in enumerate(before) if word not in PARTICLES or (at == 0 and word in _GIVEN_TOO)
    ]
    return [*kept, last]


def split_generation(words: list[str]) -> tuple[list[str], str]:
    """The words of a name without its `jr`, and that word if it has one."""
    return (words[:-1], words[-1]) if len(words) > 1 and words[-1] in GENERATIONS else (words, "")
