"""Settings of `relgrams serve` and `relgrams explore`."""

from ipaddress import ip_address
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import Field, SecretStr, field_validator

from relgrams.errors import RelgramsError
from relgrams.section import Section

USER = "relgrams"
"""The user name that goes with the password."""


class ServeSettings(Section):
    """The servers and the schedule."""

    host: str = Field(default="127.0.0.1", min_length=1)
    """The address to listen on. Any but loopback needs a password."""

    port: int = Field(default=8400, ge=1, le=65535)
    """The port of the downloads and the explorer."""

    prefect_port: int = Field(default=4200, ge=1, le=65535)
    """The port of the Prefect server and its UI, unless one is configured already."""

    password: SecretStr | None = Field(default=None, min_length=8)
    """The password of both servers, for the user `relgrams`. Best given as `RELGRAMS_SERVE__PASSWORD`."""

    url: str | None = Field(default=None, pattern=r"^https?://[^@]+$")
    """The address by which others reach the downloads, for links; by default, the host and port."""

    cron: str = "0 5 * * *"
    """When the daily run starts. An edit in the Prefect UI holds until this or `timezone` changes."""

    timezone: str = "UTC"
    """The time zone of `cron`, such as `Europe/Paris`."""

    @field_validator("cron")
    @classmethod
    def _looks_like_cron(cls, cron: str) -> str:
        """Prefect is too slow to import for every command, so `serve` asks it about the fields themselves."""
        if len(cron.split()) not in (5, 6) and not cron.startswith("@"):
            raise ValueError(f"{cron!r} is no cron expression; write one like '0 5 * * *' or '@daily'")
        return cron

    @field_validator("timezone")
    @classmethod
    def _is_zone(cls, name: str) -> str:
        try:
            ZoneInfo(name)
        except (ZoneInfoNotFoundError, ValueError, OSError) as error:
            raise ValueError(f"{name!r} is no time zone; write one like Europe/Paris") from error
        return name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def on_loopback(self) -> bool:
        try:
            return ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    def address(self, port: int) -> str:
        """Where this machine reaches a server of ours."""
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"

    @property
    def downloads(self) -> str:
        return (self.url or self.address(self.port)).rstrip("/")

    def require_safe(self) -> None:
        if not self.on_loopback and not self.password:
            raise RelgramsError(
                f"Listening on {self.host} needs a password. Set RELGRAMS_SERVE__PASSWORD, or listen on 127.0.0.1."
            )
