"""The closed lists of English words that the rules consult. All are lower-case lemmas."""

from relgrams.english.words import word_set

# Verbs that take a clause. Any other verb, adjective or noun leaves its clause hedged.
SAYING = word_set(
    "say tell add report announce state declare note explain write tweet confirm insist argue warn stress "
    "emphasize emphasise assert maintain contend testify admit acknowledge concede reply respond answer comment "
    "remark recall complain disclose inform indicate conclude observe continue point mention reiterate repeat "
    "charge boast joke shout post read quote estimate assure affirm agree counter caution lament confess"
)
BELIEVING = word_set("believe think feel suspect allege claim suggest assume guess suppose reckon")
PROMISING = word_set("promise vow pledge threaten propose demand urge")
DOUBTING = BELIEVING | PROMISING | word_set("speculate fear hope expect predict forecast imagine")
# Their subject does not say that the clause is so.
DENYING = word_set("deny doubt dispute reject dismiss refute")
CONTESTING = DENYING | word_set("wonder ask question")
REPORTING = SAYING | DOUBTING | CONTESTING
# Beside a quotation, these give its speaker too.
QUOTING = REPORTING | word_set(
    "call describe label dub brand accuse criticize criticise blast slam praise hail condemn denounce dismiss "
    "quip fume sigh sob snap laugh exclaim yell scream cry chant whisper mutter retort recount reflect muse pledge "
    "advise plead offer begin elaborate clarify specify highlight underline underscore opine text email rule find"
)
PRESUPPOSING = word_set(
    "know realize realise regret reveal discover learn find notice remember forget see hear watch show prove "
    "recognize recognise understand mean make cause force help leave keep have get let enable lead prompt rule "
    "determine turn witness fact aware clear glad happy sorry sad proud angry surprised true obvious news"
)

# Verbs and adjectives that hand their subject to an infinitive or gerund, by what they imply of it.
ACHIEVING = word_set(
    "manage begin start continue keep resume help go come get happen use proceed finish end succeed dare able "
    "force compel cause lead enable admit confess remember spend enjoy prove tend first last quick slow make let"
)
FAILING = word_set("fail refuse decline neglect forget stop cease quit avoid unable refrain omit")
INTENDING = word_set(
    "want plan try attempt seek hope intend aim expect agree decide promise vow pledge threaten offer propose "
    "need have like wish prefer choose prepare mean seem appear claim deny consider struggle vote opt look set "
    "schedule suppose believe think say report allege know ask urge order require allow tell slate pretend be "
    "love deserve afford risk work move push learn discuss contemplate mull weigh ponder debate explore suggest "
    "recommend advocate oppose support favor favour imagine envisage float"
)
OBJECT_CONTROL = word_set(
    "ask tell order urge force compel persuade convince allow permit enable encourage require invite advise warn "
    "want expect cause lead prompt help get instruct direct authorize authorise press pressure push challenge "
    "inspire teach hire appoint send pay need oblige forbid leave beg remind empower entitle assign choose"
)
# (verb, preposition) pairs whose object, or passive subject, does the gerund that follows.
ALLEGING = word_set(
    "accuse_of suspect_of charge_with blame_for sue_for indict_for investigate_for arrest_for"
)
JUDGING = word_set(
    "convict_of convict_for criticize_for criticise_for praise_for thank_for punish_for fine_for jail_for "
    "sentence_for condemn_for credit_with fire_for attack_for slam_for force_into"
)
PREVENTING = word_set(
    "prevent_from stop_from keep_from bar_from ban_from block_from prohibit_from discourage_from deter_from"
)
# Before a gerund, these say that it happened.
ACTUAL_PREPOSITIONS = word_set("by after since while upon despite before in for with")

MODALS = word_set("may might could can ca would should must will wo shall ought 'll 'd ll")
CONDITIONS = word_set("if unless whether lest provided providing assuming suppose")
HEDGING_ADVERBS = {
    **dict.fromkeys(word_set("allegedly reportedly supposedly purportedly apparently seemingly"), "claimed"),
    **dict.fromkeys(
        word_set(
            "possibly probably perhaps maybe likely presumably potentially almost nearly hopefully whether"
        ),
        "hypothetical",
    ),
}
HEDGING_ADJECTIVES = {
    **dict.fromkeys(word_set("alleged suspected presumed purported supposed so-called"), "claimed"),
    **dict.fromkeys(word_set("future planned proposed upcoming forthcoming scheduled"), "planned"),
    **dict.fromkeys(word_set("possible potential likely prospective attempted imminent"), "hypothetical"),
}
# What is done after one of these is planned; after one of `HEARSAY`, claimed.
PLANNING = word_set(
    "want plan try attempt seek hope intend aim expect agree decide promise vow pledge threaten offer propose "
    "prepare vote opt look set schedule slate be go choose move push work ask urge order tell instruct direct invite "
    "call due ready decision effort agreement intention proposal bid deal contract threat plot"
)
HEARSAY = word_set("seem appear claim believe think say report allege know suspect rumor rumour")
NO_ONE = word_set("nobody none nothing neither noone")

