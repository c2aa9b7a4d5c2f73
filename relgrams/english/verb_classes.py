"""Verbs that tell no event of their own, and so trigger no template and lead no list of neighbours."""

from relgrams.english.words import word_set


def _verbs(listed: str) -> list[str]:
    return sorted(verb.replace("_", " ") for verb in word_set(listed))


# These say nothing of what happened, and stand next to everything.
SPEECH_VERBS = _verbs(
    "say tell add state note explain write tweet confirm insist argue warn stress emphasize emphasise assert "
    "maintain contend admit acknowledge concede reply respond answer comment remark recall disclose inform "
    "indicate conclude observe mention reiterate repeat read quote assure affirm caution report cite refer "
    "describe suggest speculate ask point_out go_on claim deny allege declare express reveal estimate predict"
)
STATE_VERBS = _verbs(
    "be become remain include believe think feel hope expect assume guess suppose imagine wonder reckon know "
    "understand realize realise mean seem appear want need like love hate prefer wish fear worry doubt care "
    "consist contain belong depend rely exist lack own possess represent reflect resemble involve require "
    "concern matter deserve tend cost weigh range vary differ equal total amount account base locate situate "
    "relate associate link connect regard view deem consider remember forget intend aim plan mind sound live lie "
    "feature comprise constitute border title entitle dub age bear focus accord stem turn_out end_up "
    "enjoy share result enable impact specialize "
    "wait stay affect benefit boast value witness notice"
)
# These take their meaning from their object, and tell an event only with it.
LIGHT_VERBS = _verbs(
    "have do make take get give go come put let keep use see look find show begin start continue end happen "
    "occur follow bring hold call provide try help work receive allow set turn run play face cause lead "
    "seek stand pose mark remain become carry pay draw prompt spark add take_place"
)
DOING_VERBS = _verbs("make take give hold pay cause")
"""The light verbs that make one verb with an abstract noun: `give speech`."""
# Whoever does one of these to an event noun does the event: `carry out an attack`, `hold talks`.
SUPPORT_VERBS = _verbs(
    "carry_out conduct launch stage mount commit perpetrate hold have make pay undertake wage"
)
OCCURRING_VERBS = _verbs("happen occur take_place break_out start begin")
"""An event noun is the subject of these, which add only its date and place."""
STAGED_VERBS = _verbs("elect try vote inaugurate")
"""Whoever holds the noun of one of these does not do it: to hold an election is to elect nobody."""
