"""The world's tables, from the samples and their consensus."""

from typing import cast

import numpy as np
import polars as pl

from relgrams.ids import content_id
from relgrams.schemas import world as schemas
from relgrams.world.consensus import UNMATCHED, Consensus, matched_readings
from relgrams.world.encoding import Encoded
from relgrams.world.model import Ints

NOTHING = "(states nothing)"
"""The label of a group of mentions that only their arguments hold together."""
IN_LABEL = 0.15
"""A second or third wording is named in a label if it has this share of the relation's mentions."""

_FACT = ["relation_id", "subject", "object"]


def _commonest(column: str) -> pl.Expr:
    return pl.col(column).mode().min()


class Summary:
    """`mentions` needs `doc_id`, `sentence_no`, `date`, `negated`, `hedged` and `attribution`; they may be null."""

    def __init__(
        self, mentions: pl.DataFrame, encoded: Encoded, consensus: Consensus, direction: bool
    ) -> None:
        self._encoded, self._consensus = encoded, consensus
        self._entities = encoded.entities.with_columns(entity_id=content_id("name"))
        self._referents = encoded.evidence.names.referents
        # With no direction, the sampler saw the names in the sentence's order rather than from the subject.
        self._unturned = encoded.mentions["inverted"].to_numpy() & (not direction)

        rows = mentions.hstack(encoded.mentions).with_columns(
            relation=consensus.readings >> 1,
            backward=(consensus.readings & 1).astype(bool) ^ self._unturned,
            probability=consensus.probability,
            stated=consensus.stated >= 0.5,
            arg1_id=self._ids(consensus.entities[encoded.mentions["referent1"]]),
            arg2_id=self._ids(consensus.entities[encoded.mentions["referent2"]]),
            affirmed=~(pl.col("negated") | pl.col("hedged")),
        )
        # A relation runs in the direction in which most of its mentions are worded.
        turned = ((pl.col("backward").cast(pl.Int64) * 2 - 1) * pl.col("stated")).sum().over("relation") > 0
        rows = rows.with_columns(turned=turned, backward=pl.col("backward") ^ turned)
        rows = rows.with_columns(reversed=pl.col("inverted") ^ pl.col("backward"))
        rows = rows.with_columns(
            subject=pl.when("reversed").then("arg2_id").otherwise("arg1_id"),
            object=pl.when("reversed").then("arg1_id").otherwise("arg2_id"),
            reports=pl.col("stated") & pl.col("affirmed") & (pl.col("arg1_id") != pl.col("arg2_id")),
        )
        self._ranked = (
            rows.group_by("relation")
            .agg(
                pl.col("turned").first(),
                pl.col("stated").sum(),
                facts=pl.struct("subject", "object").filter("reports").n_unique(),
                size=pl.len(),
            )
            .sort("facts", "stated", "size", "relation", descending=[True, True, True, False])
            .with_columns(relation_id=pl.int_range(pl.len(), dtype=pl.Int32))
        )
        self.mentions = rows.join(
            self._ranked.select("relation", "relation_id"), on="relation", maintain_order="left"
        )
        # Each reading of the reference sample, as twice its relation_id plus one if flipped. The last is for UNMATCHED.
        self._published = np.full(4 * mentions.height + 5, UNMATCHED)
        relation, turn, published = (
            self._ranked[name].to_numpy() for name in ("relation", "turned", "relation_id")
        )
        for flipped in (0, 1):
            self._published[2 * relation + flipped] = 2 * published + (turn ^ flipped)

    def _ids(self, entities: Ints) -> pl.Series:
        return self._entities["entity_id"].gather(entities)

    def entities(self) -> pl.DataFrame:
        """Every entity that some sample has."""
        used = np.zeros(self._entities.height, dtype=bool)
        for sample in self._consensus.samples:
            used[sample.entities] = True
        named = self._encoded.referents.with_columns(entity_id=self._ids(self._consensus.entities))
        named = named.group_by("entity_id").agg(
            pl.col("mentions").sum(), aliases=pl.col("name").unique().sort()
        )
        found = self._entities.filter(used).join(named, on="entity_id", how="left")
        return schemas.ENTITIES.conform(
            found.with_columns(pl.col("mentions").fill_null(0), pl.col("aliases").fill_null([]))
        )

    def relations(self) -> pl.DataFrame:
        forward = self.mentions.filter("stated", ~pl.col("backward"))
        labels = (
            forward.group_by("relation_id", "phrase")
            .agg(pl.len(), _commonest("text"))
            .sort("len", "text", descending=[True, False])
            .filter(
                pl.col("relation_id").is_first_distinct()
                | (pl.col("len") >= IN_LABEL * pl.col("len").sum().over("relation_id"))
            )
            .group_by("relation_id")
            .agg(label=pl.col("text").unique(maintain_order=True).head(3).str.join(" / "))
        )
        rows = self.mentions.filter(pl.col("stated") | ~pl.col("stated").any().over("relation_id"))
        for end, name in (("subject", "arg1_type"), ("object", "arg2_type")):
            rows = rows.drop(name).join(
                self._entities.select(pl.col("entity_id").alias(end), pl.col("type").alias(name)), on=end
            )
        typed = rows.group_by("relation_id").agg(
            _commonest("arg1_type"), _commonest("arg2_type"), mentions=pl.len()
        )
        found = self._ranked.join(typed, on="relation_id").join(labels, on="relation_id", how="left")
        return schemas.RELATIONS.conform(found.with_columns(pl.col("label").fill_null(NOTHING)))

    def relation_paths(self) -> pl.DataFrame:
        votes = (pl.col("probability") * len(self._consensus.samples)).round().cast(pl.Int64).clip(1)
        entries = self.mentions.filter("stated").group_by("relation_id", "path")
        counted = entries.agg(
            _commonest("reversed"), wording=pl.col("text").first(), mentions=pl.len(), votes=votes.sum()
        )
        share = pl.col("votes") / pl.col("votes").sum().over("relation_id")
        return schemas.RELATION_PATHS.conform(counted.with_columns(probability=share))

    def relation_links(self) -> pl.DataFrame:
        """The pairs that at least half of the samples link, in the direction that they take most often."""
        frames = []
        for number, (sample, match) in enumerate(
            zip(self._consensus.samples, self._consensus.matches, strict=True)
        ):
            child, parent = (self._published[match[sample.links[:, end]]] for end in (0, 1))
            mirrored = ((child ^ parent ^ sample.links[:, 2]) & 1).astype(bool)
            columns = {
                "relation_id": child >> 1,
                "parent_id": parent >> 1,
                "reversed": mirrored,
                "rho": sample.rho,
            }
            frames.append(pl.DataFrame(columns).with_columns(sample=number))
        ends = ("relation_id", "parent_id")
        pair = (pl.min_horizontal(ends), pl.max_horizontal(ends))
        stated = self._ranked.filter(pl.col("stated") > 0)["relation_id"].cast(pl.Int64).implode()
        links = (
            pl.concat(frames)
            .filter(
                *(pl.col(end).is_in(stated) for end in ends), pl.col("relation_id") != pl.col("parent_id")
            )
            .with_columns(probability=pl.col("sample").n_unique().over(pair) / len(frames))
            .filter(pl.col("probability") >= 0.5)
            .group_by(ends)
            .agg(
                pl.len(), _commonest("reversed"), pl.col("rho").mean().round(4), pl.col("probability").first()
            )
            .sort("len", *ends, descending=True)
            .filter(pl.struct(low=pair[0], high=pair[1]).is_first_distinct())
        )
        return schemas.RELATION_LINKS.conform(links)

    def facts(self) -> pl.DataFrame:
        names = self._entities.select("entity_id", "name")
        first, second = (
            pl.when("backward").then(a).otherwise(b) for a, b in (("name2", "name1"), ("name1", "name2"))
        )
        joint = (
            pl.when("copular")
            .then(pl.lit(" is "))
            .when(~pl.col("text").str.starts_with("'s"))
            .then(pl.lit(" "))
        )
        facts = (
            self.mentions.filter("reports")
            .join(names.rename({"entity_id": "subject", "name": "name1"}), on="subject")
            .join(names.rename({"entity_id": "object", "name": "name2"}), on="object")
            .with_columns(
                statement=pl.concat_str(first, joint, "text", pl.lit(" "), second, ignore_nulls=True)
            )
            .sort(
                "probability",
                pl.col("attribution").is_null(),
                "doc_id",
                "sentence_no",
                descending=[True, True, False, False],
            )
            .group_by(_FACT)
            .agg(
                _commonest("statement"),
                mentions=pl.len(),
                asserted=pl.col("attribution").is_null().any(),
                first_seen=pl.col("date").min(),
                last_seen=pl.col("date").max(),
                evidence=pl.struct("doc_id", "sentence_no").unique(maintain_order=True),
            )
            .with_row_index()
        )
        held = np.zeros(facts.height)
        for sample, match in zip(self._consensus.samples, self._consensus.matches, strict=True):
            readings = self._published[matched_readings(sample, match)]
            rows = np.flatnonzero(
                (readings != UNMATCHED) & (sample.stated > 0) & self.mentions["affirmed"].to_numpy()
            )
            ends = [
                self._ids(sample.entities[self._referents[rows, (readings[rows] & 1) ^ end]])
                for end in (0, 1)
            ]
            reported = pl.DataFrame(
                dict(zip(_FACT, [(readings[rows] >> 1).astype(np.int32), *ends], strict=True))
            )
            held[facts.select("index", *_FACT).join(reported, on=_FACT, how="semi")["index"].to_numpy()] += 1
        facts = facts.with_columns(
            arg1_id="subject", arg2_id="object", probability=held / len(self._consensus.samples)
        )
        return schemas.FACTS.conform(facts)

    def mention_samples(self) -> pl.DataFrame:
        """`readings`, beside the other columns of the mentions."""
        readings = np.empty((self.mentions.height, len(self._consensus.samples)), dtype=np.int32)
        for n, sample in enumerate(self._consensus.samples):
            readings[:, n] = (
                (sample.relations + 1) * sample.stated * (1 - 2 * (sample.flipped ^ self._unturned))
            )
        return self.mentions.with_columns(readings=pl.Series(readings).arr.to_list())

    def referents(self) -> pl.DataFrame:
        samples, likeliest = self._consensus.samples, self._consensus.entities
        unsure = np.flatnonzero(cast(np.ndarray, sum(sample.entities != likeliest for sample in samples)))
        votes = pl.concat(
            pl.DataFrame({"index": unsure, "entity": sample.entities[unsure]}).with_columns(
                samples=pl.lit(n, pl.Int16)
            )
            for n, sample in enumerate(samples)
        )
        shares = votes.group_by("index", "entity").agg(
            pl.col("samples").sort(), probability=pl.len() / len(samples)
        )
        rows = self._encoded.referents.with_columns(index=pl.int_range(pl.len()), likeliest=likeliest)
        rows = rows.join(shares, on="index", how="left").with_columns(pl.col("probability").fill_null(1.0))
        entity = rows["entity"].fill_null(rows["likeliest"]).to_numpy()
        return schemas.REFERENTS.conform(rows.with_columns(entity_id=self._ids(entity)))
