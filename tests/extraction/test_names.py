"""A name is whole or absent, and stands for the right full name of its article."""

import pytest

from relgrams.extraction.stages import extract_rules
from tests.extraction.examples import parse


def names(marked):
    short = {"|p]": "|person]", "|o]": "|organization]", "|l]": "|place]", "|m]": "|other]"}
    for mark, kind in short.items():
        marked = marked.replace(mark, kind)
    return extract_rules(parse(marked).lazy())["text_names"]


@pytest.mark.parametrize(
    ("marked", "whole"),
    [
        ("She joined the [Port Authority of|o] [New York|l].", ["Port Authority of New York"]),
        (
            "She joined the [Port Authority|l] of [New York|l] and [New Jersey|l].",
            ["Port Authority of New York and New Jersey"],
        ),
        ("The [Bank of England|o] and [Germany|l] agreed.", ["Bank of England", "Germany"]),
        ("They left [Trinidad|l] and [Tobago|l].", ["Trinidad and Tobago"]),
        ("The [Ann|o] and [Tom Ray Foundation|o] paid.", ["Ann and Tom Ray Foundation"]),
        (
            "He left the [Bureau of Alcohol|o], [Tobacco|o] and [Firearms|o] today.",
            ["Bureau of Alcohol, Tobacco and Firearms"],
        ),
        (
            'She saw "Gone with the [Wind|o]" and "A [Higher Duty|o]".',
            ["Gone with the Wind", "A Higher Duty"],
        ),
        ("It hired [Quill|p], [Voss|p] and [Co|o] in [Leeds|l].", ["Quill, Voss and Co", "Leeds"]),
        ('They met [William|p] "[Ryan|p]" [Owens|p] there.', ['William "Ryan" Owens']),
        ("They met [James|p] ([Whitey|p]) [Quill|p] in [Leeds|l].", ["James (Whitey) Quill", "Leeds"]),
        ("[Striker Tom Ray|p] scored.", ["Tom Ray"]),
        ("[National Security|o] Adviser [Tom Ray|p] spoke.", ["Tom Ray"]),
        ("They met Secretary of [State|o] [Tom Ray|p].", ["Tom Ray"]),
        ("They met President [Tsai Ing|p]-wen there.", ["Tsai Ing-wen"]),
        ("The [Ann Lee|p]-led team won.", ["Ann Lee"]),
        ("They met [Sinn|o] F\ufffd\ufffdin in [Leeds|l].", ["Leeds"]),
        ("It rained in [Leeds|l]. Send [Facebook|o] [Twitter|o] [Tumblr|o] [Digg|o]", ["Leeds"]),
        ("She joined the [Harbour Board of|o] the region.", []),
        ("He flew to [Kuala|l] [Lumpur International Airport|l].", ["Kuala Lumpur International Airport"]),
        ("The [White|l] [House|o] agreed.", ["White House"]),
        ("She studied at the [University|o] of [Leeds|l].", ["University of Leeds"]),
        ("[Airbus|o] of [France|l] won.", ["Airbus", "France"]),
        ("The [German-Foreign|m] Minister [Ann Lee|p] spoke.", ["German", "Ann Lee"]),
        ("The [US-backed|m] rebels won.", ["US"]),
        ("The [US-China|m] talks ended.", ["US", "China"]),
        ("[Rolls-Royce|o] won.", ["Rolls-Royce"]),
        ("Former [Sen. Kelly Ayers|p] spoke.", ["Kelly Ayers"]),
        ("They met [President|p] [Ann Lee|p].", ["Ann Lee"]),
        ("They met [Martin Luther King Jr.|p] there.", ["Martin Luther King Jr."]),
        (
            "A [Coast Guard|o] spokesman left [Rhineland-Palatinate|l].",
            ["Coast Guard", "Rhineland-Palatinate"],
        ),
        ("They met [Theresa|p] [May|p] in [Leeds|l].", ["Theresa May", "Leeds"]),
        ("They met [Tom Ray|p] Jr. in [Leeds|l].", ["Tom Ray Jr.", "Leeds"]),
        ("[Senate|o] Majority Leader [Tom Ray|p] spoke.", ["Senate", "Tom Ray"]),
        ("The [Chinese Vice|m] Foreign Minister [Liu Wen|p] spoke.", ["Chinese", "Liu Wen"]),
        ("The [National Security Adviser|o] left [Leeds|l].", ["Leeds"]),
        ("They met Justice [Minister Bekir Quill|p] there.", ["Bekir Quill"]),
        ("They left [Mar-a-Lago|l] on [St Patrick|m]'s [Day|m].", ["Mar-a-Lago", "St Patrick's Day"]),
        ("They fought the [Islamic|m] [State|o].", ["Islamic State"]),
        ("It went to the 9th [Circuit Court|o].", ["9th Circuit Court"]),
        ("They met the reporter April [Ryan|p].", ["April Ryan"]),
        ("They met [Joe Quill Joe Ray|p] QuillSenate votes on [Iran|l] MORE there.", ["Joe Quill"]),
        ("A man walks in [Leeds|l]. ([AP Photo|o]/[Tom Ray|p])", ["Leeds"]),
        ("A man walks in [Leeds|l]. [Tom Ray|p]/[Getty Images|o]", ["Leeds"]),
        ("[Vexo|o] bought [Getty Images|o].", ["Vexo", "Getty Images"]),
        ("They met [Tom Ray MORE|p] at [USA|l] [TODAY|m].", ["Tom Ray", "USA TODAY"]),
        ("They cited [Roe|p] v. [Wade|p].", ["Roe v. Wade"]),
        ("[ADVERTISEMENT|l]\n\nThey thanked [Sens|p] there.", []),
        ("She told [POLITICO|o] nothing.", ["POLITICO"]),
        ("They left [Lyon, France|l].", ["Lyon", "France"]),
        ("They met [J\ufffd\ufffdrgen Ray|p] in [Leeds|l].", ["Leeds"]),
        ("Write to [ann@vexo|p] in [Leeds|l].", ["Leeds"]),
    ],
)
def test_a_name_is_whole_or_absent(marked, whole):
    assert names(marked)["text"].to_list() == whole


