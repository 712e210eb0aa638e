"""Starts `$SNOW lsp` for each test, once with the capabilities of each real editor."""

import asyncio
import os
from collections.abc import AsyncIterator
from pathlib import Path

import pytest
from editor import Editor
from lsprotocol import types
from pytest_lsp import client_capabilities, make_test_lsp_client

HANG_GUARD_SECONDS = 120
FILES = {
    "Package.swift": "",
    "Sources/Blog/Models/post é#.snow": """\
/// A published article.
model Post {
    id: Int
    /* 😀 */ userId: Int
    status: Status = .draft
}

enum Status {
    draft
    live
}
""",
    "Sources/Blog/blog.snow": """\
@url("https://api.example.com/v1")
service Blog {
    /// One post.
    GET /posts/<id=3>
    func getPost(id: Int, @query author: String?) -> Post
}
""",
    "Sources/Shop/shop.snow": "model Post {\n    status: Status\n}\n",
}


@pytest.fixture(params=["visual-studio-code", "neovim"])
async def editor(request: pytest.FixtureRequest, tmp_path: Path) -> AsyncIterator[Editor]:
    client = make_test_lsp_client()
    await client.start_io(os.environ["SNOW"], "lsp", "--stdio")
    server = client._server
    assert server is not None
    # The client fails whatever it is waiting for once the server has gone.
    hang_guard = asyncio.get_running_loop().call_later(HANG_GUARD_SECONDS, server.kill)
    client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda params: None)
    root = tmp_path / "my project"
    params = types.InitializeParams(client_capabilities(request.param), root_uri=root.as_uri())
    editor = Editor(client, root, (await client.initialize_session(params)).capabilities)
    for name, text in FILES.items():
        editor.write(name, text)
    yield editor
    await client.shutdown_session()
    await client.stop()  # type: ignore[no-untyped-call]
    hang_guard.cancel()
    assert client.error is None
    assert client.log_messages == []
    assert server.returncode == 0
