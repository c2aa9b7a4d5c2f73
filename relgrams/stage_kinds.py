"""The kinds of stage that see only some of the documents. A stage with no mark sees them all.

The marks narrow each input that has a `doc_id` or a `text_id`. Any other input is given whole.
"""

from collections.abc import Callable
from typing import Any, Literal, TypeVar

Kind = Literal["whole", "partitioned", "fitted"]
Function = TypeVar("Function", bound=Callable[..., Any])


def partitioned(function: Function) -> Function:
    """Run the stage once for each range of publication dates. Each of its tables must have a `doc_id`."""
    vars(function)["kind"] = "partitioned"
    return function


def fitted(function: Function) -> Function:
    """Run the stage on a bounded sample of the documents, which changes only as the archive grows by a tenth."""
    vars(function)["kind"] = "fitted"
    return function


def kind_of(function: Callable[..., Any]) -> Kind:
    return vars(function).get("kind", "whole")
