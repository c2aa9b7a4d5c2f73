"""Verbs that mean the same in the news, given the kind of object that they have."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

ACTOR, THING, IDEA, NOTHING = "<actor>", "<thing>", "<idea>", ""
"""The kinds of object: people and their bodies, physical things and sums, all else, and none."""

_KINDS = {"a": ACTOR, "t": THING, "i": IDEA, "0": NOTHING}

# A line is one meaning, named after its first verb, with the kinds of object that give it. The subject of `~verb`
# is the others' object, and so is what follows the preposition of `verb>preposition`. A heading names a field of news.
_MEANINGS = """
# justice
a arrest detain apprehend nab capture round_up take_into_custody take_prisoner
a charge indict arraign file_charge>against bring_charge>against press_charge>against
0 drop_charge dismiss_charge
i0 plead
i0 confess
a try prosecute
a convict find_guilty
a sentence
i0 appeal file_appeal lodge_appeal
0 serve_sentence serve_term serve_time
a execute
a fine
a pardon
0 commute_sentence
a impeach
ai subpoena
0 testify give_testimony
a jail imprison incarcerate
a acquit exonerate
a release free
a question interrogate
a deport expel
a extradite
at0 sue file_lawsuit>against file_suit>against bring_suit>against
0 file_complaint lodge_complaint
0 settle_case settle_suit settle_claim
0 rule
i uphold
i overturn quash strike_down
ati0 investigate probe
t search
# violence
a kill murder assassinate slay massacre slaughter gun_down shoot_dead behead
a injure wound hurt maim
at0 attack assault ambush bomb bombard shell machinegun machine-gun strafe dynamite open_fire>on,at,against
a shoot
a stab knife
a torture
a rape
a poison
a rob mug
t hijack
t detonate set_off blow_up ~explode ~go_off
a kidnap abduct take_hostage
0 claim_responsibility claim_attack claim_bombing claim_blast claim_credit
a0 clash>with fight>with battle>with
# war
t capture recapture retake liberate overrun
t invade
t besiege encircle
t annex
at deploy
0 retreat
a overthrow topple depose
t shoot_down
at0 flee escape
a displace
0 surrender
# death
0 die perish pass_away
a bury
a mourn
# disasters
t damage cause_damage>to
t0 burn torch burn_down set_fire>to set_ablaze ~catch_fire
0 crash collide
0 sink capsize
0 derail
0 collapse
t0 flood inundate
0 make_landfall
ti extinguish douse
a rescue save
at0 evacuate
# protest
ai0 protest>against
0 protest demonstrate
0 march
0 riot
a disperse
# office
0 resign step_down quit stand_down
0 retire
a fire sack dismiss oust
a suspend
a appoint name
a hire recruit
a nominate
a confirm
0 announce_candidacy declare_candidacy launch_candidacy
0 campaign
0 drop_out
a endorse
a elect re-elect reelect
a swear_in inaugurate
0 take_office assume_office take_oath
0 leave_office
a succeed replace
# lawmaking
ti propose put_forward
i draft draw_up
i amend revise
ti approve pass ratify adopt
i veto
i enact
0 take_effect
i implement
ti repeal revoke rescind abolish
# diplomacy
a0 meet>with confer>with hold_talk>with
a0 speak>with,to talk>with,to phone telephone
a invite
a greet
ai host
i attend
0 give_speech deliver_speech make_speech
at visit tour travel>to pay_visit>to make_visit>to
0 depart
0 arrive>in,at
0 return
i0 negotiate bargain
i discuss debate
0 reach_agreement reach_deal strike_deal
0 impose_sanction
0 lift_sanction ease_sanction
# business
ati buy acquire purchase take_over
ati sell divest sell_off
t0 bid
a0 merge>with
t0 invest
t borrow
t lend
ti repay pay_back pay_off
0 default
t produce manufacture
t0 export
t0 import
a lay_off
ti raise increase boost hike
ti cut reduce lower slash trim
0 rise increase climb jump surge soar gain go_up
0 fall drop decline slip slump plunge tumble decrease go_down plummet
0 rebound bounce_back
# health
a infect
a diagnose
a quarantine
a vaccinate immunize inoculate
a hospitalize hospitalise
# reactions
a accuse
a blame
ati criticize criticise slam lambast lambaste
ati condemn denounce decry deplore
ati praise laud commend hail applaud
0 apologize apologise
# flight
t launch fire test-fire
0 fly
0 take_off
0 land touch_down
# any
t destroy demolish raze wreck flatten
at raid
0 disappear vanish
ti steal loot
t smuggle
at seize confiscate
ti sign ink
0 vote cast_ballot
0 count_ballot
ti reject turn_down vote_down
i enforce
i schedule
i cancel scrap call_off
i postpone delay defer put_off
i resume restart
i foil thwart
i issue release publish
i leak
ati0 hack
ati ban prohibit outlaw bar
i block
0 declare_emergency declare_state
0 rally
i0 concede
a defeat beat
ti0 win
ti0 lose
ti0 score
0 qualify
0 compete
t0 donate
ti unveil introduce roll_out
ti build construct erect
t rebuild reconstruct
t repair
a found establish set_up
ti found
at close shut shut_down close_down
at0 reopen
a0 marry wed
a0 divorce
0 graduate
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


def _lines() -> Iterator[tuple[str, str, list[str]]]:
    """Each meaning's field, kinds of object and entries."""
    for section in _MEANINGS.split("\n# ")[1:]:
        field, *lines = section.strip().splitlines()
        for letters, *entries in map(str.split, lines):
            yield field, letters, entries


@cache
def fields() -> dict[str, str]:
    """The field of news of each meaning that has only one."""
    return {
        entries[0].partition(">")[0].replace("_", " "): field
        for field, _, entries in _lines()
        if field != "any"
    }


@cache
def synonyms() -> tuple[Synonym, ...]:
    """Every listed verb, once for each of its objects and slots. A verb's usual meaning comes first."""
    found: list[Synonym] = []
    for _, letters, entries in _lines():
        parts = [_ENTRY.findall(entry)[0] for entry in entries]
        verbs = [verb.replace("_", " ") for _, verb, _ in parts]
        for verb, (undergoes, _, prepositions) in zip(verbs, parts, strict=True):
            slots = ["object", *["subject"] * bool(undergoes), *filter(None, prepositions.split(","))]
            found += [Synonym(verb, _KINDS[letter], verbs[0], slot) for letter in letters for slot in slots]
    return tuple(found)
