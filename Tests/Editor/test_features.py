"""Each feature of `snow lsp`, through a client that was written elsewhere."""

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcMethodNotFound

POST = "Sources/Blog/Models/post é#.snow"
BLOG = "Sources/Blog/blog.snow"
SHOP = "Sources/Shop/shop.snow"


async def test_diagnostics_arrive_unasked_as_you_type(editor):
    editor.open(BLOG)
    assert list((await editor.next_publication()).diagnostics) == []
    editor.replace(BLOG, "<id=3>", '<id="😀">')
    published = await editor.next_publication()
    assert published.version == editor.version
    [error] = published.diagnostics
    assert error.range == editor.find(BLOG, '"😀"')
    assert error.related_information[0].location.range.start == editor.find(BLOG, "id: Int").start


async def test_an_unsaved_edit_reaches_the_other_files_of_its_target(editor):
    editor.open(POST)
    editor.replace(POST, "model Post", "model Article")
    assert await editor.errors(BLOG) == ["unknown-type"]
    editor.close(POST)
    assert await editor.errors(BLOG) == []


async def test_two_targets_are_two_namespaces(editor):
    editor.open(POST)
    editor.open(SHOP)
    assert await editor.errors(POST) == []
    assert await editor.errors(SHOP) == ["unknown-type"]


async def test_a_file_changed_on_disk(editor):
    editor.open(SHOP)
    await editor.next_publication()
    editor.write("Sources/Shop/status.snow", "enum Status { sold }\n")
    event = types.FileEvent(editor.uri("Sources/Shop/status.snow"), types.FileChangeType.Created)
    editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
    published = await editor.next_publication()
    assert published.uri == editor.uri(SHOP)
    assert "unknown-type" not in [each.code for each in published.diagnostics]


async def test_lint_rules(editor):
    editor.open(BLOG)
    editor.replace(BLOG, "https:", "http:")
    [finding] = await editor.diagnostics(BLOG)
    assert (finding.code, finding.severity) == ("insecure-url", types.DiagnosticSeverity.Warning)


async def test_quick_fix(editor):
    editor.open(POST)
    original = editor.text(POST)
    editor.replace(POST, "userId: Int", "userId: Integer")
    [error] = await editor.diagnostics(POST)
    params = types.CodeActionParams(editor.identifier(POST), error.range, types.CodeActionContext([error]))
    [action] = await editor.client.text_document_code_action_async(params)
    editor.apply(action.edit)
    assert editor.text(POST) == original
    assert await editor.errors(POST) == []


@pytest.mark.parametrize(
    ("name", "old", "typed", "offered", "withheld"),
    [
        (BLOG, "-> Post", "-> Po", {"Post", "Status", "Response"}, {"Blog", "Upload"}),
        (BLOG, "/// One post.", "  @", {"auth", "unwrap"}, {"query", "mockable"}),
        (BLOG, "/<id=3>", "/<", {"id"}, {"author"}),
        (POST, "= .draft", "= .", {"draft", "live"}, {"Post"}),
    ],
)
async def test_completion(editor, name, old, typed, offered, withheld):
    editor.open(name)
    editor.replace(name, old, typed)
    params = types.CompletionParams(editor.identifier(name), editor.find(name, typed).end)
    labels = {item.label for item in await editor.client.text_document_completion_async(params)}
    assert offered <= labels
    assert not withheld & labels


async def test_hover(editor):
    editor.open(BLOG)

    async def hover(needle):
        params = types.HoverParams(editor.identifier(BLOG), editor.find(BLOG, needle).end)
        return (await editor.client.text_document_hover_async(params)).contents.value

    endpoint = await hover("getPost")
    assert "```swift\nfunc getPost(id: Int = 3, author: String? = nil, " in endpoint
    assert "GET /posts/<id>?author=<author>" in endpoint
    assert "One post." in endpoint
    assert "A published article." in await hover("-> Po")


