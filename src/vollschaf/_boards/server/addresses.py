"""Where a server can be reached."""

import os
import re
import sys
from ipaddress import IPv4Address
from urllib.parse import urlsplit

from vollschaf._base.checks import excerpt
from vollschaf._base.extras import needs

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
# Names of adapters, in lower case. Those of virtual machines and VPNs lead nowhere that a pupil's tablet can reach.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vnic|lxc|lxd|cni|tun|tap|utun|wg|zt|ppp|ipsec|awdl|llw)"
    r"|virtual|vmware|vmnet|vbox|hyper-v|parallels|wsl|tunnel|vpn|wireguard|wintun|tailscale|zerotier|hamachi|anyconnect"
    r"|bluetooth"
)
_PHYSICAL = re.compile(r"^(wl|en|eth)|wi-?fi|wlan|wireless|802\.11|ethernet|gbe")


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


def network_addresses() -> dict[str, str]:
    """Returns the name of the adapter for each of this computer's addresses, with the likeliest for a class first."""
    found = []
    for adapter in needs("ifaddr", "host").get_adapters():
        name = adapter.nice_name.lower()
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not address.is_loopback:
                doubts = address.is_link_local, bool(_VIRTUAL.search(name)), not _PHYSICAL.search(name)
                found.append((*doubts, not address.is_private, str(address), adapter.nice_name))
    return {address: name for *_, address, name in sorted(found)}


def network_address() -> str | None:
    return next(iter(network_addresses()), None)