@pytest.mark.parametrize(
    ("marked", "full"),
    [
        ("[Samir al-Khatib|p] heads the ministry. [Khatib|p] signed.", "Samir al-Khatib"),
        ("[Ursula von der Berg|p] spoke. Later [Von der Berg|p] left.", "Ursula von der Berg"),
        ("[Wang Peian|p] spoke. Later [Wang|p] left.", "Wang Peian"),
        ("[Zora Quill|p] spoke. Later [Quill|o] left.", "Zora Quill"),
        ("[Zora Quill|p] spoke. [Quill|o] won. [Quill|o] paid. Later [Quill|o] left.", "Zora Quill"),
        ("[Daniel Frost|p] runs the farm. Mr [Frost|p] sued.", "Daniel Frost"),
        ("[Clara Frost|p] runs the farm. Mrs [Frost|p] sued.", "Clara Frost"),
        ("[Daniel Frost|p] and [Clara Frost|p] run the farm. Mrs [Frost|p] sued.", "Clara Frost"),
        ("Senator [Tom Ray|p] met [Bob Ray|p]. Later Senator [Ray|p] left.", "Tom Ray"),
        ("The [Federal Food Agency|o] met. Later the [FFA|o] agreed.", "Federal Food Agency"),
        ("The [Norda Workers' Party|o] ([PKN|o]) met. The [PKN|o] agreed.", "Norda Workers' Party"),
        ("[Vexo Airways|o] grew. Later [Vexo|o] agreed.", "Vexo Airways"),
        ("[Norda Front|o], also known as [Datix|o] or [Altrona|o], grew. [Altrona|o] won.", "Norda Front"),
        ("[Russia|l]'s [Foreign Ministry|o] agreed.", "Russia's Foreign Ministry"),
        ('[Theresa May|p] spoke. "We won," May said.', "Theresa May"),
        ("Talks with [North Korea|l] ended. Later the [North|l] agreed.", "North Korea"),
        ("They met Pope [Francis|p].", "Pope Francis"),
        ("The [Supreme Court|o] met. Later the [Court|o] agreed.", "Supreme Court"),
        ("They flew from [Washington|l] to [Washington|l] state.", "Washington State"),
        ("They met Sen. [Ann Lee|p] of [New York|l].", "New York State"),
        ("They met the mayor of [New York|l].", "New York"),
        ("She is an [English|m] teacher.", "English language"),
    ],
)
def test_a_short_name_stands_for_the_articles_full_one(marked, full):
    assert names(marked)["full_name"][-1] == full


