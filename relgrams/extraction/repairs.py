"""Mends the mistakes that the parser makes so regularly that a rule can undo them."""

from itertools import pairwise

from relgrams.english.calendar import names_days
from relgrams.english.lexicon import PREFIXES, QUOTING, SELDOM_PASSIVE
from relgrams.english.nouns import class_of, is_region
from relgrams.english.titles import TITLES
from relgrams.extraction.heads import is_time
from relgrams.extraction.sentence import Sentence

_ACTIVE_AFTER_S = SELDOM_PASSIVE | {"meet", "speak", "work", "campaign", "deal", "write", "argue"}
_HELD_BY_CONJUNCT = ("cc", "conj")
_CLOSING_MARKS = ('"', "”", "''", "’", "'")
_SUBORDINATORS = frozenset({"unless", "if", "when", "once", "although", "though", "while", "because"})


def repair(sentence: Sentence) -> None:
    """Change the parse of a sentence whose names are marked."""
    if "-" in sentence.words:
        _join_prefixes(sentence)
    if len(sentence.names) > 1:
        _appose_regions(sentence)
        _free_officeholders(sentence)
        if "<" in sentence.words:
            _drop_tickers(sentence)
    if "appos" in sentence.deps:
        _join_lists(sentence)
    if "relcl" in sentence.deps:
        _raise_relatives(sentence)
    if "auxpass" in sentence.deps:
        _read_as_has(sentence)
    _recover_subjects(sentence)
    _free_dates(sentence)
    root = sentence.deps.index("ROOT") if "ROOT" in sentence.deps else 0
    if sentence.tags[root][0] == "N":
        if sentence.kid(root, "nsubj") >= 0 and sentence.kid(root, "dobj") >= 0:
            # "The tax costs jobs": the parser knows a verb that the tagger took for a noun.
            sentence.tags[root] = "VBZ" if sentence.tags[root] == "NNS" else "VB"
        else:
            _promote_participle(sentence, root)
    _find_inverted_speakers(sentence)


def _read_as_has(sentence: Sentence) -> None:
    """The `'s` of `she's met with him` is `has`, and that of `she's charged with it` is `is`."""
    for token, dep in enumerate(sentence.deps):
        if dep == "auxpass" and sentence.words[token] in ("'s", "’s"):
            verb = sentence.heads[token]
            roles = {sentence.deps[kid] for kid in sentence.kids[verb]}
            active = sentence.lemmas[verb] in _ACTIVE_AFTER_S or not roles.isdisjoint(("dobj", "ccomp"))
            if active and "agent" not in roles:
                sentence.deps[token], sentence.lemmas[token] = "aux", "have"
                if (subject := sentence.kid(verb, "nsubjpass")) >= 0:
                    sentence.deps[subject] = "nsubj"


def _join_prefixes(sentence: Sentence) -> None:
    """`Co-founded` is three tokens, which the parser takes for three verbs."""
    words, offsets, lemmas, tags = sentence.words, sentence.offsets, sentence.lemmas, sentence.tags
    for hyphen in range(1, len(words) - 1):
        prefix, stem = hyphen - 1, hyphen + 1
        if words[hyphen] != "-" or words[prefix].lower() not in PREFIXES or prefix in sentence.name_at:
            continue
        if offsets[stem] == offsets[prefix] + len(words[prefix]) + 1 and words[stem].isalpha():
            top = min((stem, prefix, hyphen), key=sentence.depth)
            if top != stem:
                sentence.replace(top, stem)
            for part in (prefix, hyphen):
                for kid in sentence.kids[part]:
                    sentence.attach(kid, stem, sentence.deps[kid])
                sentence.attach(part, stem, "advmod" if tags[stem][0] == "V" else "compound")
                tags[part] = "AFX"
            lemmas[stem] = f"{words[prefix].lower()}-{lemmas[stem]}"


