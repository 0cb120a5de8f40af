"""What an operator sets for `coach serve`. `docs/operations.md` describes each setting."""

from ipaddress import IPv4Network, IPv6Network
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, IPvAnyNetwork
from pydantic_settings import NoDecode

from coach.store.settings import Settings


def _listed(networks: object) -> object:
    if isinstance(networks, str):
        return [] if networks == "none" else networks.replace(",", " ").split()
    return networks


class ServerSettings(Settings):
    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    scheduler: bool = True
    """Whether this server also runs the daily job and the outbox."""
    log_level: Literal["info", "warning", "error"] = "info"
    webhook_timeout: float = Field(15, gt=0, le=300)
    """Seconds for a whole attempt. Standard Webhooks recommends 15 to 30."""
    webhook_networks: Annotated[list[IPvAnyNetwork], NoDecode, BeforeValidator(_listed)] = Field(
        [IPv4Network("127.0.0.0/8"), IPv6Network("::1")]
    )
    """Where webhooks may point besides the public internet, and the only places where they may be plain http."""
