"""Where each model lies on disk, and which version it is. Imports neither torch nor spaCy."""

import json
import os
from dataclasses import dataclass
from functools import cache
from hashlib import file_digest
from importlib.util import find_spec
from pathlib import Path
from textwrap import shorten
from typing import Any

from relgrams.annotation.labels import check_labels
from relgrams.downloads import Package
from relgrams.errors import RelgramsError
from relgrams.ids import digest

PIPELINE_VERSION = "3.8.0"
"""spaCy's English pipelines that suit the spaCy that relgrams needs."""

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
    elif name.partition("-")[0] == "ner" and "/" not in name:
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
    return Model(given.resolve().name, _hash(path), path) if given.exists() else Model(name, place.name, path)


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


def _snapshot(repository: str) -> Path:
    """A hub model's folder. The revision fetched first is kept, so an upstream change reparses nothing."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import HfApi, hf_hub_download, try_to_load_from_cache

    try:
        for file in ("model.safetensors", "model.safetensors.index.json", *FLAIR_FILES):
            cached = try_to_load_from_cache(repository, file)
            if isinstance(cached, str) and _tagger_at(Path(cached).parent):
                return Path(cached).parent
        files = [file for file in HfApi().list_repo_files(repository) if "/" not in file]
        weights = [file for file in files if file.endswith(".safetensors")] or [
            file for file in files if file.startswith("pytorch_model") or file in FLAIR_FILES
        ]
        # The file looked for above comes last, so a download that was cut short never passes for a whole one.
        small = [file for file in files if file.endswith(_SMALL_FILES)]
        wanted = sorted({*small, *weights}, key=lambda file: (file.endswith(".index.json"), file in weights))
        return Path([hf_hub_download(repository, file) for file in wanted][-1]).parent
    except (OSError, ValueError, IndexError) as error:
        raise RelgramsError(
            f"Cannot fetch the entity model {repository}: it is no path here, and the Hugging Face hub did not "
            f"give it ({brief(error)}). Check the name and the network, "
            "or set models.entities to a folder or to `spacy`."
        ) from error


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
            with file.open("rb") as stream:
                parts += [name.as_posix(), file_digest(stream, "sha256").hexdigest()]
    return digest(*parts)
