"""Make a larger archive out of a store's extractions, with new names and dates, so that no model need run.

python -m benchmarks.enlarge STORE FOLDER TIMES

FOLDER gets `news/`, a store `data/` that has ingested and extracted it, and `day.jsonl`, the newest articles, which
it has not.
"""

from datetime import timedelta
from pathlib import Path
from string import ascii_lowercase
from unittest import mock

import polars as pl
import polars.selectors as cs
import typer

import relgrams
from relgrams.corpus.intake import Intake
from relgrams.settings import Settings
from relgrams.store.artifacts import Artifact, StoredTables
from relgrams.store.layout import Store
from relgrams.store.ledger import Ledger
from relgrams.store.stage import Stage
from relgrams.tasks.job import Job
from relgrams.tasks.shards import SHARD_STAGES
from relgrams.tasks.validated import make, open_batches

DAY = 200
_PASSED = {"success": True, "expectations": []}


class Original:
    """The shards of a store that has been run."""

    def __init__(self, folder: Path) -> None:
        store = Store(folder)
        wanted = Ledger.load(store).wanted()
        self.files: dict[str, dict[str, list[Path]]] = {}
        for stage in ("ingest", *(function.__name__ for function in SHARD_STAGES)):
            for path in (path for path in (store.artifacts / stage).iterdir() if path.name in wanted):
                for name, table in Artifact(path).tables.items():
                    self.files.setdefault(stage, {}).setdefault(name, []).extend(table.files)
        self.holders = {
            name: pl.scan_parquet(files, include_file_paths="file")
            .select("text_id", "file")
            .unique()
            .collect()
            for tables in self.files.values()
            for name, files in tables.items()
            if name != "records"
        }
        documents = relgrams.open(folder).table("documents").select("text_id", "date", "title", "publisher")
        texts = pl.scan_parquet(self.files["ingest"]["texts"])
        self.articles = documents.join(texts, on="text_id").sort("date", "text_id").collect()

    def rows(self, stage: str, name: str, text_ids: pl.Series) -> pl.DataFrame:
        wanted = pl.col("text_id").is_in(text_ids.implode())
        files = self.holders[name].filter(wanted)["file"].unique().to_list() or self.files[stage][name][:1]
        return pl.scan_parquet(files).filter(wanted).collect()


def new_names(names: pl.DataFrame, copy: int) -> dict[str, str]:
    """Each surname and each organization's last word, with its last letters shifted. Offsets still hold."""
    shift = str.maketrans(ascii_lowercase, ascii_lowercase[copy % 26 :] + ascii_lowercase[: copy % 26])
    named = names.filter(pl.col("type").is_in(["person", "organization"]))
    words = named["full_name"].str.extract(r"\b([A-Z][a-z]{4,})$").drop_nulls().unique().sort()
    return {word: word[:-2] + word[-2:].translate(shift) for word in words}


def disguised(rows: pl.DataFrame, names: dict[str, str], ids: dict[str, str], copy: int) -> pl.DataFrame:
    """A table of the shard stages, for a copy that repeats no other."""
    lower = {old.lower(): new.lower() for old, new in names.items()}
    named = cs.string() & cs.matches("text$|name$|phrase$|^(arg1|arg2|attribution|passage)$")
    heads = cs.by_name("arg1", "arg2", require_all=False)
    rows = rows.with_columns(
        pl.col("text_id").replace_strict(ids),
        cs.by_name("key", "sketch", require_all=False) + copy,
        named.str.replace_many(list(names), list(names.values())),
    )
    return rows.with_columns(heads.replace(lower))


def add_copy(original: Original, job: Job, copy: int) -> None:
    """Ingest the job's file, and store its extractions as if the stages had run."""
    batches = open_batches(job.store)
    before = set(batches.ledger.texts)
    intake = Intake(batches)
    intake.add(job.given[0])
    intake.finish()
    batches.ledger.save(job.store)
    records = batches.tables()["records"].scan().drop_nulls("text_id")
    originals = dict(
        records.select("text_id", pl.col("source_id").str.split(":").list.last()).collect().rows()
    )
    for shard in set(batches.ledger.texts) - before:
        tables: StoredTables = dict(batches.artifacts[shard].tables)
        ids = {originals[new]: new for new in tables["texts"].scan().select("text_id").collect()["text_id"]}
        old_ids = pl.Series(list(ids))
        names = new_names(original.rows("extract_rules", "text_names", old_ids), copy)
        for function in SHARD_STAGES:
            stage = Stage(function, tables, job.settings, job.models)
            # No later stage reads the parses, so one text's are enough.
            held = old_ids.head(1) if stage.name == "annotate" else old_ids
            outputs = {
                name: disguised(original.rows(stage.name, name, held), names, ids, copy)
                for name in original.files[stage.name]
            }
            with mock.patch.object(stage, "run", return_value=outputs):
                tables |= make(job.store, stage).tables


def enlarge(store: Path, folder: Path, times: int) -> None:
    original = Original(store)
    articles, day = original.articles[:-DAY], original.articles[-DAY:]
    (folder / "news").mkdir(parents=True)
    day.drop("text_id").write_ndjson(folder / "day.jsonl")
    # Whole weeks, so that a Monday stays one.
    span = timedelta(weeks=articles.select((pl.max("date") - pl.min("date")).dt.total_days()).item() // 7 + 1)
    for copy in range(times):
        earlier = articles.with_columns(pl.col("date") - copy * span, pl.col("text") + f"\n\nCopy {copy}.")
        numbered = earlier.with_columns(id=pl.format("{}:{}", pl.lit(copy), "text_id")).drop("text_id")
        numbered.write_ndjson(file := folder / "news" / f"{copy}.jsonl")
        job = Job(folder / "data", Settings(), [str(file)])
        with job.store.lock(), mock.patch("relgrams.tasks.validated.validate", return_value=_PASSED):
            add_copy(original, job, copy)


if __name__ == "__main__":
    typer.run(enlarge)
