"""Where a server can be reached."""

import os
import sys
from ipaddress import IPv4Address
from urllib.parse import urlsplit

from vollschaf._base.checks import excerpt
from vollschaf._base.extras import needs

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vboxnet",
    "tun",
    "tap",
    "utun",
    "wg",
    "tailscale",
    "virtual",
    "hyper-v",
)


def can_serve() -> bool:
    return sys.platform != "emscripten" and "google.colab" not in sys.modules


def valid_address(address: str | None) -> str | None:
    """Returns the start of every link behind a proxy. On JupyterHub the default is jupyter-server-proxy's path."""
    if address is None:
        prefix = os.getenv("JUPYTERHUB_SERVICE_PREFIX")
        return prefix and f"{prefix.rstrip('/')}/proxy/{{port}}/"
    if not isinstance(address, str) or not (address.startswith("/") or urlsplit(address).scheme in ("http", "https")):
        raise ValueError(f"An address looks like 'https://example.org/proxy/{{port}}/', not {excerpt(address)}.")
    return address.rstrip("/") + "/"


def network_address() -> str | None:
    """The likeliest of those that the system lists: of a real adapter, and of a home or school network."""
    found = []
    for adapter in needs("ifaddr", "host").get_adapters():
        is_virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not address.is_loopback:
                found.append((address.is_link_local, is_virtual, not address.is_private, str(address)))
    return min(found)[-1] if found else None
