"""The fitted weights of the small models, each in a JSON file that is named after its module."""

import json
from functools import cache
from pathlib import Path
from typing import Any


@cache
def load_weights(file: Path) -> dict[str, Any]:
    return dict(json.loads(file.read_bytes()))
