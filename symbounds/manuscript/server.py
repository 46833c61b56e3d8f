"""A language server: findings as the author types, their reading on hover, and quick fixes."""

import asyncio
from dataclasses import dataclass, field

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.workspace import TextDocument

from symbounds.manuscript.editing import Version
from symbounds.manuscript.findings import Finding
from symbounds.manuscript.reports import phrases
from symbounds.manuscript.sources.spans import Span

_PAUSE_SECONDS = 0.3
_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "notice": types.DiagnosticSeverity.Information,
}


@dataclass
class _Documents:
    """The last version of each open document, and the work that is waiting on it."""

    server: LanguageServer
    versions: dict[str, Version] = field(default_factory=dict)
    waiting: dict[str, asyncio.Handle] = field(default_factory=dict)

    def version(self, document: TextDocument, *, anew: bool = False) -> Version:
        last = self.versions.get(document.uri)
        if last is None or anew or last.text != document.source:
            self.versions[document.uri] = Version(document.source, document.path, last)
        return self.versions[document.uri]

    def under(self, uri: str, chosen: types.Range) -> tuple[TextDocument, list[Finding]]:
        """The findings that touch a range, the shortest first."""
        document = self.server.workspace.get_text_document(uri)
        version = self.version(document)
        version.judge_lines(chosen.start.line + 1, chosen.end.line + 1)
        ranges = ((one, _range(document, one.span)) for one in version.shown.findings)
        touching = [one for one, at in ranges if at.start <= chosen.end and chosen.start <= at.end]
        return document, sorted(touching, key=lambda one: len(one.span.text))

    def check_soon(self, uri: str) -> None:
        """Not while the author is still typing."""
        self.stop(uri)
        self.waiting[uri] = asyncio.get_running_loop().call_later(_PAUSE_SECONDS, self.start, uri)

    def stop(self, uri: str) -> None:
        if work := self.waiting.pop(uri, None):
            work.cancel()

    def start(self, uri: str) -> None:
        """Even the same text is read anew, since a file that it includes may have changed."""
        is_edited = uri in self.versions
        self.version(self.server.workspace.get_text_document(uri), anew=True)
        if is_edited:
            self.publish(uri)
        self.go_on(uri)

    def go_on(self, uri: str) -> None:
        """The editor's messages get their turn after each sentence."""
        self.versions[uri].advance()
        if self.versions[uri].is_complete:
            self.publish(uri)
        else:
            self.waiting[uri] = asyncio.get_running_loop().call_soon(self.go_on, uri)

    def publish(self, uri: str) -> None:
        document = self.server.workspace.get_text_document(uri)
        result = self.versions[uri].shown
        notes = [
            (one.span, "error" if one.error else "warning", one.message) for one in result.problems
        ]
        notes += [
            (one.span, severity, f"{phrases.heading(one)}: {one.message}")
            for one in result.findings
            if (severity := phrases.severity(one))
        ]
        diagnostics = [
            types.Diagnostic(_range(document, span), text, _SEVERITIES[level], source="symbounds")
            for span, level, text in notes
        ]
        self.server.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(uri, diagnostics, document.version)
        )


def serve() -> None:
    """Talk to an editor on standard input and output until it leaves."""
    server = LanguageServer("symbounds", "")
    documents = _Documents(server)

    def changed(params: types.DidSaveTextDocumentParams) -> None:
        documents.check_soon(params.text_document.uri)

    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(lambda params: changed(params))
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(lambda params: changed(params))
    server.feature(types.TEXT_DOCUMENT_DID_SAVE)(lambda params: changed(params))

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        documents.stop(uri := params.text_document.uri)
        documents.versions.pop(uri, None)
        server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def hover(params: types.HoverParams) -> types.Hover | None:
        point = types.Range(params.position, params.position)
        document, findings = documents.under(params.text_document.uri, point)
        if not findings:
            return None
        text = "\n".join([f"{phrases.heading(findings[0])}:", *phrases.explanation(findings[0])])
        content = types.MarkupContent(types.MarkupKind.PlainText, text)
        return types.Hover(content, _range(document, findings[0].span))

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION)
    def fixes(params: types.CodeActionParams) -> list[types.CodeAction]:
        document, findings = documents.under(params.text_document.uri, params.range)
        before = documents.version(document)
        return [_fix(document, one) for one in findings if _is_mended(one, before)]

    server.start_io()


def _range(document: TextDocument, span: Span) -> types.Range:
    ends = (span.source.position(offset) for offset in (span.start, span.end))
    start, end = (types.Position(line - 1, column - 1) for line, column in ends)
    if not span.source.text:
        return types.Range(start, end)
    codec, lines = document.position_codec, span.source.lines
    return types.Range(*(codec.position_to_client_units(lines, each) for each in (start, end)))


def _is_mended(finding: Finding, before: Version) -> bool:
    """Whether the suggestion is accepted in the claim's place. A macro may keep it from fitting."""
    if not finding.suggestion:
        return False
    source, start, end = finding.span
    mended = source.text[:start] + finding.suggestion + source.text[end:]
    after = Version(mended, before.path, before).shown
    stop = start + len(finding.suggestion)
    there = [one for one in after.findings if one.span.start < stop and start < one.span.end]
    is_accepted = any(one.is_checked for one in there) and not any(one.flagged for one in there)
    return is_accepted and len(after.problems) <= len(before.shown.problems)


def _fix(document: TextDocument, finding: Finding) -> types.CodeAction:
    edit = types.TextEdit(_range(document, finding.span), finding.suggestion or "")
    return types.CodeAction(
        f"Replace by {' '.join(edit.new_text.split())}",
        types.CodeActionKind.QuickFix,
        edit=types.WorkspaceEdit({document.uri: [edit]}),
    )
