"""mitmproxy in front of a server on loopback. Usage: proxy_server.py MITMDUMP UPSTREAM FOLDER

Prints its address as a line of JSON. When its input ends it stops, and FOLDER then holds traffic.har.
"""

import json
import os
import re
import subprocess
import sys


def main() -> None:
    program, upstream, folder = sys.argv[1:]
    command = [program, "--mode", f"reverse:{upstream}", "--listen-host", "127.0.0.1", "--listen-port", "0"]
    # The server builds its links from the Host header, so with the client's own they lead through the proxy too.
    for setting in (f"confdir={folder}", f"hardump={folder}/traffic.har", "flow_detail=0", "keep_host_header=true"):
        command += ["--set", setting]
    environment = {**os.environ, "PYTHONUNBUFFERED": "1"}
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, env=environment) as proxy:
        try:
            lines = (re.search(r"listening at (127\.0\.0\.1:\d+)", line) for line in proxy.stdout or [])
            print(json.dumps({"plain": f"http://{next(filter(None, lines))[1]}"}), flush=True)
            sys.stdin.read()
        finally:
            proxy.terminate()
            proxy.communicate()


if __name__ == "__main__":
    main()