PARTICLES = word_set(
    "up down off out away back over in on around aside apart ahead forward through aground ashore"
)
# Prepositions that comment on the sentence instead of relating two things.
COMMENTING = word_set(
    "according despite like unlike including because due besides except than given regarding following amid "
    "instead rather versus vs. per plus depending compared based excluding regardless aside apart considering "
    "notwithstanding barring pending prior thanks"
)
SET_PHRASES = word_set(
    "in_addition for_example for_instance in_fact of_course in_turn in_particular in_general at_least at_all "
    "on_average in_part in_effect as_result by_contrast in_contrast on_hand in_order after_all in_short "
    "at_point in_case on_condition in_way for_part on_behalf in_total as_whole in_accordance in_principle "
    "as_part in_response in_return in_effort in_attempt in_bid"
)
# With `of` after them, these are one preposition.
LONG_PREPOSITIONS = word_set("in_front on_top in_charge in_favor in_favour in_support in_search on_suspicion")
LOCATING = word_set("in at near outside inside across throughout")

# A light verb and its noun are one relation when one of the listed prepositions follows.
LIGHT_VERBS = {
    entry.rpartition(":")[0].replace("_", " "): frozenset(entry.rpartition(":")[2].split("/"))
    for entry in """
    set_fire:to open_fire:on/at/against take_part:in take_place:in/at/on/near/outside take_control:of/over
    take_advantage:of take_care:of take_charge:of take_aim:at take_action:against/on take_responsibility:for
    take_refuge:in/at take_shelter:in/at take_effect:in take_office:in/as take_possession:of take_issue:with
    take_note:of take_look:at take_toll:on take_hold:of/in take_credit:for take_pride:in take_command:of
    claim_responsibility:for seize_control:of gain_control:of lose_control:of gain_access:to have_access:to
    have_effect:on have_impact:on make_use:of make_fun:of make_way:for make_room:for make_contact:with
    make_offer:for make_bid:for make_reference:to make_landfall:in/on/near/at make_peace:with make_visit:to
    pay_tribute:to pay_attention:to pay_visit:to pay_homage:to give_birth:to give_rise:to give_way:to
    give_support:to give_approval:to/for put_end:to put_pressure:on put_stop:to bring_end:to lay_siege:to
    lay_claim:to lay_blame:on play_role:in play_part:in keep_track:of keep_eye:on keep_pace:with lose_sight:of
    lose_track:of catch_sight:of catch_fire:in/at/on/near shed_light:on cast_doubt:on declare_war:on/against
    wage_war:on/against do_business:with do_damage:to hold_talk:with join_force:with place_emphasis:on
    file_suit:against draw_attention:to call_attention:to set_foot:in/on set_sail:for/from get_hold:of
    """.split()  # noqa: SIM905
}
# These are one relation even with nothing after them.
IDIOMS = word_set(
    "open_fire take_place take_part take_effect take_office catch_fire give_birth set_sail make_landfall"
)

# Joined to another verb, these do not share its object: "came and took the car".
INTRANSITIVE = word_set(
    "come go arrive die flee leave resign return rise fall stand sit stop turn wait try stay live work escape "
    "agree fail laugh smile run walk retire land crash explode collapse appear win lose speak listen be grow"
)
# Joined to a passive, these are active: "was questioned and confessed".
SELDOM_PASSIVE = (INTRANSITIVE - {"return", "stop", "turn", "try", "leave"}) | word_set(
    "confess plead admit apologize apologise appeal reply respond refuse decline comply cooperate consent object "
    "complain protest testify vanish disappear remain recover survive succumb faint bleed slip stumble jump leap "
    "swim fly travel proceed continue emerge occur happen become begin serve graduate enrol enroll participate "
    "struggle fight scream cry weep shout talk lie sleep wake drown sink surrender skid swerve veer plunge rush "
    "drift head compete depart resort insist hope look seem belong depend result suffer benefit thrive"
)
# After a comma, these tell what came of the whole clause: "..., prompting an inquiry".
RESULTING = word_set("lead result prompt spark mean trigger allow enable fuel cause provoke stoke culminate")
# With joined subjects and no object, these say one thing of them all.
MUTUAL = word_set(
    "meet merge agree disagree marry divorce collide clash fight negotiate talk compete differ cooperate "
    "collaborate separate split unite combine argue quarrel spar battle debate date wed part reconcile team "
    "partner similar different alike equal close related married identical allied link connect tie"
)
# These do so even with an object.
SHARING = word_set("share exchange swap trade form sign reach co")

