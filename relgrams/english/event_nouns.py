"""The nouns that refer to events in the news, each with its verb and the way that it names who takes part."""

from typing import NamedTuple

from relgrams.english.words import word_set


class EventNoun(NamedTuple):
    verb: str
    patient_after: tuple[str, ...]
    """The prepositions that bring the verb's object."""
    agent_after: tuple[str, ...]
    """Those that bring its subject."""
    owner: str
    """What a possessive is: `agent`, `patient`, or empty if it could be either."""


def _verbs(text: str) -> dict[str, str]:
    """An entry is `noun=verb`, or one word that is both."""
    return {entry.partition("=")[0]: entry.rpartition("=")[2] for entry in sorted(word_set(text))}


def _nouns(text: str, *, patient: str = "", agent: str = "by", owner: str = "") -> dict[str, EventNoun]:
    after = tuple(patient.split()), tuple(agent.split())
    return {noun: EventNoun(verb, *after, owner) for noun, verb in _verbs(text).items()}


EVENT_NOUNS = {
    **_nouns(
        "attack assault raid ambush airstrike=attack offensive=attack crackdown=crack_down cyberattack=hack "
        "protest demonstration=protest lawsuit=sue ban victory=win win",
        patient="on against",
        owner="agent",
    ),
    **_nouns(
        "murder arrest capture release torture rescue rape assassination=assassinate killing=kill slaying=slay "
        "homicide=kill kidnapping=kidnap abduction=abduct execution=execute destruction=destroy detention=detain "
        "closure=close appointment=appoint dismissal=dismiss stabbing=stab beheading=behead poisoning=poison "
        "deportation=deport extradition=extradite expulsion=expel ouster=oust firing=fire impeachment=impeach "
        "indictment=indict conviction=convict acquittal=acquit sentencing=sentence inauguration=inaugurate "
        "suspension=suspend sinking=sink trial=try election=elect arraignment=arraign hiring=hire "
        "imprisonment=imprison evacuation=evacuate",
        patient="of",
        owner="patient",
    ),
    **_nouns(
        "massacre sabotage purchase launch bombing=bomb burning=burn hijacking=hijack theft=steal robbery=rob "
        "seizure=seize invasion=invade acquisition=acquire takeover=take_over buyout=buy cancellation=cancel "
        "detonation=detonate shelling=shell bombardment=bombard annexation=annex downing=down siege=besiege "
        "burglary=burgle heist=rob recall hack approval=approve discovery=discover announcement=announce "
        "endorsement=endorse signing=sign rejection=reject",
        patient="of",
        owner="agent",
    ),
    **_nouns("shooting=shoot nomination=nominate defeat layoff=lay_off", patient="of"),
    **_nouns(
        "investigation=investigate probe=investigate inquiry=investigate", patient="of into", owner="agent"
    ),
    **_nouns("damage", patient="to"),
    **_nouns("offer bid", patient="for", owner="agent"),
    **_nouns("visit trip=visit", patient="to", owner="agent"),
    **_nouns(
        "meeting=meet talk=meet summit=meet negotiation=negotiate clash fighting=fight battle gunfight=fight fight "
        "shootout=fight merger=merge wedding=marry conversation=speak",
        patient="with",
        agent="between",
        owner="agent",
    ),
    **_nouns(
        "death=die explosion=explode resignation=resign arrival=arrive collapse disappearance=disappear "
        "eruption=erupt derailment=derail crash retirement=retire escape departure=depart apology=apologize "
        "bankruptcy suicide overdose",
        agent="of",
        owner="agent",
    ),
    **_nouns(
        "blast=explode fire=burn blaze=burn wildfire=burn earthquake quake=earthquake temblor=earthquake "
        "tremor=earthquake aftershock tsunami flood flooding=flood storm hurricane tornado typhoon cyclone landslide "
        "mudslide=landslide avalanche drought outbreak accident collision=collide spill outage stampede "
        "gunfire=shoot rampage riot rally strike coup uprising referendum vote debate hearing verdict ruling=rule "
        "arson injury=injure funeral "
        "vigil ceremony parade match game playoff=game tournament chase surgery"
    ),
}

# "The kidnapped villagers". The tagger often takes these for adjectives, whose lemma is the word itself.
PARTICIPLES = _verbs(
    "kidnapped=kidnap abducted=abduct murdered=murder assassinated=assassinate slain=slay wounded=wound "
    "injured=injure damaged=damage destroyed=destroy bombed=bomb burned=burn captured=capture arrested=arrest "
    "detained=detain hijacked=hijack stolen=steal"
)
CASUALTIES = _verbs("dead=die deceased=die fatality=die killed=kill wounded=wound injured=injure")
"""These stand for people: `among the dead was the mayor`."""
OPERATIVES = word_set(
    "member guerrilla commando rebel fighter militant terrorist gunman soldier troop unit column cell squad force "
    "insurgent bomber helicopter warplane jet"
)
"""What these do, their organization does."""
CRIMES = word_set(
    "attack assault ambush murder kill slay assassinate massacre kidnap abduct bomb shoot stab behead poison rape "
    "torture sabotage hijack burn shell bombard rob steal hack"
)
"""The verbs of the nouns that somebody may be blamed for."""
BLAMING = {
    "for": word_set("responsible blame convict sentence indict"),
    "of": word_set("accuse suspect convict guilty"),
    "with": word_set("charge"),
    "in": word_set("implicate involve participate"),
}
"""The words that, with each preposition, say who committed a crime."""
ATTRIBUTING = {"attribute": "to", "blame": "on"}
"""These have the crime as their object, and whoever committed it after the preposition."""
UNREALIZING = word_set(
    "plan plot prevent foil thwart threaten deny demand seek propose fear attempt call consider avert avoid risk "
    "face prepare warn cancel postpone urge threat warrant order"
)
"""An event that is the object of one of these has not happened."""

LOOSE_PREPOSITIONS = word_set(
    "after before as despite since following amid because like during while under per until than due"
)
"""These bring another event or a reason, and not a participant."""
PERSONAL_PRONOUNS = word_set("i you he she we they who someone somebody")
HEADCOUNTS = word_set("other many more several some dozen score hundred thousand")
"""Like a bare number, these count people whom they do not describe."""
TURNING_WORDS = word_set(
    "another separate separately also meanwhile elsewhere earlier previous previously since similar last"
)
"""With these an article turns from its own event to another."""
VAGUE_NUMBERS = word_set("dozens scores hundreds thousands millions billions")
SUBORDINATING = word_set(
    "who whom whose which that when where after before since until once if while for over had ago"
)
"""A verb that follows one of these is seldom its sentence's own news."""
