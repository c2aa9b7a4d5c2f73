"""Nouns that tie one name to another: offices, posts, kinds of place. All are lower-case lemmas."""

from relgrams.english.words import word_set

SOLE_OFFICES = word_set(
    "president minister chancellor premier secretary king queen emperor sultan emir monarch ruler dictator leader "
    "chief head governor mayor chairman chairwoman chair ceo speaker commander director coach captain editor pope "
    "archbishop bishop patriarch sheriff commissioner capital wife husband father mother founder owner author"
)
"""These take `the`, where the sentence gives no article."""

STATE_OFFICES = word_set(
    "president minister chancellor premier secretary king queen prince princess emperor sultan emir monarch ruler "
    "dictator leader chief head governor mayor ambassador envoy official spokesman spokeswoman spokesperson "
    "commander general citizen national native resident ally captain coach sheriff commissioner counsel "
    "attorney-general adviser advisor lady treasurer administrator"
)
"""People who are `of` the place before their title. Any other is only `from` there."""

SUCCESSIONS = word_set(
    "president chancellor premier minister secretary king queen emperor governor mayor chairman executive"
)
"""Offices that one person holds after another."""

LEGISLATORS = word_set(
    "senator representative congressman congresswoman lawmaker legislator mp republican democrat"
)

LEADERS = word_set(
    "president chairman chairwoman chair chairperson ceo chief head director leader founder co-founder owner "
    "secretary secretary-general minister speaker commander governor mayor coach captain editor publisher member "
    "chief_executive executive_director managing_director general_manager"
)
"""Posts that are `of` an organization, and that are relations of their own."""

SERVICE_RANKS = word_set("general lieutenant colonel major brigadier sergeant captain admiral . -")
"""With the marks that join their parts."""

SPEAKERS = word_set("spokesman spokeswoman spokesperson attorney lawyer correspondent reporter columnist")
"""Posts that are `for` an organization."""

OUTSIDERS = word_set(
    "critic supporter fan opponent rival enemy ally friend customer client user victim donor backer voter "
    "sympathizer sympathiser advocate defender follower hostage prisoner detainee inmate patient guest visitor "
    "graduate alumnus alumna student pupil candidate nominee applicant veteran shareholder investor contestant "
    "winner loser champion favourite favorite target ambassador envoy representative delegate watcher "
    "heir conspirator biographer defector hopeful pick choice front-runner frontrunner finalist medalist "
    "medallist tourist traveller"
)
"""People whom a noun ties to an organization without saying that they work for it."""

VISITORS = word_set(
    "coach manager "
    "ambassador envoy representative delegate correspondent expert specialist analyst scholar historian critic "
    "supporter fan opponent rival enemy ally friend visitor tourist watcher teacher professor lecturer director"
)
"""People whom a noun ties to a place without saying that they are from there."""

SETTLEMENTS = word_set(
    "city town village port capital resort suburb hamlet township metropolis island enclave"
)
REGIONS = word_set(
    "province state region county district prefecture governorate territory republic municipality "
    "neighborhood neighbourhood borough peninsula parish voivodeship oblast canton"
)
DISTRICTS = word_set("district neighborhood neighbourhood borough")
BODIES = word_set("party group company newspaper magazine agency movement organization organisation network")
"""With a name just before them, these are what the name names: `the Labour party`."""

PARTS = word_set("unit subsidiary division arm branch affiliate ally member partner rival spinoff")
"""What one body can be of another whose name comes just before: `the Alphabet unit Waymo`."""

DIRECTIONS = word_set("north south east west northeast northwest southeast southwest")

PLAIN_MODIFIERS = word_set(
    "new current longtime long-time veteran senior top prominent leading famous well-known popular powerful "
    "controversial conservative liberal influential young old own embattled incumbent populist hardline "
    "northern southern eastern western central northeastern northwestern southeastern southwestern "
    "north-eastern north-western south-eastern south-western small large major big key nearby coastal ancient"
)
"""Words before a noun that leave its relation as it is."""

