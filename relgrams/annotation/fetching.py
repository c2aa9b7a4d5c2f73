"""Where each model lies on disk, and which version it is. Imports neither torch nor spaCy."""

import json
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from textwrap import shorten
from typing import Any

from filelock import FileLock

from relgrams.annotation.labels import check_labels
from relgrams.annotation.settings import SPACY_ENTITIES, ModelSettings
from relgrams.downloads import Package, cache_folder
from relgrams.errors import RelgramsError
from relgrams.ids import digest
from relgrams.store.checksums import checksum

PIPELINE_VERSION = "3.8.0"
"""spaCy's English pipelines that suit the spaCy that relgrams needs."""

REVISIONS = {"dslim/distilbert-NER": "dfa2838a127384aabb82ed7719e16dab84c42a2a"}
"""The commit of the default entity model."""

FLAIR_FILES = ("pytorch_model.bin", "final-model.pt", "best-model.pt")
"""What a Flair model is called on the Hugging Face hub, and by Flair's trainer."""

_SMALL_FILES = (".json", ".txt", ".model")
_TOKENIZER_FILES = ("tokenizer.json", "vocab.txt", "vocab.json", "*.model")


@dataclass(frozen=True)
class Model:
    """A model on disk. Its version says nothing of where it lies."""

    name: str
    version: str
    path: Path


@cache
def fetch_pipeline(name: str) -> Model:
    """The spaCy pipeline in that folder, else the installed package of that name, else conda-forge's."""
    given = Path(name).expanduser()
    if given.is_dir():
        folder = given
    elif name.isidentifier() and (package := find_spec(name)) and package.origin:
        folder = Path(package.origin).parent
    elif name.isidentifier():
        folder = Package(f"spacy-model-{name}", PIPELINE_VERSION).fetch() / "site-packages" / name
    else:
        raise RelgramsError(f"There is no spaCy pipeline at {name}. Set models.parser to a folder or a name.")
    try:
        config = next(iter([*folder.glob("config.cfg"), *sorted(folder.glob("*/config.cfg"))]))
        meta = json.loads(config.with_name("meta.json").read_bytes())
        full_name, version = f"{meta['lang']}_{meta['name']}", meta["version"]
    except (StopIteration, OSError, ValueError, KeyError) as error:
        raise RelgramsError(
            f"{name} is not a spaCy pipeline: it needs a config.cfg and a meta.json. Change models.parser."
        ) from error
    if meta["lang"] != "en":
        raise RelgramsError(f"{name} is not an English pipeline. Change models.parser.")
    return Model(full_name, f"{version}+{_hash(given)}" if given.is_dir() else version, config.parent)


@cache
def fetch_tagger(name: str) -> Model:
    """The entity tagger at that path, else on the Hugging Face hub.

    Its path is a file for a Flair model, and a folder for a Hugging Face token classifier.
    """
    given = Path(name).expanduser()
    if given.exists():
        place = given
    elif name.startswith((".", "~")) or given.is_absolute():
        raise RelgramsError(f"There is no entity model at {name}. Change models.entities.")
    elif re.fullmatch(r"ner([-@][^/]*)?", name):
        # Flair's short names, such as `ner-fast`, stand for the English models of its own hub account.
        place = _snapshot("flair/ner-english" + name.removeprefix("ner").removeprefix("-english"))
    else:
        place = _snapshot(name)
    path = _tagger_at(place)
    if not path:
        raise RelgramsError(
            f"{name} is neither a Flair model nor a Hugging Face token classifier with its weights and "
            "tokenizer. Change models.entities."
        )
    if path.is_dir():
        check_labels(name, list(_config(path).get("id2label", {}).values()))
    if given.exists():
        return Model(given.resolve().name, _hash(path), path)
    return Model(name.partition("@")[0], place.name, path)


def _tagger_at(place: Path) -> Path | None:
    """The token classifier that the folder is, or the Flair model that is there."""
    if "ForTokenClassification" in str(_config(place).get("architectures")):
        needs = ("*.safetensors", "pytorch_model*.bin"), _TOKENIZER_FILES
        return place if all(any(any(place.glob(file)) for file in files) for files in needs) else None
    for file in (place, *(place / name for name in FLAIR_FILES)):
        if file.is_file() and not _config(place):
            with file.open("rb") as stream:
                # torch saves a zip file, and once saved a bare pickle.
                return file if stream.read(2).startswith((b"PK", b"\x80")) else None
    return None


def _config(folder: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((folder / "config.json").read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _snapshot(name: str) -> Path:
    """A hub model's folder, at the revision that the name gives, that relgrams pins, or that was fetched first."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import HfApi, snapshot_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    disable_progress_bars()

    repository, _, revision = name.partition("@")
    revision = revision or REVISIONS.get(repository, "")
    # The hub cache's own `refs/main` moves whenever another program fetches the model.
    record = cache_folder() / f"model-{digest(name, revision)}.txt"
    try:
        with FileLock(f"{record}.lock"):
            with suppress(FileNotFoundError):
                return Path(snapshot_download(repository, revision=record.read_text(), local_files_only=True))
            listing = HfApi().model_info(repository, revision=revision or None)
            files = _needed([file.rfilename for file in listing.siblings or ()])
            folder = Path(snapshot_download(repository, revision=listing.sha, allow_patterns=files))
            record.write_text(folder.name)
            return folder
    except (OSError, ValueError) as error:
        raise RelgramsError(
            f"Cannot fetch the entity model {name}: it is no path here, and the Hugging Face hub did not "
            f"give it ({brief(error)}). Check the name and the network, "
            "or set models.entities to a folder or to `spacy`."
        ) from error


def _needed(files: list[str]) -> list[str]:
    """The settings, the tokenizer and one copy of the weights."""
    files = [file for file in files if "/" not in file]
    weights = [file for file in files if file.endswith(".safetensors")] or [
        file for file in files if file.startswith("pytorch_model") or file in FLAIR_FILES
    ]
    return weights + [file for file in files if file.endswith(_SMALL_FILES)]


def pinned(models: ModelSettings) -> ModelSettings:
    """The settings with a hub model's revision written out, so that every worker loads the same one."""
    name = models.entities
    if name == SPACY_ENTITIES or name in REVISIONS or Path(name).expanduser().exists():
        return models
    return models.model_copy(update={"entities": f"{name.partition('@')[0]}@{fetch_tagger(name).version}"})


def brief(error: Exception) -> str:
    """A library's error as one short line."""
    return shorten(str(error), 240) or type(error).__name__


def _hash(path: Path) -> str:
    """A hash of a file, or of the files in a folder."""
    files = [path] if path.is_file() else sorted(path.rglob("*"))
    parts = []
    for file in files:
        name = file.relative_to(path)
        if file.is_file() and not any(part.startswith((".", "__pycache__")) for part in name.parts):
            parts += [name.as_posix(), checksum(file)]
    return digest(*parts)