def _appose_regions(sentence: Sentence) -> None:
    """`Lyon, France` is one place, which the parser takes for a list or a compound."""
    for town, region in pairwise(sentence.names):
        if region.first != town.last + 2 or sentence.words[town.last + 1] != "," or town.type != "place":
            continue
        if not is_region(region.text) or is_region(town.text):
            continue
        if sentence.heads[town.head] == region.head:
            sentence.replace(region.head, town.head)
        elif sentence.heads[region.head] != town.head:
            continue
        for kid in sentence.kids[region.head]:
            if sentence.deps[kid] in _HELD_BY_CONJUNCT or kid < town.first:
                sentence.attach(kid, town.head, sentence.deps[kid])
        sentence.attach(region.head, town.head, "appos")


def _free_officeholders(sentence: Sentence) -> None:
    """In `Ambassador to Peru Ann Lee`, the parser takes the person for the preposition's object."""
    heads = sentence.heads
    for post, person in pairwise(sentence.names):
        if person.type != "person" or post.type == "person" or post.last + 1 != person.first:
            continue
        preposition = heads[person.head]
        title = heads[preposition]
        misread = heads[post.head] == person.head and sentence.deps[person.head] == "pobj"
        if misread and title == preposition - 1 and sentence.lemmas[title] in TITLES:
            sentence.attach(post.head, preposition, "pobj")
            sentence.replace(title, person.head)
            sentence.attach(title, person.head, "compound")


def _join_lists(sentence: Sentence) -> None:
    """In `the bank, the broker and the auditor`, the parser takes the second for an apposition."""
    lemmas, name_at = sentence.lemmas, sentence.name_at

    def form(noun: int) -> str:
        first = sentence.first(noun)
        if noun in name_at:
            return name_at[noun].type
        return lemmas[first] if sentence.tags[first] == "DT" else sentence.tags[noun]

    for token, dep in enumerate(sentence.deps):
        if dep == "appos" and sentence.kid(token, "conj") >= 0 and lemmas[sentence.first(token) - 1] == ",":
            head = sentence.heads[token]
            address = token in name_at and is_region(name_at[token].text)
            if not address and all(form(item) == form(head) for item in sentence.conjuncts(token)):
                sentence.deps[token] = "conj"


def _drop_tickers(sentence: Sentence) -> None:
    """In `Acme Corp <ACM>`, the parser takes the stock's symbol for the head."""
    for company, symbol in pairwise(list(sentence.names)):
        if symbol.first == symbol.last == company.last + 2 and sentence.words[company.last + 1] == "<":
            if sentence.heads[company.head] == symbol.head:
                sentence.replace(symbol.head, company.head)
                for kid in sentence.kids[symbol.head]:
                    sentence.attach(kid, company.head, sentence.deps[kid])
            sentence.names.remove(symbol)
            del sentence.name_at[symbol.head]


def _promote_participle(sentence: Sentence, root: int) -> None:
    """`The firm, a lender, moved to Leeds.` is a clause, which the parser takes for a noun and a participle."""
    verb = sentence.kids[root][-1] if sentence.kids[root] else root
    if sentence.deps[verb] != "acl" or not sentence.words[verb].endswith("ed") or sentence.words[-1] != ".":
        return
    definite = sentence.lemmas[0] == "the" or root in sentence.name_at
    if definite and sentence.kid(verb, "agent") < 0 and sentence.first(verb) == verb:
        sentence.replace(root, verb)
        sentence.attach(root, verb, "nsubj")
        sentence.tags[verb] = "VBD"


