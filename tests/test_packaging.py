"""The wheel holds every package."""

import pkgutil
import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent


def packages_in(folder, name):
    yield name
    for module in pkgutil.iter_modules([str(folder)]):
        if module.ispkg:
            yield from packages_in(folder / module.name, f"{name}.{module.name}")


def test_every_package_is_listed_for_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    assert sorted(listed) == sorted(packages_in(ROOT / "relgrams", "relgrams"))


def test_every_data_file_is_listed_for_the_wheel():
    patterns = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["package-data"]["*"]
    files = [path for path in (ROOT / "relgrams").rglob("[!.]*") if path.is_file() and path.suffix != ".py"]
    data = [path for path in files if "__pycache__" not in path.parts]
    assert data
    assert [path for path in data if not any(map(path.match, patterns))] == []
