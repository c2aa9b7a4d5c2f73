"""Titles, offices and the words that qualify them. All are lower-case lemmas."""

from relgrams.english.words import word_set

HONORIFICS = {
    **dict.fromkeys(word_set("mr mr. sir lord"), "he"),
    **dict.fromkeys(word_set("mrs mrs. ms ms. miss dame lady madam"), "she"),
    **dict.fromkeys(word_set("dr dr."), ""),
}
SHORT_TITLES = {
    short + stop: title
    for short, title in (
        entry.split("=")
        for entry in word_set(
            "sen=senator rep=representative gov=governor gen=general col=colonel lt=lieutenant maj=major "
            "sgt=sergeant capt=captain adm=admiral prof=professor rev=reverend pres=president"
        )
    )
    for stop in ("", ".")
}
TITLES = frozenset(SHORT_TITLES) | word_set(
    "president minister chancellor secretary senator representative governor mayor judge justice general colonel "
    "lieutenant major sergeant captain admiral commander chief chairman chairwoman chair director ceo executive "
    "officer leader speaker spokesman spokeswoman spokesperson ambassador professor king queen prince princess "
    "pope bishop archbishop cardinal father premier congressman congresswoman attorney commissioner sheriff "
    "adviser advisor coach manager counsel prosecutor editor correspondent reverend emperor councilman councilwoman "
    "councillor lawmaker assemblyman detective inspector superintendent taoiseach"
)
BEFORE_NAMES = TITLES | HONORIFICS.keys()
OFFICES = word_set(
    "secretary_of_state secretary_of_defense secretary_of_defence secretary_of_commerce secretary_of_energy "
    "secretary_of_education secretary_of_labor minister_of_state minister_of_defense minister_of_defence "
    "minister_of_finance minister_of_justice minister_of_health chief_of_staff head_of_state"
)
QUALIFIERS = word_set(
    "former ex late then onetime outgoing retired ousted deposed sacked fired disgraced previous acting interim "
    "caretaker incoming elect designate shadow honorary"
)
RANKS = word_set("vice deputy assistant associate")
"""A deputy prime minister is no prime minister."""