def _find_inverted_speakers(sentence: Sentence) -> None:
    """In `"...," said the mayor`, the parser may take the mayor for an object."""
    words, tags = sentence.words, sentence.tags
    for verb in range(2, len(words) - 1):
        if tags[verb] not in ("VBD", "VBZ") or (
            words[verb - 1] != "," and words[verb - 1] not in _CLOSING_MARKS
        ):
            continue
        speaker, subject = sentence.kid(verb, "dobj"), sentence.kid(verb, "nsubj")
        after_quote = words[verb - 1] in _CLOSING_MARKS
        clausal = subject < 0 and 0 <= sentence.kid(verb, "ccomp") < verb
        quoting = sentence.lemmas[verb] in QUOTING
        inverted = (
            (after_quote and clausal)
            or (quoting and clausal)
            or (after_quote and sentence.lemmas[verb] == "say")
        )
        if speaker > verb and inverted and sentence.first(speaker) == verb + 1:
            if 0 <= subject < verb:
                sentence.deps[subject] = "dep"
            sentence.deps[speaker] = "nsubj"


def _raise_relatives(sentence: Sentence) -> None:
    """In `a man from Leeds who fled`, the parser may hang the clause from the place."""
    heads, deps = sentence.heads, sentence.deps
    for verb, dep in enumerate(deps):
        if dep != "relcl" or sentence.lemmas[sentence.first(verb)] not in ("who", "whom", "whose"):
            continue
        noun = heads[verb]
        if deps[noun] == "pobj" and _kind(sentence, noun) not in ("person", "other"):
            above = noun
            while deps[above] in ("pobj", "prep") and _kind(sentence, above) != "person":
                above = heads[above]
            if _kind(sentence, above) == "person" and sentence.tags[above][0] == "N":
                sentence.attach(verb, above, "relcl")


def _free_dates(sentence: Sentence) -> None:
    """In `met on Monday in Rome`, the parser may hang the place from the date."""
    deps, heads = sentence.deps, sentence.heads
    for token, dep in enumerate(deps):
        noun = heads[token]
        if dep != "prep" or noun > token or sentence.lemmas[token] == "of" or not is_time(sentence, noun):
            continue
        top = heads[noun] if deps[noun] == "pobj" else noun
        inner = sentence.kid(token, "pobj")
        dated = (
            inner >= 0
            and not is_time(sentence, inner)
            and names_days(sentence.spelled(min(top, sentence.first(noun)), noun))
        )
        if dated and deps[top] in ("prep", "npadvmod") and sentence.tags[heads[top]][0] == "V":
            sentence.attach(token, heads[top], "prep")


def _kind(sentence: Sentence, noun: int) -> str:
    name = sentence.name_at.get(noun)
    return name.type if name else class_of(sentence.lemmas[noun])


def _recover_subjects(sentence: Sentence) -> None:
    """The parser takes `the state intervenes` for one noun phrase, or its noun for part of the verb."""
    deps, tags, words = sentence.deps, sentence.tags, sentence.words
    for noun, dep in enumerate(deps[:-1]):
        verb = noun + 1
        if dep != "compound" or sentence.heads[noun] != verb or verb in sentence.name_at:
            continue
        if (
            tags[verb] in ("VBZ", "VBD")
            and deps[verb] in ("ROOT", "advcl")
            and sentence.kid(verb, "nsubj") < 0
        ):
            _make_subject(sentence, noun, verb)
        elif tags[verb] == "NNS" and words[verb + 1 : verb + 2] == [","]:
            mark, head = sentence.first(verb) - 1, sentence.heads[verb]
            if mark < 0 or sentence.lemmas[mark] not in _SUBORDINATORS:
                continue
            main = sentence.heads[mark] if head == mark else head
            others = [
                kid for kid in sentence.kids[main] if kid > verb and deps[kid] in ("nsubj", "nsubjpass")
            ]
            if others and deps[verb] in ("nsubj", "pobj") and main != mark:
                _make_subject(sentence, noun, verb)
                sentence.attach(verb, main, "advcl")
                sentence.attach(mark, verb, "mark")
                tags[verb] = "VBZ"


def _make_subject(sentence: Sentence, noun: int, verb: int) -> None:
    for kid in sentence.kids[verb]:
        if kid < noun and sentence.deps[kid] in ("det", "amod", "compound", "poss"):
            sentence.attach(kid, noun, sentence.deps[kid])
    sentence.deps[noun] = "nsubj"
