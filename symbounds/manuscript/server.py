"""A language server: findings as the author types, their reading on hover, and quick fixes."""

import asyncio
from dataclasses import dataclass, field

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.workspace import TextDocument

from symbounds.core.errors import SymboundsError
from symbounds.manuscript.check import check
from symbounds.manuscript.findings import Finding, Findings
from symbounds.manuscript.reports import phrases
from symbounds.manuscript.sources.problems import Problem
from symbounds.manuscript.sources.spans import Source, Span

_PAUSE_SECONDS = 0.3
_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "notice": types.DiagnosticSeverity.Information,
}


@dataclass
class _Documents:
    """What was last found in each open document, and the text that it was found in."""

    server: LanguageServer
    found: dict[str, tuple[str, Findings]] = field(default_factory=dict)
    waiting: dict[str, asyncio.TimerHandle] = field(default_factory=dict)

    def findings(self, document: TextDocument) -> Findings:
        if document.uri not in self.found or self.found[document.uri][0] != document.source:
            self.found[document.uri] = document.source, _checked(document.source, document.path)
        return self.found[document.uri][1]

    def under(self, uri: str, chosen: types.Range) -> tuple[TextDocument, list[Finding]]:
        """The findings that touch a range, the shortest first."""
        document = self.server.workspace.get_text_document(uri)
        ranges = ((one, _range(document, one.span)) for one in self.findings(document).findings)
        touching = [one for one, at in ranges if at.start <= chosen.end and chosen.start <= at.end]
        return document, sorted(touching, key=lambda one: len(one.span.text))

    def publish_soon(self, uri: str) -> None:
        """Not while the author is still typing."""
        self.forget(uri)
        self.waiting[uri] = asyncio.get_running_loop().call_later(_PAUSE_SECONDS, self.publish, uri)

    def forget(self, uri: str) -> None:
        self.found.pop(uri, None)
        if timer := self.waiting.pop(uri, None):
            timer.cancel()

    def publish(self, uri: str) -> None:
        document = self.server.workspace.get_text_document(uri)
        result = self.findings(document)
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
        documents.publish_soon(params.text_document.uri)

    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(lambda params: changed(params))
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(lambda params: changed(params))
    server.feature(types.TEXT_DOCUMENT_DID_SAVE)(lambda params: changed(params))

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        documents.forget(uri := params.text_document.uri)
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
        before = documents.findings(document)
        return [_fix(document, one) for one in findings if _is_mended(document, one, before)]

    server.start_io()


def _checked(text: str, path: str) -> Findings:
    """What lies in the text itself. A file that it includes has findings of its own when opened."""
    try:
        result = check(text=text, name=path)
    except SymboundsError as error:
        return Findings((), (Problem(Span(Source(path, ""), 0, 0), str(error), error=True),))

    def is_here(span: Span) -> bool:
        return span.source.path == path and span.source.cell is None

    findings = tuple(one for one in result.findings if is_here(one.span))
    return Findings(findings, tuple(one for one in result.problems if is_here(one.span)))


def _range(document: TextDocument, span: Span) -> types.Range:
    ends = (span.source.position(offset) for offset in (span.start, span.end))
    start, end = (types.Position(line - 1, column - 1) for line, column in ends)
    if not span.source.text:
        return types.Range(start, end)
    codec, lines = document.position_codec, span.source.lines
    return types.Range(*(codec.position_to_client_units(lines, each) for each in (start, end)))


def _is_mended(document: TextDocument, finding: Finding, before: Findings) -> bool:
    """Whether the suggestion is accepted in the claim's place. A macro may keep it from fitting."""
    if not finding.suggestion:
        return False
    source, start, end = finding.span
    after = _checked(source.text[:start] + finding.suggestion + source.text[end:], document.path)
    stop = start + len(finding.suggestion)
    there = [one for one in after.findings if one.span.start < stop and start < one.span.end]
    is_accepted = any(one.is_checked for one in there) and not any(one.flagged for one in there)
    return is_accepted and len(after.problems) <= len(before.problems)


def _fix(document: TextDocument, finding: Finding) -> types.CodeAction:
    edit = types.TextEdit(_range(document, finding.span), finding.suggestion or "")
    return types.CodeAction(
        f"Replace by {' '.join(edit.new_text.split())}",
        types.CodeActionKind.QuickFix,
        edit=types.WorkspaceEdit({document.uri: [edit]}),
    )
