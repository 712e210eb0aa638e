"""Usage: socket_server.py FOLDER

Runs WebSocket servers on loopback, with their certificates and log in FOLDER, until the standard input closes.
It prints their URLs by name as one line of JSON.
"""

import asyncio
import json
import logging
import ssl
import sys
from collections.abc import Sequence
from pathlib import Path

import certificates
from websockets import ConnectionClosed, Request, Response, Subprotocol
from websockets.asyncio.server import ServerConnection, serve

FOLDER = Path(sys.argv[1])


def log(line: str) -> None:
    with (FOLDER / "access.log").open("a") as file:
        print(line, file=file)


def screen(connection: ServerConnection, request: Request) -> Response | None:
    log(request.path)
    if request.path.startswith("/private") and request.headers.get("Authorization") != "Bearer fresh":
        return connection.respond(401, '{"message":"stale token"}')
    if request.path.startswith("/moved"):
        response = connection.respond(307, "")
        response.headers["Location"] = "/echo"
        return response
    return None


def choose(connection: ServerConnection, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    return Subprotocol("chat.v2") if "chat.v2" in offered else None


async def handle(connection: ServerConnection) -> None:
    """Do what the first segment of the path says, and then echo."""
    assert connection.request
    _, action, *arguments = connection.request.path.partition("?")[0].split("/")
    try:
        if action == "headers":
            await connection.send(json.dumps({"target": connection.request.path, **connection.request.headers}))
        elif action == "ping":
            await (await connection.ping(b"are you there"))
            log("pong")
        elif action == "close":
            await connection.send("last words")
            await connection.close(int(arguments[0]), "tschüss")
        elif action == "flood":
            for _ in range(int(arguments[0])):
                await connection.send(bytes(65_536))
            log("flood sent")
        async for message in connection:
            if message == "drop":
                connection.transport.abort()
            elif action == "fragments":
                await send_in_fragments(connection, message)
            else:
                await connection.send(message)
    except ConnectionClosed:
        pass
    log(f"closed {connection.request.path} {connection.close_code} {connection.close_reason}".strip())


async def send_in_fragments(connection: ServerConnection, message: str | bytes) -> None:
    """Text is cut between bytes, so also inside characters."""
    whole = message.encode() if isinstance(message, str) else message
    size = len(whole) // 7 + 1
    await connection.send([whole[at : at + size] for at in range(0, len(whole), size)], text=isinstance(message, str))


async def main() -> None:
    # The tests break off handshakes on purpose.
    logging.disable(logging.ERROR)
    certificates.make(FOLDER)
    urls = {}
    for name in ("plain", *certificates.SERVERS):
        context = None
        if name != "plain":
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(FOLDER / f"{name}.pem", FOLDER / f"{name}.key")
        server = await serve(
            handle, "127.0.0.1", 0, ssl=context, process_request=screen, select_subprotocol=choose, max_size=None
        )
        urls[name] = f"{'https' if context else 'http'}://127.0.0.1:{next(iter(server.sockets)).getsockname()[1]}"
    print(json.dumps(urls), flush=True)
    await asyncio.to_thread(sys.stdin.read)


if __name__ == "__main__":
    asyncio.run(main())