async def test_definition_and_references(editor):
    editor.open(BLOG)
    document, position = editor.identifier(BLOG), editor.find(BLOG, "-> Po").end
    definition = await editor.client.text_document_definition_async(types.DefinitionParams(document, position))
    context = types.ReferenceContext(include_declaration=True)
    references = await editor.client.text_document_references_async(types.ReferenceParams(context, document, position))
    highlights = await editor.client.text_document_document_highlight_async(
        types.DocumentHighlightParams(document, position)
    )
    editor.open(POST)
    assert definition == types.Location(editor.uri(POST), editor.find(POST, "Post"))
    assert [editor.name(each.uri) for each in references] == [POST, BLOG]
    assert [each.range for each in highlights] == [references[1].range]


async def rename(editor, name, needle, new_name):
    document, position = editor.identifier(name), editor.find(name, needle).start
    prepared = await editor.client.text_document_prepare_rename_async(types.PrepareRenameParams(document, position))
    assert prepared.placeholder == needle
    editor.apply(await editor.client.text_document_rename_async(types.RenameParams(document, position, new_name)))


async def test_rename_keeps_the_wire(editor):
    editor.open(POST)
    await rename(editor, POST, "Post", "Article")
    await rename(editor, POST, "userId", "owner")
    await rename(editor, POST, "draft", "hidden")
    await rename(editor, BLOG, "author", "writer")
    assert '/* 😀 */ @key("userId") owner: Int\n    status: Status = .hidden' in editor.text(POST)
    assert 'hidden = "draft"' in editor.text(POST)
    assert '@query("author") writer: String?) -> Article' in editor.text(BLOG)
    assert SHOP not in editor.documents
    assert await editor.errors(POST) + await editor.errors(BLOG) == []


async def test_rename_refuses_a_taken_name(editor):
    editor.open(POST)
    with pytest.raises(JsonRpcException, match="cannot rename 'Post' to 'Blog'"):
        await rename(editor, POST, "Post", "Blog")


async def test_symbols_and_folding(editor):
    editor.open(POST)
    document = editor.identifier(POST)
    symbols = await editor.client.text_document_document_symbol_async(types.DocumentSymbolParams(document))
    assert {symbol.name: [child.name for child in symbol.children] for symbol in symbols} == {
        "Post": ["id", "userId", "status"],
        "Status": ["draft", "live"],
    }
    folds = await editor.client.text_document_folding_range_async(types.FoldingRangeParams(document))
    assert [(fold.start_line, fold.end_line) for fold in folds] == [(1, 4), (7, 9)]


async def test_semantic_tokens(editor):
    editor.open(SHOP)
    params = types.SemanticTokensParams(editor.identifier(SHOP))
    data = (await editor.client.text_document_semantic_tokens_full_async(params)).data
    kinds = editor.capabilities.semantic_tokens_provider.legend.token_types
    assert set(kinds) <= {kind.value for kind in types.SemanticTokenTypes}
    tokens = [(*data[index : index + 3], kinds[data[index + 3]]) for index in range(0, len(data), 5)]
    assert tokens == [(0, 0, 5, "keyword"), (0, 6, 4, "struct"), (1, 4, 6, "property")]


async def test_formatting(editor):
    editor.open(BLOG)
    original = editor.text(BLOG)
    editor.replace(BLOG, "    func getPost(id: Int, ", "func  getPost( id:Int,")
    params = types.DocumentFormattingParams(editor.identifier(BLOG), types.FormattingOptions(2, True))
    editor.edit(BLOG, await editor.client.text_document_formatting_async(params))
    assert editor.text(BLOG) == original


async def test_an_unknown_request_is_refused_and_the_server_lives_on(editor):
    with pytest.raises(JsonRpcMethodNotFound):
        await editor.client.protocol.send_request_async("snow/unknown", {})
    editor.open(SHOP)
    assert await editor.errors(SHOP) == ["unknown-type"]
