"""The words of violence, and of the quarrels that borrow its verbs: a senator attacks, blasts and fires back."""

from relgrams.english.words import word_set

HARM_VERBS = word_set("kill die injure shoot stab detonate kidnap burn damage")
"""The senses that are seldom figures of speech."""
PARTS_OF_AN_ATTACK = word_set("attack shoot stab detonate kill die injure claim_responsibility")
"""Any of these may tell of the same happening as another, even if a small corpus does not show it."""
FORCE_VERBS = word_set(
    "attack clash destroy hit strike target fight battle blast hurt wound assault threaten"
)
"""The verbs that are as often said of words as of weapons."""

COMBATANTS = word_set(
    "soldier serviceman servicemen troop trooper marine commando combatant fighter guerrilla rebel insurgent militant "
    "militiaman militiamen militia terrorist subversive extremist jihadist jihadi gunman gunmen attacker assailant "
    "bomber commander sergeant corporal lieutenant army military battalion brigade regiment patrol enemy force unit"
)
"""Whoever bears arms, and their units."""
MILITARY_POSTS = word_set("garrison barrack position checkpoint outpost")
