"""Usage: nginx_server.py NGINX FOLDER

Runs nginx on loopback, with its certificates, log and files in FOLDER, until the standard input closes.
It prints the servers' URLs by name as one line of JSON, and again after each line of input, which kills and restarts it.
"""

import json
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import certificates

# Name: certificate, listen options, more directives.
SERVERS = {name: (name, "ssl http2", "") for name in certificates.SERVERS} | {
    "plain": ("good", "", ""),
    "http1": ("good", "ssl", ""),
    "tls12": ("good", "ssl http2", "ssl_protocols TLSv1.2;"),
    "impatient": ("good", "ssl http2", "keepalive_requests 10;"),
}


def configure(folder: Path) -> dict[str, int]:
    with ExitStack() as open_sockets:
        listeners = {name: open_sockets.enter_context(socket.create_server(("127.0.0.1", 0))) for name in SERVERS}
        ports: dict[str, int] = {name: listener.getsockname()[1] for name, listener in listeners.items()}
    (folder / "servers.conf").write_text(
        "".join(
            f"server {{ listen 127.0.0.1:{ports[name]} {options}; {directives} include locations.conf; "
            f"ssl_certificate {certificate}.pem; ssl_certificate_key {certificate}.key; }}\n"
            for name, (certificate, options, directives) in SERVERS.items()
        )
    )
    return ports


def start(nginx: str, folder: Path) -> subprocess.Popen[bytes] | None:
    """Return the process once it listens, which is when it writes its id; None if it gave up."""
    (folder / "nginx.pid").unlink(missing_ok=True)
    process = subprocess.Popen([nginx, "-p", f"{folder}/", "-c", "nginx.conf"], stdin=subprocess.DEVNULL)
    while not (folder / "nginx.pid").exists():
        if process.poll() is not None:
            return None
        time.sleep(0.005)
    return process


def main() -> None:
    nginx, folder = sys.argv[1], Path(sys.argv[2])
    (folder / "files").mkdir(exist_ok=True)
    for name in ("nginx.conf", "locations.conf"):
        shutil.copy(Path(__file__).with_name(name), folder)
    certificates.make(folder)
    # Another program may take a port between its choice and nginx's start.
    for _ in range(3):
        ports = configure(folder)
        if process := start(nginx, folder):
            break
    urls = {name: f"{'https' if SERVERS[name][1] else 'http'}://127.0.0.1:{port}" for name, port in ports.items()}
    while process:
        try:
            print(json.dumps(urls), flush=True)
            wants_restart = sys.stdin.readline()
        finally:
            process.kill()
            process.wait()
        if not wants_restart:
            return
        process = start(nginx, folder)
    sys.exit("nginx did not start")


if __name__ == "__main__":
    main()
