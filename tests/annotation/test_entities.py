"""Names from Flair models and Hugging Face token classifiers."""

import subprocess
import sys

import flair
import pytest
import torch
import transformers
from flair.data import Dictionary, Sentence
from flair.embeddings import OneHotEmbeddings
from flair.models import SequenceTagger

from relgrams.annotation import encoder, quantized
from relgrams.annotation.annotate import fetch_models
from relgrams.annotation.classifiers import ASKED, LabelScores
from relgrams.annotation.fetching import REVISIONS, fetch_tagger, pinned
from relgrams.annotation.labels import flair_label
from relgrams.annotation.settings import ModelSettings
from relgrams.errors import RelgramsError
from tests.annotation.annotating import NEWS, names, parse

DEFAULT = ModelSettings().entities


def test_the_default_model_finds_and_types_names_in_silence(capfd):
    assert names(parse(NEWS[1], entities=DEFAULT))[:4] == [
        ("Rolls - Royce", "organization"),
        ("London", "place"),
        ("Air France", "organization"),
        ("Maria Santos", "person"),
    ]
    assert capfd.readouterr() == ("", "")


def test_the_names_are_those_found_in_whole_sentences():
    found = names(parse(*NEWS, entities=DEFAULT))
    assert len(found) > 12
    assert found == names(parse(*NEWS, entities=DEFAULT, tag_every_sentence=True))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Samir al-Khatib met Park Geun-hye and Ban Ki-moon.",
            ["Samir al-Khatib", "Park Geun-hye", "Ban Ki-moon"],
        ),
        ("Sen. Bob Corker, R-Tenn., saw a London-based bank.", ["Bob Corker", "London"]),
        ("He landed at Kuala Lumpur International Airport.", ["Kuala Lumpur International Airport"]),
        ("Theresa May resigned in May. Mrs May wept.", ["Theresa May", "May"]),
    ],
)
def test_names_are_whole(text, expected):
    assert [name for name, _ in names(parse(text, entities=DEFAULT))] == expected


@pytest.fixture(scope="module")
def scores():
    return LabelScores(fetch_tagger(DEFAULT).path, full_precision=False)


def embed(scores, *tokenized, asked=None):
    sentences = [Sentence(words) for words in tokenized]
    for sentence in sentences:
        sentence.add_metadata(ASKED, asked or range(len(sentence)))
    with torch.inference_mode():
        scores.embed(sentences)
    return [torch.stack([token.embedding for token in sentence]).cpu() for sentence in sentences]


def test_scores_are_close_to_those_of_transformers_at_full_precision(scores):
    folder, words = fetch_tagger(DEFAULT).path, parse(NEWS[3])["words"][1].to_list()
    encoded = transformers.AutoTokenizer.from_pretrained(folder)(
        words, is_split_into_words=True, return_tensors="pt"
    )
    with torch.inference_mode():
        logits = transformers.AutoModelForTokenClassification.from_pretrained(folder)(**encoded).logits[0]
    expected = logits[[encoded.word_ids().index(n) for n in range(len(words))]]
    (found,) = embed(scores, words)
    assert found.argmax(1).tolist() == expected.argmax(1).tolist()
    assert (found - expected).abs().mean() < 0.1


def test_scores_in_8_bits_are_the_same_to_the_last_bit_in_any_batch(scores):
    if not scores.quantized:
        pytest.skip("this processor runs the model at full precision")
    words = ["Ann", "Lee", "left", "Paris", "."]
    others = [["The", "war", "in", "Iraq", "ended"]] * 20 + [["No", "."]]
    assert embed(scores, words)[0].equal(embed(scores, *others, words, *others)[len(others)])


@pytest.mark.parametrize("full_precision", [False, True])
def test_words_that_are_not_asked_about_are_only_context(full_precision):
    scores = LabelScores(fetch_tagger(DEFAULT).path, full_precision=full_precision)
    sentences = ["Ann", "Lee", "left", "Ouagadougou", "."], ["We", "flew", "to", "Peru"]
    for whole, part in zip(embed(scores, *sentences), embed(scores, *sentences, asked=[3]), strict=True):
        assert part[3].argmax() == whole[3].argmax() if scores.quantized else part[3].equal(whole[3])
        assert [scores.labels[n] for n in part.argmax(1)[:4]] == ["O", "O", "O", "B-LOC"]


@pytest.mark.parametrize("kind", ["distilbert", "bert", "roberta", "xlm-roberta"])
def test_the_8_bit_encoder_computes_what_transformers_does(kind):
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4, "intermediate_size": 128}
    config = transformers.AutoConfig.for_model(kind, vocab_size=50, initializer_range=0.1, **sizes)
    model = transformers.AutoModelForTokenClassification.from_config(config).eval().requires_grad_(False)
    if not encoder.suits(model):
        pytest.skip("this processor runs the model at full precision")
    sample, *inputs = (torch.randint(3, 50, [length]).tolist() for length in (60, 4, 7, 7, 12))
    expected = torch.stack([model(torch.tensor([pieces])).logits[0, 1] for pieces in inputs])
    found = encoder.Encoder(model, sample)([encoder.Input(pieces, [1]) for pieces in inputs])
    assert (found - expected).abs().max() < 0.1 * expected.std()


