"""Damage is mended, clean text is left alone, and only other languages are set aside."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relgrams.reading.cleaning import clean_text
from relgrams.reading.language import other_language


@pytest.mark.parametrize(
    "text",
    [
        'Did he say "stop"? Nobody knows. Was it "no"?',
        'The link ended in "?page=2" and the board was 6" wide.',
        "Acme Corp <P> and Borden <BR> rose; 3 < 5 > 2, said AT&T & co; see a?b=1&copy=2.",
        "🚢 The ferry left  the harbour. 👩\u200d🔬\n\n\tSÃO PAULO — “It’s the château’s,” he said.",
        "The page had <b>bold</b> and <script>alert(1)</script> in it.",
    ],
)
def test_clean_text_is_unchanged(text):
    assert clean_text(text) == text


@pytest.mark.parametrize(
    ("damaged", "mended"),
    [
        ('"We will sail,"?the captain said.', '"We will sail," the captain said.'),
        ('He called it "a farce"?and left.', 'He called it "a farce" and left.'),
        ('The miners"?canteen didn"t open.', "The miners' canteen didn't open."),
        ('The tug "?an old one "?sank.', "The tug — an old one — sank."),
        ("The cafÃ©â€™s owner left.", "The café’s owner left."),
        ("The pope\x92s visit \x96 his first.", "The pope’s visit – his first."),
        ("The cafe\u0301\xa0closed.\r\n\x1b[31mIt\x1b[0m rained.\x00", "The café closed.\nIt rained."),
        (
            "<p>The <b>port</b>\nclosed.</p><!-- ad --><p>Tom &amp; Co left.</p>",
            "The port closed.\n\nTom & Co left.",
        ),
    ],
)
def test_damage_is_mended(damaged, mended):
    assert clean_text(damaged) == mended


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(['"?', "</p>", "<br>", "Ã©", "word "]) | st.text(st.characters(), max_size=4))
)
def test_any_text_becomes_valid_unicode_that_can_be_judged(pieces):
    text = clean_text("".join(pieces))
    assert text.encode().decode() == text == text.strip()
    assert "\x00" not in text
    assert other_language(text) != "English"


@pytest.mark.parametrize(
    "text",
    [
        "Stop",
        "Stop" + "!" * 50_000,
        "Markets and Commodities",
        "THE COURT HAS BLOCKED THE MERGER",
        "Müller visited São Paulo.",
        "Biden will be a prime target.",
        "Luiz Inácio Lula da Silva met José María Aznar in Rio de Janeiro.",
        "Shr 12 cts vs 10 cts\nNet 1,204,000 vs 998,000\nRevs 31.2 mln vs 28.9 mln\nAvg shrs 9,800,000",
        "Real Sociedad 2 Deportivo La Coruña 1\nRayo Vallecano 0 Atlético de Madrid 3\nLas Palmas 1 Alavés 1",
        "REAL SOCIEDAD 2 DEPORTIVO LA CORUNA 1 RAYO VALLECANO 0 ATLETICO DE MADRID 3 LAS PALMAS 1 ALAVES 1",
        'The crowd chanted "el pueblo unido jamás será vencido" as the police moved in.',
        ", ".join(f"item {number}" for number in range(3000)),
    ],
    ids=lambda text: text[:20],
)
def test_english_is_never_taken_for_another_language(text):
    assert other_language(text) is None


def test_a_title_speaks_for_a_byline_but_not_for_a_sentence():
    title = "Der Hafen bleibt nach dem Sturm bis Montag geschlossen"
    assert other_language("Von Ann Lee", title) == "German"
    assert other_language("Police arrested Müller.", title) is None


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("German", "Die Fähre wurde am Montag in den Hafen geschleppt."),
        ("German", "DIE FÄHRE WURDE AM MONTAG NACH EINEM STURM IN DEN HAFEN GESCHLEPPT."),
        ("Portuguese", "O governo anunciou nesta segunda-feira que o porto ficará fechado."),
        ("French", "Le syndicat a annulé la grève après une longue nuit de négociations."),
        ("Russian", "Паром потерял ход и был отбуксирован в порт."),
        ("Japanese", "フェリーは月曜日に港へ曳航されました。"),
    ],
)
def test_another_language_is_a_reject_that_names_it(read, language, text):
    (row,) = read("a.txt", text)
    assert (row["text"], row["reason"]) == (None, f"not English: the language is {language}")


def test_a_plain_text_file_is_one_article_under_its_own_name(read):
    (row,) = read("ferry.txt", "The ferry sank. \r\n\r\nNobody was hurt.\r\n")
    assert (row["source_id"], row["whole_file"]) == ("ferry.txt", True)
    assert row["text"] == "The ferry sank.\n\nNobody was hurt."


@pytest.mark.parametrize("content", ["", "  \n", "\ufeff"])
def test_an_empty_file_is_one_reject(read, content):
    assert [row["reason"] for row in read("a.txt", content)] == ["empty document"]


@pytest.mark.parametrize(
    ("written", "text"),
    [
        (
            "Marsh &amp; Sons didn&#39;t say &amp;quot;no&amp;quot; to R&D; yet.",
            'Marsh & Sons didn\'t say "no" to R&D; yet.',
        ),
        ("&lt;p&gt;It rained.&lt;/p&gt;&lt;p&gt;It froze.&lt;/p&gt;", "It rained.\n\nIt froze."),
        ("""['It rained.', "It didn't freeze.\\xa0"]""", "It rained.\n\nIt didn't freeze."),
        ("['It rained.'\n 'It froze.']", "It rained.\n\nIt froze."),
        ('["It rained \\/ froze."]', "It rained / froze."),
        ("['Tis true] that it rained [sic]", "['Tis true] that it rained [sic]"),
    ],
)
def test_entities_and_printed_lists_become_plain_text(written, text):
    assert clean_text(written) == text
