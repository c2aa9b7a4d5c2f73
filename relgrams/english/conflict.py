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
VIOLENT_WORDS = word_set(
    "bomb bombing bomber explosion explosive suicide gun gunman gunmen gunfire rifle knife machete bullet missile "
    "rocket mortar artillery airstrike warplane drone chemical deadly fatal fatally killed killing kill dead died "
    "death wounded injured casualty casualties victim survivor terror terrorist terrorism militant rebel insurgent "
    "jihadist troop soldier police arrested suspect injury injuries shot stabbed beaten violent violence mosque"
)
QUARREL_WORDS = word_set(
    "tweet tweeted twitter speech remark comment interview ad debate campaign candidate rival opponent critic "
    "criticism criticized personal political verbal insult rhetoric media press journalist democrat republican "
    "senator sen rep lawmaker party judge calling called democracy freedom right policy record cyber hacker computer"
)
FIGURATIVE_MODIFIERS = word_set(
    "heart cardiac panic asthma anxiety cyber hacking phishing verbal personal political partisan legal court twitter "
    "media charm custody budget trade primary uphill"
)
"""After one of these an attack, an arrest or a battle is no act of force."""
