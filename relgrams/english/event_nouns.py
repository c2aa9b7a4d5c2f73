"""The nouns that refer to events in the news, each with its verb."""

from relgrams.english.lexicon import word_set


def _verbs(text: str) -> dict[str, str]:
    """An entry is `noun=verb`, or one word that is both."""
    return {entry.partition("=")[0]: entry.rpartition("=")[2] for entry in sorted(word_set(text))}


ONSLAUGHTS = _verbs("attack assault raid ambush airstrike=strike crackdown=crack_down")
"""After `on` or `against` comes the target, and the owner is the attacker."""
DEEDS = _verbs(
    "murder massacre arrest capture release torture rescue sabotage purchase launch rape "
    "assassination=assassinate killing=kill slaying=slay kidnapping=kidnap abduction=abduct execution=execute "
    "shooting=shoot bombing=bomb burning=burn destruction=destroy hijacking=hijack theft=steal robbery=rob "
    "seizure=seize invasion=invade occupation=occupy evacuation=evacuate detention=detain acquisition=acquire "
    "takeover=take_over closure=close appointment=appoint dismissal=dismiss cancellation=cancel "
    "detonation=detonate stabbing=stab beheading=behead poisoning=poison shelling=shell bombardment=bombard "
    "annexation=annex deportation=deport extradition=extradite expulsion=expel ouster=oust firing=fire "
    "impeachment=impeach indictment=indict conviction=convict acquittal=acquit sentencing=sentence "
    "nomination=nominate inauguration=inaugurate suspension=suspend sinking=sink downing=down siege=besiege"
)
"""After `of` comes whoever undergoes it, as does the owner."""
HAPPENINGS = _verbs(
    "death=die explosion=explode resignation=resign arrival=arrive collapse disappearance=disappear "
    "eruption=erupt derailment=derail crash retirement=retire"
)
"""The owner, or what follows `of`, is the verb's subject."""
OTHER_EVENTS = _verbs(
    "blast=explode fire blaze=burn wildfire=burn earthquake quake=earthquake aftershock tsunami flood "
    "flooding=flood storm hurricane tornado typhoon cyclone landslide mudslide=landslide avalanche drought outbreak "
    "accident collision=collide wreck spill outage stampede clash fighting=fight battle gunfight=fight "
    "shootout=shoot gunfire=shoot offensive=attack rampage riot protest demonstration=protest rally strike coup "
    "uprising election=elect referendum=vote vote debate meeting=meet summit=meet visit negotiation=negotiate "
    "trial=try hearing verdict ruling=rule lawsuit=sue investigation=investigate probe=investigate "
    "merger=merge buyout=buy layoff=lay_off bankruptcy recall hack cyberattack=hack burglary=burgle arson "
    "homicide=kill suicide overdose injury=injure escape victory=win win defeat funeral wedding=marry "
    "announcement=announce"
)
"""What their prepositions mean differs from noun to noun."""
EVENT_VERBS = ONSLAUGHTS | DEEDS | HAPPENINGS | OTHER_EVENTS

# "The kidnapped villagers". The tagger often takes these for adjectives, whose lemma is the word itself.
PARTICIPLES = _verbs(
    "kidnapped=kidnap abducted=abduct murdered=murder assassinated=assassinate slain=slay wounded=wound "
    "injured=injure damaged=damage destroyed=destroy bombed=bomb burned=burn captured=capture arrested=arrest "
    "detained=detain hijacked=hijack stolen=steal"
)
UNREALIZING = word_set(
    "plan plot prevent foil thwart threaten deny demand seek propose fear attempt call consider avert avoid risk "
    "face prepare warn cancel postpone urge threat"
)
"""An event that is the object of one of these has not happened."""