SAME_NOUN = {
    "pm": "prime minister",
    "vp": "vice president",
    "ceo": "chief executive",
    "chief executive officer": "chief executive",
    "chairwoman": "chairman",
    "chairperson": "chairman",
    "chair": "chairman",
    "spokeswoman": "spokesman",
    "spokesperson": "spokesman",
    "congresswoman": "congressman",
    "advisor": "adviser",
    "cofounder": "co-founder",
    "defence minister": "defense minister",
    "defence secretary": "defense secretary",
}

DEEDS = {
    "meeting with": "meet",
    "summit with": "meet",
    "talk with": "hold talks with",
    "conversation with": "talk with",
    "call with": "talk with",
    "visit to": "visit",
    "trip to": "visit",
    "attack on": "attack",
    "invasion of": "invade",
    "annexation of": "annex",
    "occupation of": "occupy",
    "assassination of": "assassinate",
    "murder of": "murder",
    "killing of": "kill",
    "slaying of": "kill",
    "shooting of": "shoot",
    "acquisition of": "acquire",
    "purchase of": "buy",
    "takeover of": "take over",
    "nomination of": "nominate",
    "appointment of": "appoint",
    "firing of": "fire",
    "criticism of": "criticize",
    "endorsement of": "endorse",
    "support for": "support",
    "victory over": "defeat",
    "marriage to": "marry",
    "withdrawal from": "withdraw from",
}
"""`X's visit to Y` says that X visited Y."""

ENCOUNTERS = {"meeting": "meet", "summit": "meet", "talk": "hold talks with", "conversation": "talk with"}
"""`Talks between X and Y` says that X held talks with Y."""

CRIMES = {
    **dict.fromkeys(("kill", "killing", "slay", "slaying"), ("kill", "killing")),
    **dict.fromkeys(("assassinate", "assassination"), ("kill", "assassinating")),
    **dict.fromkeys(("shoot", "shooting"), ("shoot", "shooting")),
    **dict.fromkeys(("kidnap", "kidnapping", "abduct", "abduction"), ("kidnap", "kidnapping")),
    "murder": ("kill", "murdering"),
    "rape": ("rape", "raping"),
}
"""The verbs and nouns of crimes against a person, each with its general verb and its gerund."""

VERDICTS = {
    **dict.fromkeys(word_set("convict sentence execute hang"), "convict of"),
    **dict.fromkeys(word_set("charge indict try"), "charge with"),
    "arrest": "arrest for",
    "acquit": "acquit of",
}
"""What the law has done to whoever these verbs are done to. Whoever is sentenced has been convicted."""

PREMISES = {
    "person": word_set("home house apartment residence"),
    "organization": word_set("headquarters office bureau branch plant factory"),
}
"""What someone of each type has in the place where they are."""

PUBLIC_BODIES = word_set(
    "senate parliament court ministry department administration agency service army navy congress"
)
FIRMS = word_set("inc corp co ltd industries motors")
"""Words that end a firm's name, so that a place after them is where it is."""

ENDED = word_set("former late retired ousted deposed sacked fired onetime previous then past erstwhile")
"""Qualifiers of a role that is held no longer."""
NEEDS_AN_OBJECT = word_set(
    "give receive get buy take make send put find have do base hold look feel seem spend"
)
"""A statement with one of these verbs and only a preposition has lost its object or its adjective."""
NEEDS_A_COMPLEMENT = word_set(
    "accuse ask urge order allow encourage persuade consider put let make keep deserve want "
    "describe characterize portray regard view deem"
)
"""A statement that ends with the object of one of these is cut short."""
ONCE = word_set("then formerly once previously later originally")
"""Adverbs that put a role or a state in the past."""
UNEMPLOYED = OUTSIDERS | word_set("member founder co-founder owner co-owner")
"""People who need not work for the organization that a noun ties them to."""
NOT_WITHIN = OUTSIDERS | word_set("member colony neighbor neighbour partner")
"""Nouns that tie a thing to a place without putting it there."""

OFFICES_OF_A_PLACE = word_set(
    "president chancellor premier minister secretary king queen emperor sultan emir monarch ruler dictator leader "
    "governor mayor ambassador envoy coach captain attorney_general supreme_leader"
)
"""Posts that are relations of their own. Of any other role in a place, the relation is to be from there."""
