"""What editors and code scanning services are told."""

import asyncio
import json
import sys

import pytest
from lsprotocol import types
from pygls.lsp.client import LanguageClient

# The first character takes two of the units in which an editor counts columns.
CLAIM = r"\Pr[\bar{X} - \mu \ge \epsilon] \le \exp(-4 m \epsilon^2)"
LINE = f"\U0001d465 By Hoeffding's inequality, for $X_i \\in [0, 1]$, ${CLAIM}$."


def test_sarif_gives_each_finding_its_rule_and_region(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my paper.tex").write_text(f"\n{LINE}\n", "utf-8")
    status, out, _ = run("check 'my paper.tex' gone.tex --format sarif")
    (sarif,) = json.loads(out)["runs"]
    missing, wrong = sarif["results"]
    assert status == 2 and sarif["invocations"] == [{"executionSuccessful": False}]
    assert (missing["ruleId"], wrong["ruleId"], wrong["level"]) == ("file", "false", "error")
    assert {"file", "false"} <= {rule["id"] for rule in sarif["tool"]["driver"]["rules"]}
    place = wrong["locations"][0]["physicalLocation"]
    region = place["region"]
    assert place["artifactLocation"] == {"uri": "my%20paper.tex"} and region["startLine"] == 2
    assert LINE[region["startColumn"] - 1 : region["endColumn"] - 1] == CLAIM


async def session(uri):
    client, published = LanguageClient("test", "1"), asyncio.Queue()
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(
        lambda params: published.put_nowait(params.diagnostics)
    )
    await client.start_io(sys.executable, "-m", "symbounds", "server")
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    client.initialized(types.InitializedParams())
    opened = types.TextDocumentItem(uri, "tex", 1, f"\r\n{LINE}\r\n")
    client.text_document_did_open(types.DidOpenTextDocumentParams(opened))
    (flag,) = await published.get()
    document = types.TextDocumentIdentifier(uri)
    hover = await client.text_document_hover_async(types.HoverParams(document, flag.range.start))
    asked = types.CodeActionParams(document, flag.range, types.CodeActionContext([flag]))
    (fix,) = await client.text_document_code_action_async(asked)
    (edit,) = fix.edit.changes[uri]
    change = types.TextDocumentContentChangePartial(edit.range, edit.new_text)
    changed = types.VersionedTextDocumentIdentifier(version=2, uri=uri)
    client.text_document_did_change(types.DidChangeTextDocumentParams(changed, [change]))
    after = await published.get()
    mended = await client.text_document_hover_async(types.HoverParams(document, flag.range.start))
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return flag, hover.contents.value, after, mended.contents.value


@pytest.mark.slow
def test_the_server_flags_explains_and_mends_an_unsaved_file(tmp_path):
    talk = asyncio.wait_for(session((tmp_path / "new.tex").as_uri()), 120)
    flag, hover, after, mended = asyncio.run(talk)
    start = LINE.index(CLAIM) + 1
    assert flag.range == types.Range(
        types.Position(1, start), types.Position(1, start + len(CLAIM))
    )
    assert flag.severity == types.DiagnosticSeverity.Error and "witness" in hover
    assert flag.severity not in [each.severity for each in after] and mended.startswith("matches")
