"""An editor made of pytest-lsp's client and pygls's documents, neither of which knows anything of Snow."""

from collections.abc import Sequence
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path
from pygls.workspace import TextDocument
from pytest_lsp import LanguageClient


class Editor:
    """Files are named by their path below `root`."""

    def __init__(self, client: LanguageClient, root: Path, capabilities: types.ServerCapabilities) -> None:
        self.client = client
        self.capabilities = capabilities
        self.root = root
        self.documents: dict[str, TextDocument] = {}
        self.version = 0

    def uri(self, name: str) -> str:
        return (self.root / name).as_uri()

    def name(self, uri: str) -> str:
        return str(Path(to_fs_path(uri) or "").relative_to(self.root))

    def identifier(self, name: str) -> types.TextDocumentIdentifier:
        return types.TextDocumentIdentifier(self.uri(name))

    def text(self, name: str) -> str:
        return self.documents[name].source

    def write(self, name: str, text: str) -> None:
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, encoding="utf-8")

    def open(self, name: str) -> None:
        text = (self.root / name).read_text(encoding="utf-8")
        self.documents[name] = TextDocument(self.uri(name), text)
        item = types.TextDocumentItem(self.uri(name), "snow", self.version, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def close(self, name: str) -> None:
        del self.documents[name]
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.identifier(name)))

    def find(self, name: str, needle: str) -> types.Range:
        """The range of the first `needle`, which lies on one line."""
        text = self.text(name)
        before = text[: text.index(needle)]
        line, start = before.count("\n"), utf16_length(before.rpartition("\n")[2])
        return types.Range(types.Position(line, start), types.Position(line, start + utf16_length(needle)))

    def edit(self, name: str, edits: Sequence[types.TextEdit]) -> None:
        """Apply edits to the buffer, without saving it, and send them as they are."""
        if name not in self.documents:
            self.open(name)
        changes = [types.TextDocumentContentChangePartial(edit.range, edit.new_text) for edit in reversed(edits)]
        for change in changes:
            self.documents[name].apply_change(change)
        self.version += 1
        document = types.VersionedTextDocumentIdentifier(version=self.version, uri=self.uri(name))
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, changes))

    def replace(self, name: str, old: str, new: str) -> None:
        self.edit(name, [types.TextEdit(self.find(name, old), new)])

    def apply(self, edit: types.WorkspaceEdit) -> None:
        for uri, edits in (edit.changes or {}).items():
            self.edit(self.name(uri), edits)

    async def diagnostics(self, name: str) -> Sequence[types.Diagnostic]:
        """What is shown once the server has dealt with all that was sent."""
        await self.client.text_document_folding_range_async(types.FoldingRangeParams(self.identifier(name)))
        return self.client.diagnostics.get(self.uri(name), [])

    async def errors(self, name: str) -> list[str]:
        found = await self.diagnostics(name)
        return [str(each.code) for each in found if each.severity == types.DiagnosticSeverity.Error]

    async def next_publication(self) -> types.PublishDiagnosticsParams:
        method = types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS
        published: types.PublishDiagnosticsParams = await self.client.wait_for_notification(method)
        return published


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
