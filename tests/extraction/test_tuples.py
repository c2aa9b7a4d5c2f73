"""Each construction gives just the tuples that it states."""

import pytest

from tests.extraction.examples import clauses, extract, one, tuples

CASES = {
    "The council did not approve the budget.": "council; not approve; budget",
    "The depot was raided by police.": "police; raid; depot",
    "The law was passed by parliament and signed by the king.": "parliament; pass; law | king; sign; law",
    "Three soldiers were killed in the ambush.": "soldier; be kill in; ambush",
    "The price was cut by 5%.": "price; be cut by; percent",
    "The ferry has lost power and is being towed to port.": "ferry; lose; power | ferry; be tow to; port",
    "The driver was arrested and charged with murder.": "driver; be arrest; | driver; be charge with; murder",
    "Troops stormed and looted the palace.": "troop; storm; palace | troop; loot; palace",
    "The men came and took the car.": "man; come; | man; take; car",
    "The storm damaged the pier and the lighthouse.": "storm; damage; pier | storm; damage; lighthouse",
    "The court fined the bank, the broker and the auditor.": "court; fine; bank | court; fine; broker | "
    "court; fine; auditor",
    "The firm sells red cars and blue cars.": "firm; sell; car",
    "The crowd gathered in front of the palace.": "crowd; gather in front of; palace",
    "The firm is moving to Bath, Maine.": "firm; move to; bath",
    "No one was injured in the blast.": "nobody; not be injure in; blast",
    "Police and soldiers raided the village.": "police; raid; village | soldier; raid; village",
    "The airline and the union are rivals.": "airline and union; be; rival",
    "The bank and the insurer merged.": "bank and insurer; merge;",
    "Police arrested the driver who hit the cyclist.": "police; arrest; driver | driver; hit; cyclist",
    "The report the panel published criticized the army.": "panel; publish; report | report; criticize; army",
    "Bombs planted by rebels killed dozens of villagers.": "rebel; plant; bomb | bomb; kill; villager",
    "The workers leaving the factory carried signs.": "worker; leave; factory | worker; carry; sign",
    "Protesters marched to the embassy.": "protester; march to; embassy",
    "The company pulled out of the deal.": "company; pull out of; deal",
    "The government gave the union a deadline.": "government; give; deadline | government; give to; union",
    "The union called the strike off.": "union; call off; strike",
    "The union called off the strike.": "union; call off; strike",
    "Rioters set fire to the embassy.": "rioter; set fire to; embassy",
    "Rioters set the bus on fire.": "rioter; set fire to; bus",
    "The group claimed responsibility for the attack.": "group; claim responsibility for; attack",
    "The owner is responsible for the damage.": "owner; be responsible for; damage",
    "There was an explosion in the market.": "explosion; be in; market",
    "The envoy was in Geneva on Friday.": "envoy; be in; geneva",
    "The chairman resigned on 5 March.": "chairman; resign;",
    "The meeting is on Friday.": "meeting; be on; friday",
    "The crew managed to restart the engine.": "crew; restart; engine",
    "The court ordered the firm to pay the fine.": "court; order; firm | firm; pay; fine",
    "The firm, a chip maker, moved to Dayton, Ohio.": "firm; be; maker | firm; move to; dayton",
    "The startup, a software vendor, relocated to Boise, Idaho.": "startup; be; vendor | startup; relocate to; boise",
    "He was born in Lyon, France, and died in Portland, Oregon.": "he; be bear in; lyon | he; die in; portland",
    "John Smith, 52, denied the charge.": "john smith; deny; charge",
    "She co-founded the company.": "she; co-found; company",
    "The council raised taxes.": "council; raise; tax",
    "Treasury bonds fell as the bank raised interest rates.": "treasury bond; fall; | bank; raise; interest rate",
    "THE COURT HAS BLOCKED THE MERGER": "court; block; merger",
}


@pytest.mark.parametrize(("text", "expected"), CASES.items())
def test_a_sentence_gives_its_tuples_and_no_others(text, expected):
    assert tuples(extract(text)) == expected.split(" | ")


def test_a_title_says_what_its_holder_is():
    rows = clauses("Secretary of State [John Kerry|person] met Gov. [Ann Lee|person].")
    assert set(tuples(rows)) == {
        "john kerry; be; secretary of state",
        "john kerry; meet; ann lee",
        "ann lee; be; governor",
    }


def test_a_deputy_does_not_hold_the_office():
    rows = clauses("Deputy Prime Minister [Ann Lee|person] resigned.")
    assert tuples(rows) == ["ann lee; be; deputy prime minister", "ann lee; resign;"]


def test_a_portfolio_is_part_of_the_office():
    assert "ann lee; be; press secretary" in tuples(
        clauses("The press secretary, [Ann Lee|person], resigned.")
    )


def test_an_apposed_name_stands_for_its_noun():
    rows = clauses("The mayor, [Ann Lee|person], opened the bridge.")
    assert tuples(rows) == ["ann lee; be; mayor", "ann lee; open; bridge"]


def test_a_date_goes_to_the_time_column():
    row = one(extract("Police arrested the thief on Friday."), "arrest")
    assert (row["time"], row["arg2_phrase"], row["arg2_text"]) == (
        "on Friday",
        "the thief",
        "the thief on Friday",
    )


def test_a_turned_passive_keeps_each_text_with_its_argument():
    row = one(extract("The depot was raided by police."), "raid")
    assert (row["arg1_text"], row["arg2_text"]) == ("police", "The depot")


def test_an_event_that_a_noun_refers_to_is_kept_but_not_counted():
    rows = extract("The murder of the priests shocked the country.")
    assert rows.select("arg1", "rel", "position").rows() == [
        ("priest", "be murder", None),
        ("murder", "happen", None),
        ("murder", "shock", 0),
    ]


def test_a_participle_and_an_organizations_members_are_restated_but_not_counted():
    rows = clauses("Members of the [Red Front|organization] freed the kidnapped villagers.")
    assert tuples(rows) == ["member; free; villager"]
    assert rows.filter(core=False).select("arg1", "rel").rows() == [
        ("red front", "free"),
        ("villager", "be kidnap"),
    ]


def test_each_thing_that_there_is_has_its_own_text():
    rows = extract("In Lima there are officers and soldiers.")
    assert rows.select("arg1_text", "rel", "arg2").rows() == [
        ("officers", "be in", "lima"),
        ("soldiers", "be in", "lima"),
    ]


def test_a_main_clause_outranks_a_further_preposition():
    rows = extract("The firm sold the plant to a rival.")
    assert one(rows, "sell")["confidence"] > one(rows, "sell to")["confidence"]


def test_a_pointer_on_the_page_gives_no_tuple():
    assert tuples(extract("Story continues below\nRebels captured the dam.")) == ["rebel; capture; dam"]