@pytest.mark.parametrize(
    ("marked", "own"),
    [
        ("[Daniel Frost|p] runs the farm. Mrs [Frost|p] sued the council.", "Mrs Frost"),
        ("[Clara Voss|p] runs the farm. Mr [Voss|p] sued the council.", "Mr Voss"),
        ("[Xiu Voss|p] farms. Mr [Voss|p] spoke. Mrs [Voss|p] sued.", "Mrs Voss"),
        ("[Daniel Frost|p] farms. Mrs [Daniel Frost|p] sued.", "Mrs Daniel Frost"),
        ("[Bill Ray|p] met [Clara Ray|p]. Later [Ray|p] left.", "Ray"),
        ("[Tom Ray Jr.|p] met [Tom Ray|p].", "Tom Ray"),
        ("[Wang Peian|p] freed [Tony Wang|p]. Later [Wang|p] left.", "Wang"),
        ("[George H. W. Ray|p] met [George W. Ray|p].", "George W. Ray"),
        ("[Clara Ray|p] sells shoes. President [Ray|p] praised them.", "Ray"),
        ("[China Airlines|o] flies to [China|l].", "China"),
        ("[George Washington|p] never saw [Washington|l].", "Washington"),
        ("The [University of Sussex|o] is not in the [US|o].", "US"),
        ("[House Democrats|o] agreed. Later the [Democrats|o] left.", "Democrats"),
        ("President [Ray|p] won. [Tom Ray Jr.|p] helped. Later Mr [Ray|p] left.", "Ray"),
        ("They left the [European Union|o], known as [Brexit|o]. [Brexit|o] began.", "Brexit"),
        ("[Martin Luther King|p] read widely. He admired [Martin Luther|p].", "Martin Luther"),
        ("The [Erasmus University|o] thanked the [EU|o].", "EU"),
    ],
)
def test_a_name_that_may_be_anothers_stands_for_itself(marked, own):
    assert names(marked)["full_name"][-1] == own


def test_a_speaker_is_no_town():
    assert set(names("They paid [Salazar|l]. Later [Salazar|l] told the court.")["type"]) == {"person"}


def test_a_persons_gender_comes_from_an_honorific_before_a_given_name():
    found = names("Mr [Andrea Rossi|p] met [Clara Voss|p] and [Xiu Lan|p]. Later [Rossi|p] left.")
    assert found["gender"].to_list() == ["he", "she", None, "he"]


def test_a_list_of_people_is_nobodys_name():
    assert set(names("They met [Clara Voss Tom Quill|p] there.")["text"]) <= {"Clara Voss", "Tom Quill"}


def test_a_surname_is_not_the_relative_whom_it_is_described_by():
    found = names("[Bill Ray|p] fell ill. [Ray|p], the brother of [Tom Ray|p], died.")
    assert found["full_name"].to_list() == ["Bill Ray", "Bill Ray", "Tom Ray"]


def test_a_town_before_its_state_is_not_the_articles_person_of_that_name():
    found = names("[Ann Clinton|p] spoke. Later [Clinton|p] stopped in [Clinton|p], [Iowa|l].")
    assert found["full_name", "type"].rows()[1:3] == [("Ann Clinton", "person"), ("Clinton", "place")]
