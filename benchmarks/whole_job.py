"""`relgrams run` beside the same job put together the stock way, on the first articles of a corpus.

    python -m benchmarks.whole_job DATA/news/allsides.jsonl.gz

The stock job is spaCy and Flair on every sentence, counts in pandas, and `markov_clustering`. It may use every core.
It stops at clusters: it validates nothing, fills no events and infers no facts, all of which relgrams' time includes.
Both sides start a new process, with their models downloaded and their code compiled.
"""

import sys
import tempfile
from pathlib import Path

import typer

from benchmarks.operations import command, stage_seconds, timed

WINDOW = 10
LEAST_COUNT = 5
SENTENCES_AT_ONCE = 2000
WARM_UP_ARTICLES = 200

app = typer.Typer(pretty_exceptions_enable=False)


def stock_job(file: Path) -> None:
    import markov_clustering
    import numpy as np
    import pandas as pd
    import spacy
    from flair.data import Sentence
    from scipy import sparse

    from benchmarks.entities import stock_tagger
    from relgrams.annotation.fetching import fetch_pipeline
    from relgrams.annotation.settings import ModelSettings

    models = ModelSettings()
    nlp, tagger = (
        spacy.load(fetch_pipeline(models.parser).path, exclude=["ner"]),
        stock_tagger(models.entities),
    )
    found, sentences = [], []
    for number, doc in enumerate(nlp.pipe(pd.read_json(file, lines=True)["text"])):
        sentences += [
            words for span in doc.sents if (words := [token.text for token in span if not token.is_space])
        ]
        for subject in (token for token in doc if token.dep_ in ("nsubj", "nsubjpass")):
            objects = [child.lemma_ for child in subject.head.children if child.dep_ in ("dobj", "attr")]
            found += [(number, subject.lemma_, subject.head.lemma_, word) for word in objects or [""]]
    for start in range(0, len(sentences), SENTENCES_AT_ONCE):
        tagger.predict([Sentence(words) for words in sentences[start : start + SENTENCES_AT_ONCE]])

    rows = pd.DataFrame(found, columns=["doc", "arg1", "rel", "arg2"])
    rows["position"] = rows.groupby("doc").cumcount()
    forms = pd.concat(
        [rows.assign(form=rows.arg1 + ";" + rows.rel), rows.assign(form=rows.rel + ";" + rows.arg2)]
    )
    forms = forms.assign(id=pd.factorize(forms.form)[0])[["doc", "position", "id"]]
    pairs = pd.concat(
        forms.merge(forms.assign(position=forms.position - k), on=["doc", "position"])
        for k in range(1, WINDOW + 1)
    )
    counts = (
        pairs[pairs.id_x != pairs.id_y]
        .groupby(["id_x", "id_y"])
        .size()
        .reset_index(name="n")
        .query(f"n >= {LEAST_COUNT}")
    )
    share = np.bincount(forms.id) / len(forms)
    first, second = share[counts.id_x], share[counts.id_y]
    weights = np.log(counts.n / len(pairs) / first / second) / -np.log(np.maximum(first, second))
    ids, ends = np.unique(counts[["id_x", "id_y"]].to_numpy(), return_inverse=True)
    graph = sparse.csr_matrix((weights.clip(lower=0), ends.reshape(-1, 2).T), shape=(len(ids), len(ids)))
    markov_clustering.get_clusters(markov_clustering.run_mcl(graph + graph.T))


@app.command()
def main(corpus: Path, articles: int = 1000, stock_only: bool = False) -> None:
    if stock_only:
        return stock_job(corpus)
    import polars as pl

    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "news.jsonl")
        pl.read_ndjson(corpus, n_rows=WARM_UP_ARTICLES).write_ndjson(file)
        timed(command(file, "--data", Path(folder, "warm-up")))
        pl.read_ndjson(corpus, n_rows=articles).write_ndjson(file)
        ours, log = timed(command(file, "--data", Path(folder, "data")))
        print(f"relgrams {ours:.0f} s {stage_seconds(log)}", flush=True)
        stock, _ = timed([sys.executable, "-m", "benchmarks.whole_job", str(file), "--stock-only"])
    print(f"{articles:,} articles: stock {stock:.0f} s, relgrams {ours:.0f} s: {stock / ours:.1f}x")
    return None


if __name__ == "__main__":
    app()
