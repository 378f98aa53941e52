"""Being reached from the home network: this machine's addresses, and a certificate for them."""

import ipaddress
import socket
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from referee.dashboard.keys import Keys, Role
from referee.record.home import StoreError, write_whole
from vision import InputError

_VALID_FOR = timedelta(days=365)
_PAGES = {Role.CAMERA: "camera", Role.VIEWER: "scoreboard", Role.PLAYER: "", Role.HOST: ""}
_NOT_THE_HOME_NETWORK = ("docker", "br-", "veth", "virbr", "vmnet", "tun", "utun", "wg")
_NO_HOST = ("203.0.113.1", 9)
"""Reserved for documentation, so only the default route leads to it."""


@dataclass(frozen=True)
class Lan:
    addresses: Mapping[str, str]
    """Each with the name of its adapter. The first is the likeliest to reach a phone."""
    port: int
    keys: Keys

    def link(self, role: Role, address: str | None = None) -> str:
        address = address or next(iter(self.addresses))
        if address not in self.addresses:
            raise InputError(f"the referee is not listening on “{address}”")
        return f"https://{address}:{self.port}/{_PAGES[role]}?token={self.keys.token(role)}"


def own_addresses() -> dict[str, str]:
    """Return each address with its adapter's name, the default route's first unless a VPN's."""
    import ifaddr

    found = {
        ip.ip: ip.nice_name
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and _is_reachable(ipaddress.IPv4Address(ip.ip))
    }
    if not found:
        raise InputError(
            "this machine is on no network, so a phone cannot reach it: join the Wi-Fi"
        )
    usual = _default_route_address()
    order = sorted(found, key=lambda a: (found[a].startswith(_NOT_THE_HOME_NETWORK), a != usual))
    return {address: found[address] for address in order}


def _is_reachable(address: ipaddress.IPv4Address) -> bool:
    return not (address.is_loopback or address.is_link_local)


def _default_route_address() -> str | None:
    """Ask the system which address it would send from. Nothing is sent."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(_NO_HOST)
        return str(probe.getsockname()[0])
    return None


def certificate(home: Path, addresses: Iterable[str]) -> Path:
    """Return the file of the key and certificate, reused so that a phone warns only once."""
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.x509.oid import ExtendedKeyUsageOID

    path, now = home / "keys" / "certificate.pem", datetime.now(UTC)
    names = x509.SubjectAlternativeName(
        [x509.IPAddress(ipaddress.ip_address(a)) for a in addresses]
    )
    with suppress(OSError, ValueError, x509.ExtensionNotFound):
        old = x509.load_pem_x509_certificate(path.read_bytes())
        covered = old.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        if set(names) <= set(covered) and old.not_valid_after_utc > now + timedelta(days=2):
            return path
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Card Referee")])
    made = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))
        .not_valid_after(now + _VALID_FOR)
        .add_extension(names, critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    try:
        write_whole(path, private + made.public_bytes(pem))
    except OSError as error:
        raise StoreError(
            f"a certificate cannot be saved in {path.parent}: {error.strerror}"
        ) from None
    return path
