"""Writes that a crash cannot leave half done."""

import json
import os
import shutil
from pathlib import Path
from typing import Any
from uuid import uuid4


def read_json(file: Path) -> Any:
    return json.loads(file.read_bytes())


def write_json(file: Path, value: Any) -> None:
    write_text(file, json.dumps(value, indent=2, ensure_ascii=False) + "\n")


def write_text(file: Path, text: str) -> None:
    """Replace `file` in one step."""
    draft = file.with_name(f".{file.name}.{uuid4().hex}")
    try:
        draft.write_bytes(text.encode())
        move_into_place(draft, file)
    finally:
        draft.unlink(missing_ok=True)


def share(file: Path, target: Path) -> None:
    """Put `file` at `target` too, in one step: as a hard link where the file system has them."""
    target.parent.mkdir(exist_ok=True)
    draft = target.with_name(f".{uuid4().hex}")
    try:
        os.link(file, draft)
    except OSError:
        shutil.copyfile(file, draft)
    draft.replace(target)


def move_into_place(draft: Path, target: Path) -> None:
    """Rename a file or folder once it is all on disk, so that a power cut shows it whole or not at all."""
    for path in [*draft.rglob("*"), draft]:
        _sync(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    draft.replace(target)
    _sync(target.parent)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
