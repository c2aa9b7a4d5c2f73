"""A hash of the code behind a stage: its module, and every relgrams module that it imports."""

import ast
import gc
from functools import cache
from pathlib import Path

from relgrams.ids import digest
from relgrams.store.checksums import checksum

PACKAGE = Path(__file__).parent.parent

# These reach a fingerprint by value, or decide nothing in a table. Following them would tie every stage to
# every other, and a reworded description would reparse an archive.
_NOT_FOLLOWED = (
    "relgrams.schemas",
    "relgrams.settings",
    "relgrams.resources",
    "relgrams.downloads",
    "relgrams.annotation.fetching",
)


@cache
def code_hash(module: str, package: Path = PACKAGE) -> str:
    """Changes with the logic of `module`, its imports or the data files named after them; never with a comment."""
    logic: dict[str, str] = {}
    data: list[Path] = []
    waiting = [module]
    while waiting:
        name = waiting.pop()
        file = package.joinpath(*name.split(".")[1:]).with_suffix(".py")
        if (
            name.startswith("relgrams.")
            and not name.startswith(_NOT_FOLLOWED)
            and name not in logic
            and file.exists()
        ):
            logic[name], imports = _read_module(file)
            data += [other for other in file.parent.glob(f"{file.stem}.*") if other != file]
            waiting += imports
    return digest(*sorted(logic.values()), *sorted(map(checksum, data)))


@cache
def _read_module(file: Path) -> tuple[str, list[str]]:
    """A hash of the module without its comments and docstrings, and the names that it may import."""
    tree = _parse(file.read_bytes())
    imports: list[str] = []
    blocks: list[ast.AST] = [tree]
    while blocks:
        node = blocks.pop()
        if isinstance(node, ast.Import):
            imports += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            imports += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
        for field in ("body", "orelse", "finalbody", "handlers", "cases"):
            if statements := getattr(node, field, None):
                statements[:] = [statement for statement in statements if not _is_docstring(statement)]
                blocks += statements
    return digest(ast.unparse(tree)), imports


def _parse(source: bytes) -> ast.Module:
    """In Python 3.11, a collection during `ast.parse` lets another thread parse too, and both then crash."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        return ast.parse(source)
    finally:
        if collecting:
            gc.enable()


def _is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
