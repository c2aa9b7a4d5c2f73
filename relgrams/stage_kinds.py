"""The kinds of stage that see only some of the documents. A stage with no mark sees them all.

The marks narrow each input that has a `doc_id` or a `text_id`, or that a partitioned stage made. Any other input is
given whole.
"""

from collections.abc import Callable
from typing import Any, Literal, TypeVar

Kind = Literal["whole", "partitioned", "layered", "fitted"]
Function = TypeVar("Function", bound=Callable[..., Any])


def partitioned(function: Function) -> Function:
    """Run the stage once for each range of publication dates."""
    vars(function)["kind"] = "partitioned"
    return function


def layered(function: Function) -> Function:
    """Run the stage once for each layer: the old partitions, the recent ones, and the newest.

    A parameter `earlier_TABLE` gets that table's rows in the layers before, and the keyword `layer` is 0, 1 or 2.
    """
    vars(function)["kind"] = "layered"
    return function


def fitted(function: Function) -> Function:
    """Run the stage on a bounded sample of the documents, which changes only as the archive grows by a tenth.

    Of a layered stage's table it gets the old layer, which changes just when the sample does.
    """
    vars(function)["kind"] = "fitted"
    return function


def kind_of(function: Callable[..., Any]) -> Kind:
    return vars(function).get("kind", "whole")
