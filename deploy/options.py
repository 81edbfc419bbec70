"""The command's flags."""

import argparse
import re
from dataclasses import dataclass

THIS_MACHINE = "127.0.0.1"
EVERY_NETWORK = "0.0.0.0"


@dataclass(frozen=True)
class Options:
    replicas: int
    address: str
    port: int
    sub_path: str
    domain: str | None

    @property
    def site(self) -> str:
        """Caddy fetches a certificate for a bare domain, and never for an `http://` site."""
        return self.domain or f"http://:{self.port}"

    @property
    def link(self) -> str:
        origin = f"https://{self.domain}" if self.domain else f"http://{self.address}:{self.port}"
        return f"{origin}{self.sub_path}/"


def parse() -> Options:
    parser = argparse.ArgumentParser(
        prog="python -m deploy", description="Run replicas of the playground behind Caddy."
    )
    parser.add_argument("--replicas", type=int, default=2, help="one for each core (default 2)")
    parser.add_argument(
        "--address", help=f"{EVERY_NETWORK} lets other machines in (default {THIS_MACHINE})"
    )
    parser.add_argument("--sub-path", type=_sub_path, default="", help="such as /ml/playground")
    place = parser.add_mutually_exclusive_group()
    place.add_argument("--port", type=int, default=8080, help="for plain HTTP (default 8080)")
    place.add_argument("--domain", help="serve HTTPS under this public name, on every network")
    flags = parser.parse_args()
    if flags.replicas < 1:
        parser.error("--replicas must be 1 or more")
    flags.address = flags.address or (EVERY_NETWORK if flags.domain else THIS_MACHINE)
    return Options(**vars(flags))


def _sub_path(text: str) -> str:
    if not re.fullmatch(r"[\w/-]*", text, re.ASCII):
        raise argparse.ArgumentTypeError("use only letters, digits, - and _, with / between")
    return "".join(f"/{part}" for part in text.split("/") if part)
