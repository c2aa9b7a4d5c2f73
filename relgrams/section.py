"""The base of each subject's settings."""

from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    """One table of `relgrams.toml`. The sentence under a field is its documentation."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True, allow_inf_nan=False)
