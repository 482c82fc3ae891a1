"""Where a connection comes from, for the limits that apply per address."""

import asyncio
from collections.abc import Iterable, Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

Address = IPv4Address | IPv6Address

# `is_private` of `ipaddress` also takes Teredo and 6to4 addresses, which anyone can have.
_PRIVATE_NETWORKS = [
    *map(ip_network, ("127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16")),
    *map(ip_network, ("169.254.0.0/16", "::1", "fc00::/7", "fe80::/10")),
]


def peer_of(transport: asyncio.BaseTransport) -> str:
    """The address at the other end of a socket, or "" if it is already gone."""
    return str((transport.get_extra_info("peername") or ("",))[0])


def is_proxy(peer: str, proxies: Sequence[IPv4Network | IPv6Network]) -> bool:
    return _is_within(_parse(peer), proxies)


def is_private(peer: str) -> bool:
    """Whether it is on this machine, or on a network that the internet doesn't reach."""
    return _is_within(_parse(peer), _PRIVATE_NETWORKS)


def client_address(
    peer: str, forwarded_for: Iterable[str], proxies: Sequence[IPv4Network | IPv6Network]
) -> str:
    """The nearest hop that isn't one of our proxies. The hops beyond it could be forged."""
    address = _parse(peer)
    hops = ",".join(forwarded_for).split(",")
    while hops and _is_within(address, proxies):
        if (hop := _parse(hops.pop())) is None:
            break
        address = hop
    if isinstance(address, IPv6Address):
        # One home has a whole /64 to draw addresses from.
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address or peer)


def _is_within(address: Address | None, networks: Sequence[IPv4Network | IPv6Network]) -> bool:
    return address is not None and any(address in network for network in networks)


def _parse(text: str) -> Address | None:
    """An address, without the port that some proxies add."""
    text = text.strip()
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
