"""Settings of where documents come from and where releases go."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, SecretStr, StringConstraints

from relgrams.reading.settings import ReadSettings
from relgrams.section import Section

BLOCK_NAME = r"[a-z0-9-]+/[a-z0-9-]+"
SourceName = Annotated[str, StringConstraints(pattern=r"^\w[\w.-]*$")]


class SourceSettings(ReadSettings):
    """A source that daily runs read, as `[sources.NAME]`. It also takes any setting of `[reading]`."""

    path: SecretStr = Field(min_length=1)
    """A file, folder, glob or URL. A relative path starts at the settings file's folder."""

    stable_ids: bool = False
    """Whether an id means the same article in every file of this source. URLs and GUIDs always do."""

    def starting_at(self, folder: Path) -> Self:
        path = self.path.get_secret_value()
        whole = path if "://" in path else str(folder.resolve() / Path(path).expanduser())
        return self.model_copy(update={"path": SecretStr(whole)})

    def over(self, defaults: ReadSettings) -> ReadSettings:
        """How to read this source: `defaults`, but for what the source itself sets."""
        own = self.model_fields_set & set(ReadSettings.model_fields)
        return defaults.model_copy(update={name: getattr(self, name) for name in own})


class PublishSettings(Section):
    """What a release holds, and where it goes."""

    wording: bool = True
    """False leaves the articles' wording out: titles, sentences and surface spans are null."""

    collapse: float = Field(default=0.5, ge=0, le=1)
    """A release is held back when its documents, or tuples a sentence, fall below this share of the last one's."""

    expectations: dict[str, Path] = Field(default_factory=dict)
    """Your own Great Expectations suites, as `{ TABLE = "suite.json" }`. A release that fails one is held back."""

    keep: int = Field(default=10, ge=1)
    """How many of the newest releases `relgrams clean` keeps, besides the latest."""

    s3_url: str | None = Field(default=None, pattern=r"^s3://[^/@]+(/.*)?$")
    """Also publish under this `s3://BUCKET/PREFIX`, with credentials from the usual `AWS_` variables."""

    s3_endpoint: str | None = Field(default=None, pattern=r"^https?://[^@]+$")
    """The address of an S3-compatible server other than Amazon's."""

    notify: str | None = Field(default=None, pattern=f"^{BLOCK_NAME}$")
    """The Prefect notification block that hears of a failed, crashed or held run, as `slack-webhook/newsroom`."""

    def starting_at(self, folder: Path) -> Self:
        """These settings, with relative paths taken from `folder`."""
        suites = {table: folder.resolve() / file.expanduser() for table, file in self.expectations.items()}
        return self.model_copy(update={"expectations": suites})
