"""The lemmas that a typed word may stand for. Guesses are generous, since the corpus chooses among them."""

_IRREGULAR = """
be am is are was were been being; have has had; do does did done; go went gone; arise arose arisen; bear
bore born borne; beat beaten; become became; begin began begun; bend bent; bind bound; bite bit bitten;
bleed bled; blow blew blown; break broke broken; breed bred; bring brought; build built; burn burnt; buy
bought; catch caught; choose chose chosen; cling clung; come came; creep crept; deal dealt; die dying; dig
dug; draw drew drawn; drink drank drunk; drive drove driven; eat ate eaten; fall fell fallen; feed fed; feel
felt; fight fought; find found; flee fled; fling flung; fly flew flown; forbid forbade forbidden; foresee
foresaw foreseen; forget forgot forgotten; forgive forgave forgiven; freeze froze frozen; get got gotten;
give gave given; grind ground; grow grew grown; hang hung; hear heard; hide hid hidden; hold held; keep
kept; kneel knelt; know knew known; lay laid; lead led; leap leapt; learn learnt; leave left; lend lent; lie
lay lain lying; light lit; lose lost; make made; mean meant; meet met; mislead misled; overcome overcame;
oversee oversaw overseen; overtake overtook overtaken; overthrow overthrew overthrown; pay paid; plead pled;
prove proven; rebuild rebuilt; repay repaid; rewrite rewrote rewritten; ride rode ridden; ring rang rung;
rise rose risen; run ran; say said; see saw seen; seek sought; sell sold; send sent; shake shook shaken;
shine shone; shoot shot; show shown; shrink shrank shrunk; sing sang sung; sink sank sunk; sit sat; slay
slew slain; sleep slept; slide slid; speak spoke spoken; speed sped; spend spent; spin spun; spring sprang
sprung; stand stood; steal stole stolen; stick stuck; sting stung; strike struck stricken; swear swore
sworn; sweep swept; swim swam swum; swing swung; take took taken; teach taught; tear tore torn; tell told;
think thought; throw threw thrown; tie tying; undergo underwent undergone; understand understood; undertake
undertook undertaken; uphold upheld; wake woke woken; wear wore worn; weep wept; win won; wind wound;
withdraw withdrew withdrawn; withhold withheld; write wrote written; child children; criterion criteria;
datum data; foot feet; medium media; mouse mice; person people; phenomenon phenomena; tooth teeth; i me; he
him; she her; we us; they them
"""
IRREGULAR = {form: words[0] for words in map(str.split, _IRREGULAR.split(";")) for form in words[1:]}

ENDINGS = (
    ("s", ""),
    ("es", ""),
    ("es", "is"),
    ("ies", "y"),
    ("ves", "f"),
    ("ves", "fe"),
    ("men", "man"),
    ("ed", ""),
    ("ed", "e"),
    ("ied", "y"),
    ("ing", ""),
    ("ing", "e"),
)


def lemmas_of(word: str) -> list[str]:
    """`word` itself, then whatever it may be an inflection of."""
    guesses = [word, IRREGULAR.get(word, word)]
    for ending, replacement in ENDINGS:
        stem = word.removesuffix(ending)
        if stem != word and len(stem + replacement) > 1:
            guesses.append(stem + replacement)
            if ending in ("ed", "ing") and not replacement and stem[-1] == stem[-2]:
                guesses.append(stem[:-1])
    return list(dict.fromkeys(guesses))
