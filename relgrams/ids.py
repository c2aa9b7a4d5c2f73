"""Content-derived ids, the same on every machine and under every library version.

Polars' own `hash()` changes between versions, so ids come from BLAKE2b.
"""

from hashlib import blake2b

import numpy as np
import numpy.typing as npt
import polars as pl

Words = npt.NDArray[np.uint64]

# Polars loads its own handle on NumPy at first use, and fails if two threads of a query do so at once.
pl.Series(np.zeros(1))


def digest(*parts: str, size: int = 16) -> str:
    """Hash strings to `size` bytes of hexadecimal. Lengths are hashed too, so parts cannot run together."""
    state = blake2b(digest_size=size)
    for part in parts:
        data = part.encode("utf-8", "surrogatepass")
        state.update(len(data).to_bytes(8, "little") + data)
    return state.hexdigest()


def hash_strings(values: pl.Series) -> Words:
    """Hash each string to 64 bits; null gives 0. Each distinct value is hashed once."""
    strings = values.cast(pl.String)
    distinct = strings.drop_nulls().unique()
    packed = b"".join(
        [blake2b(value, digest_size=8).digest() for value in distinct.cast(pl.Binary).to_list()]
    )
    lookup = pl.DataFrame({"value": distinct, "hash": np.frombuffer(packed, dtype="<u8")})
    found = strings.to_frame("value").join(lookup, on="value", how="left", maintain_order="left")
    return found["hash"].fill_null(0).to_numpy()


def scramble(words: Words) -> Words:
    """SplitMix64's output function: a bijection in which every input bit moves every output bit."""
    words = words + np.uint64(0x9E3779B97F4A7C15)
    words = (words ^ (words >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    words = (words ^ (words >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return words ^ (words >> np.uint64(31))


def combine(*hashes: Words) -> npt.NDArray[np.int64]:
    """Fold the hashes of a thing's parts, in order, into its non-negative id."""
    state = np.zeros(1, dtype=np.uint64)
    for part in hashes:
        state = scramble(state ^ part)
    return (state >> np.uint64(1)).astype(np.int64)


def content_id(*columns: str | pl.Expr) -> pl.Expr:
    """The Int64 id of each row's strings. A tuple's is `content_id("arg1", "rel", "arg2")`."""

    def ids(rows: pl.Series) -> pl.Series:
        return pl.Series(combine(*map(hash_strings, rows.struct.unnest().get_columns())))

    parts = [
        (pl.col(part) if isinstance(part, str) else part).alias(f"part{n}") for n, part in enumerate(columns)
    ]
    return pl.struct(parts).map_batches(ids, return_dtype=pl.Int64, is_elementwise=True)
