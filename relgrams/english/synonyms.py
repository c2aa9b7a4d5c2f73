"""Verbs that mean the same in the news, given the kind of object that they have."""

import re
from functools import cache
from typing import NamedTuple

ACTOR, THING, IDEA, NOTHING = "<actor>", "<thing>", "<idea>", ""
"""The kinds of object: people and their bodies, physical things and sums, all else, and none."""

_KINDS = {"a": ACTOR, "t": THING, "i": IDEA, "0": NOTHING}

# A line is one meaning, named after its first verb, with the kinds of object that give it. The subject of `~verb`
# is the others' object, and so is what follows the preposition of `verb>preposition`.
_MEANINGS = """
a kill murder assassinate slay massacre slaughter gun_down shoot_dead behead
0 die perish pass_away
a injure wound hurt maim
at0 attack assault ambush bomb bombard shell machinegun machine-gun strafe dynamite open_fire>on,at,against
a shoot
a stab knife
a torture
a rape
t hijack
t detonate set_off blow_up ~explode ~go_off
t destroy demolish raze wreck flatten
t damage cause_damage>to
t0 burn torch burn_down set_fire>to set_ablaze ~catch_fire
a kidnap abduct take_hostage
a blame
0 claim_responsibility claim_attack claim_bombing claim_blast claim_credit
a arrest detain apprehend nab capture round_up take_into_custody take_prisoner
a charge indict arraign
a convict find_guilty
a sentence
a fine
a pardon
a impeach
a subpoena
0 testify give_testimony
a jail imprison incarcerate
a acquit exonerate
a release free
a question interrogate
a deport expel
a extradite
a sue file_lawsuit>against file_suit>against
ati investigate probe
at raid
a rescue save
at0 evacuate
at0 flee escape
t steal loot
at seize confiscate
t capture recapture retake liberate overrun
a0 clash>with fight>with battle>with
a0 meet>with confer>with hold_talk>with
a0 speak>with,to talk>with,to phone telephone
at visit tour travel>to pay_visit>to make_visit>to
0 arrive>in,at
i0 negotiate bargain
i discuss debate
i sign ink
0 reach_agreement reach_deal strike_deal
i approve pass ratify adopt
i reject turn_down vote_down
i veto
i cancel scrap call_off
i postpone delay defer put_off
i repeal revoke rescind abolish
i foil thwart
i issue release publish
i overturn quash strike_down
ati ban prohibit outlaw bar
ati criticize criticise slam lambast lambaste
ati condemn denounce decry deplore
ati praise laud commend hail applaud
a endorse
0 apologize apologise
ai0 protest>against
0 protest demonstrate
0 resign step_down quit stand_down
a fire sack dismiss oust
a lay_off
a appoint name
a hire recruit
a nominate
a elect re-elect reelect
a swear_in inaugurate
a succeed
a defeat beat
ti0 win
ti0 lose
ti0 score
ati buy acquire purchase take_over
ati sell divest sell_off
a0 merge>with
ti raise increase boost hike
ti cut reduce lower slash trim
0 rise increase climb jump surge soar gain go_up
0 fall drop decline slip slump plunge tumble decrease go_down
ti unveil introduce roll_out
ti build construct erect
a found establish set_up
ti found
at close shut shut_down close_down
t launch fire test-fire
0 crash collide
0 sink capsize
a marry wed
a hospitalize hospitalise
"""
SIDES_OF_ONE_EVENT = (
    ("kill", "die", "shoot"),
    ("win", "defeat", "lose"),
    ("strike", "hit"),
    ("rob", "steal"),
    ("crash", "accident"),
)
"""Verbs that differ in their roles, but of which any may report the same happening."""
HAPPENING_OF = {verb: verbs[0] for verbs in SIDES_OF_ONE_EVENT for verb in verbs}
"""The first of each such verb's group."""

_ENTRY = re.compile(r"(~?)([\w-]+)>?([\w,]*)")


class Synonym(NamedTuple):
    """A verb with one kind of object."""

    verb: str
    object: str
    meaning: str
    """The first verb of its line."""
    slot: str
    """Where the verb has that object: `object`, `subject`, or after a preposition."""


@cache
def synonyms() -> tuple[Synonym, ...]:
    """Every listed verb, once for each of its objects and slots. A verb's usual meaning comes first."""
    found: list[Synonym] = []
    for letters, *entries in map(str.split, _MEANINGS.strip().splitlines()):
        parts = [_ENTRY.findall(entry)[0] for entry in entries]
        verbs = [verb.replace("_", " ") for _, verb, _ in parts]
        for verb, (undergoes, _, prepositions) in zip(verbs, parts, strict=True):
            slots = ["object", *["subject"] * bool(undergoes), *filter(None, prepositions.split(","))]
            found += [Synonym(verb, _KINDS[letter], verbs[0], slot) for letter in letters for slot in slots]
    return tuple(found)