def test_an_8_bit_layer_keeps_small_channels_beside_a_huge_one():
    if torch.backends.cpu.get_cpu_capability() not in ("AVX2", "AVX512"):
        pytest.skip("this processor runs the model at full precision")
    torch.manual_seed(0)
    layer, inputs = torch.nn.Linear(768, 768).requires_grad_(False), torch.randn(50, 768)
    torch.nn.init.normal_(layer.weight, std=0.02)
    inputs[:, 3] += 300
    assert (quantized.QuantizedLinear(layer)(inputs) - layer(inputs)).abs().mean() < 0.05


def test_8_bit_products_of_the_largest_values_do_not_saturate():
    if torch.backends.cpu.get_cpu_capability() not in ("AVX2", "AVX512"):
        pytest.skip("this processor runs the model at full precision")
    layer = torch.nn.Linear(64, 32).requires_grad_(False)
    torch.nn.init.ones_(layer.weight)
    inputs = torch.ones(2, 64)
    inputs[1] = -1
    assert torch.allclose(quantized.QuantizedLinear(layer)(inputs), layer(inputs), atol=0.1)


def save_classifier(folder, config_class, labels, **sizes):
    """A tiny classifier that gives every word the second label."""
    config = config_class(
        hidden_size=32, num_hidden_layers=1, num_attention_heads=2, intermediate_size=64, max_position_embeddings=48,
        id2label=dict(enumerate(labels)), **sizes,
    )  # fmt: skip
    model = transformers.AutoModelForTokenClassification.from_config(config)
    torch.nn.init.constant_(model.classifier.bias[1], 50)
    model.save_pretrained(folder)
    transformers.AutoTokenizer.from_pretrained(fetch_tagger(DEFAULT).path).save_pretrained(folder)
    return str(folder)


@pytest.mark.parametrize(
    "config", [transformers.BertConfig, transformers.RobertaConfig, transformers.ElectraConfig]
)
def test_any_token_classifier_tags_sentences_longer_than_its_window(config, tmp_path):
    folder = save_classifier(tmp_path, config, ["O", "U-GPE"], vocab_size=29_000)
    found = names(parse("Lima " * 150, entities=folder, tag_every_sentence=True))
    assert found == [("Lima", "place")] * 150


def test_a_flair_model_is_loaded_from_its_folder(tmp_path):
    words, tags = Dictionary(), Dictionary(add_unk=False)
    words.add_item("Lima")
    for tag in ("O", "S-LOC"):
        tags.add_item(tag)
    embeddings = OneHotEmbeddings(words, embedding_length=2)
    tagger = SequenceTagger(embeddings, tags, "ner", use_rnn=False, use_crf=False, reproject_embeddings=False)
    for weights in (embeddings.embedding_layer.weight, tagger.linear.weight):
        torch.nn.init.eye_(weights)
    torch.nn.init.zeros_(tagger.linear.bias)
    tagger.to(flair.device).save(tmp_path / "final-model.pt")
    assert names(parse("Ann Lee flew to Lima.", entities=str(tmp_path), tag_every_sentence=True)) == [
        ("Lima", "place")
    ]


@pytest.mark.parametrize(
    ("label", "read"),
    [("O", "O"), ("B-PER", "B-PER"), ("L-ORG", "E-ORG"), ("U_LOC", "S-LOC"), ("LOC", "I-LOC")],
)
def test_labels_of_any_scheme_are_read(label, read):
    assert flair_label(label) == read


def test_an_unusable_model_is_refused_before_any_work(tmp_path):
    (tmp_path / "notes.txt").write_text("no model")
    speech = save_classifier(tmp_path / "speech", transformers.BertConfig, ["NOUN", "VERB"], vocab_size=10)
    for settings, message in [
        ({"entities": str(tmp_path / "gone")}, "There is no entity model at"),
        ({"entities": "no such model"}, "Cannot fetch the entity model no such model"),
        ({"entities": str(tmp_path)}, "neither a Flair model nor"),
        ({"entities": str(tmp_path / "notes.txt")}, "neither a Flair model nor"),
        ({"entities": speech}, "no label for people, organizations or places .it has NOUN, VERB"),
        ({"parser": str(tmp_path / "gone")}, "There is no spaCy pipeline at"),
        ({"parser": str(tmp_path)}, "is not a spaCy pipeline"),
    ]:
        with pytest.raises(RelgramsError, match=message):
            fetch_models(ModelSettings(**settings))


def test_a_hub_model_is_pinned_for_the_workers():
    revision = REVISIONS[DEFAULT]
    assert pinned(ModelSettings()) == ModelSettings()
    short = ModelSettings(entities=f"{DEFAULT}@main")
    assert pinned(short).entities == f"{DEFAULT}@{fetch_tagger(short.entities).version}"
    assert fetch_tagger(f"{DEFAULT}@{revision}") == fetch_tagger(DEFAULT)


def test_cached_models_are_found_offline_without_their_libraries(monkeypatch):
    versions = fetch_models(ModelSettings())
    assert versions["en_core_web_sm"] == "3.8.0"
    assert versions[DEFAULT] == REVISIONS[DEFAULT]
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    script = (
        "import sys; from relgrams.annotation.annotate import ModelSettings, fetch_models\n"
        "print(fetch_models(ModelSettings()), {'torch', 'spacy', 'numba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == f"{versions} set()\n"
