"""Makes a throwaway certificate authority, and the server certificates that the TLS tests show."""

import base64
import hashlib
import subprocess
from datetime import UTC, datetime, timedelta
from pathlib import Path

CONFIGURATION = """
[req]
distinguished_name = subject
[subject]
commonName = optional
[ca]
default_ca = issuing
[issuing]
database = index
serial = serial
new_certs_dir = .
default_md = sha256
policy = subject
unique_subject = no
[authority]
basicConstraints = critical, CA:true
keyUsage = critical, keyCertSign
[loopback]
subjectAltName = IP:127.0.0.1
extendedKeyUsage = serverAuth
[elsewhere]
subjectAltName = DNS:elsewhere.invalid
extendedKeyUsage = serverAuth
"""

# Name: key, issuer, extensions, days left. All but "otherKey" have the key of "good", so a key pin matches them.
SERVERS = {
    "good": ("good", "ca", "loopback", 30),
    "renewed": ("good", "ca", "loopback", 60),
    "otherKey": ("otherKey", "ca", "loopback", 30),
    "expired": ("good", "ca", "loopback", -1),
    "untrusted": ("good", "stranger", "loopback", 30),
    "otherName": ("good", "ca", "elsewhere", 30),
}


def make(folder: Path) -> None:
    """Write ca.pem, and NAME.pem, NAME.der, NAME.key and NAME.pin (the key's hash) for each server."""

    def openssl(arguments: str) -> bytes:
        return subprocess.run(["openssl", *arguments.split()], cwd=folder, check=True, capture_output=True).stdout

    def day(offset: int) -> str:
        return (datetime.now(UTC) + timedelta(days=offset)).strftime("%y%m%d%H%M%SZ")

    (folder / "openssl.cnf").write_text(CONFIGURATION)
    (folder / "index").write_text("")
    (folder / "serial").write_text("01\n")
    for key in ("ca", "stranger", "good", "otherKey"):
        openssl(f"ecparam -name prime256v1 -genkey -noout -out {key}.key")
    for name in ("ca", "stranger"):
        openssl(
            f"req -config openssl.cnf -x509 -new -key {name}.key -subj /CN={name} -extensions authority -out {name}.pem"
        )
    for name, (key, issuer, extensions, days) in SERVERS.items():
        (folder / f"{name}.key").write_bytes((folder / f"{key}.key").read_bytes())
        openssl(f"req -config openssl.cnf -new -key {name}.key -subj /CN={name} -out request")
        openssl(
            f"ca -config openssl.cnf -batch -notext -cert {issuer}.pem -keyfile {issuer}.key -in request "
            f"-extensions {extensions} -startdate {day(-2)} -enddate {day(days)} -out {name}.pem"
        )
        openssl(f"x509 -in {name}.pem -outform der -out {name}.der")
        public_key = openssl(f"pkey -in {name}.key -pubout -outform der")
        (folder / f"{name}.pin").write_bytes(base64.b64encode(hashlib.sha256(public_key).digest()))