# "Dozens of protesters" is about protesters.
QUANTITIES = word_set(
    "one some many most all each both any none several few much half majority number dozen score hundred thousand "
    "million billion couple pair lot handful group series total percent pct % part rest kind type sort variety "
    "bunch host band gang crowd amount tonne ton barrel kg kilogram pound stick piece ten third quarter neither"
)
NUMBERS = word_set("% percent pct million billion trillion thousand hundred dozen mln bln")
CURRENCIES = {"£": "pound", "€": "euro", "¥": "yen", **dict.fromkeys(word_set("$ us$ c$ a$ hk$"), "dollar")}
STATES = word_set(
    "alabama alaska arizona arkansas california colorado connecticut delaware florida georgia hawaii idaho "
    "illinois indiana iowa kansas kentucky louisiana maine maryland massachusetts michigan minnesota mississippi "
    "missouri montana nebraska nevada new_hampshire new_jersey new_mexico north_carolina north_dakota ohio "
    "oklahoma oregon pennsylvania rhode_island south_carolina south_dakota tennessee texas utah vermont virginia "
    "west_virginia wisconsin wyoming d.c. ontario quebec england scotland wales"
)
MONTHS = word_set(
    "january february march april may june july august september october november december "
    "jan feb mar apr jun jul aug sep sept oct nov dec jan. feb. mar. apr. jun. jul. aug. sep. sept. oct. nov. dec."
)
DATES = MONTHS | word_set("monday tuesday wednesday thursday friday saturday sunday")
TIMES = DATES | word_set(
    "today yesterday tomorrow tonight day week month year decade century hour minute second moment time morning "
    "afternoon evening night midnight noon midday dawn dusk weekend spring summer autumn fall winter season "
    "quarter period date past future a.m. p.m. am pm gmt o'clock christmas easter eve era occasion meantime ago"
)
EDGES = word_set("end start beginning middle rest half course most much part")
# WordNet lists "young man" and "big business", which are no fixed compounds to a reader of news.
PLAIN_ADJECTIVES = word_set(
    "young old new big little small large good bad great long short first last other many"
)
PREFIXES = word_set("co re un non anti pro ex pre post de vice semi mid sub multi e")
# spaCy's lemmatizer takes these plurals for Latin or Greek ones.
MISTAKEN_LEMMAS = {"taxes": "tax", "data": "data", "media": "media", "bases": "base", "axes": "axe"}

COMPANY_ENDINGS = word_set(
    "inc inc. corp corp. corporation co co. company ltd ltd. plc llc ag sa nv group holdings "
    "airlines airways motors industries technologies systems"
)
# "The company" is the organization that was named last.
ORGANIZATIONS = word_set(
    "company firm corporation airline bank agency organization organisation carmaker retailer"
)

ANY_COMPANY = word_set("company firm corporation")
ANY_BODY = ORGANIZATIONS | word_set("group network newspaper paper charity panel school")
SPOKESPEOPLE = word_set("spokesman spokeswoman spokesperson")
WRITINGS = word_set("statement tweet letter report post email memo editorial website release")
UNNAMED_SOURCES = word_set(
    "official source aide person people staffer insider resident witness user man woman police one strategist operative"
)
PARTISANS = word_set("democrat republican conservative liberal socialist independent")
# Writers call a speaker by one of these without ever having said that the speaker is one.
ANY_SPEAKER = PARTISANS | word_set(
    "diplomat envoy official politician lawmaker legislator senator congressman congresswoman candidate "
    "leader chief head boss expert analyst economist "
    "scientist researcher executive businessman billionaire tycoon star veteran pontiff"
)
GENDERS = {
    **dict.fromkeys(
        word_set(
            "man boy father son brother husband uncle king prince spokesman chairman congressman businessman "
            "gunman policeman pope priest bishop"
        ),
        "he",
    ),
    **dict.fromkeys(
        word_set(
            "woman girl mother daughter sister wife aunt queen princess spokeswoman chairwoman congresswoman "
            "businesswoman actress widow nun"
        ),
        "she",
    ),
}
