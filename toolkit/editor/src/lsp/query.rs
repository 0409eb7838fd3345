//! The questions that an editor can ask.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use frontdoor_sdk::{Mention, SymbolKind};
use frontdoor_surface::Span;
use lsp_server::ErrorCode;
use lsp_types::request::{self as asked, Request};
use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionParams, CompletionResponse, DocumentHighlight,
    DocumentHighlightParams, DocumentSymbolParams, GotoDefinitionParams, GotoDefinitionResponse,
    Hover, HoverContents, HoverParams, Location, MarkupContent, MarkupKind, ReferenceParams,
    SemanticTokens, SemanticTokensParams, SemanticTokensResult, TextDocumentPositionParams,
};
use serde_json::{Value, json};

use super::position::{Lines, path_of};
use super::{Failure, Server, guarded, highlight};
use crate::index::{Heading, Index, Surveyor, is_word, occurrences, word_around};

/// What is typed where completion is asked for, if nothing has been, so that the rest can be parsed.
const PLACEHOLDER: &[u8] = b"placeholder";

type Answer<T> = Result<Option<T>, Failure>;

pub(super) fn capabilities() -> Value {
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": {
            "openClose": true,
            "change": lsp_types::TextDocumentSyncKind::INCREMENTAL,
            "save": true,
        },
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "documentSymbolProvider": true,
        "completionProvider": { "triggerCharacters": ["."] },
        "semanticTokensProvider": {
            "legend": { "tokenTypes": highlight::TYPES, "tokenModifiers": [] },
            "full": true,
        },
    })
}

impl Server<'_> {
    pub(super) fn query(&mut self, method: &str, params: Value) -> Result<Value, Failure> {
        use serde_json::from_value as read;
        Ok(match method {
            asked::HoverRequest::METHOD => json!(self.hover(read(params)?)?),
            asked::GotoDefinition::METHOD => json!(self.definition(read(params)?)?),
            asked::References::METHOD => json!(self.references(read(params)?)?),
            asked::DocumentHighlightRequest::METHOD => json!(self.occurrences(read(params)?)?),
            asked::DocumentSymbolRequest::METHOD => json!(self.outline(read(params)?)?),
            asked::Completion::METHOD => json!(self.completion(read(params)?)?),
            asked::SemanticTokensFullRequest::METHOD => json!(self.tokens(read(params)?)?),
            _ => return Err(Failure(ErrorCode::MethodNotFound, format!("there is no `{method}`"))),
        })
    }

    fn survey(&self, entry: &Path, focus: Option<(&Path, Arc<[u8]>)>) -> Answer<Index> {
        let Some(entry) = &self.input(entry) else { return Ok(None) };
        let edit = self.edit.as_ref().map(|(path, offset)| (&**path, *offset));
        Ok(Some(Surveyor { workspace: &self.workspace, entry, focus, edit }.index()?))
    }

    /// The index of the program that a document is in.
    fn index(&mut self, path: &Path) -> Answer<Rc<Index>> {
        let Some(entry) = self.documents.get(path).and_then(|it| it.entry.clone()) else {
            return Ok(None);
        };
        let kept = self.indexes.remove(&entry).filter(|it| self.workspace.is_current(&it.inputs));
        let index = if kept.is_some() { kept } else { self.survey(&entry, None)?.map(Rc::new) };
        self.indexes.extend(index.clone().map(|index| (entry, index)));
        Ok(index)
    }

    fn mention(&mut self, at: &TextDocumentPositionParams) -> Answer<(Rc<Index>, Mention)> {
        let path = path_of(&at.text_document.uri);
        Ok(self.index(&path)?.and_then(|index| {
            let file = index.files.named(&path)?;
            let offset = self.lines(&self.documents[&path].source(&path)).offset(at.position);
            let mention = index.mention(file.base + offset as u32)?;
            Some((index, mention))
        }))
    }

    fn hover(&mut self, params: HoverParams) -> Answer<Hover> {
        let at = &params.text_document_position_params;
        Ok(self.mention(at)?.map(|(index, Mention { span, signature, .. })| {
            let language = self.documents[&path_of(&at.text_document.uri)].language.as_ref();
            let language = language.map_or("", |it| it.name());
            // The fence is longer than any run of backquotes in what it holds.
            let longest = signature.split(|it| it != '`').map(str::len).max().unwrap_or(0);
            let fence = "`".repeat(longest.max(2) + 1);
            let value = format!("{fence}{language}\n{signature}\n{fence}");
            let contents =
                HoverContents::Markup(MarkupContent { kind: MarkupKind::Markdown, value });
            Hover { contents, range: Some(self.lines(index.files.at(span)).range(span)) }
        }))
    }

    fn definition(&mut self, params: GotoDefinitionParams) -> Answer<GotoDefinitionResponse> {
        Ok(self.mention(&params.text_document_position_params)?.and_then(|(index, mention)| {
            let span = mention.definition?;
            let file = index.files.at(span);
            Some(Location::new(self.uri(file)?, self.lines(file).range(span)).into())
        }))
    }

    fn references(&mut self, params: ReferenceParams) -> Answer<Vec<Location>> {
        let at = &params.text_document_position;
        let Some((index, Mention { span, definition: Some(definition), .. })) = self.mention(at)?
        else {
            return Ok(None);
        };
        let mut indexes = vec![index.clone()];
        if !index.is_local(definition) {
            for path in self.neighbours(&path_of(&at.text_document.uri), index.files.text(span)) {
                if indexes.iter().all(|it| it.files.named(&path).is_none()) {
                    let entry = self.documents.get(&path).and_then(|it| it.entry.as_ref());
                    // A neighbour that cannot be read should not hide what the others have.
                    let found = guarded(|| self.survey(entry.unwrap_or(&path), None));
                    indexes.extend(found.ok().flatten().map(Rc::new));
                }
            }
        }

        let home = index.files.at(definition);
        let mut found = BTreeMap::new();
        for index in &indexes {
            for it in index.references(&home.path, definition.start - home.base) {
                if params.context.include_declaration || it.definition != Some(it.span) {
                    let file = index.files.at(it.span);
                    let (_, spans) = found.entry(&file.path).or_insert((file, BTreeSet::new()));
                    spans.insert([it.span.start, it.span.end].map(|it| (it - file.base) as usize));
                }
            }
        }
        let mut locations = Vec::new();
        for (file, spans) in found.into_values() {
            let (Some(uri), lines) = (self.uri(file), self.lines(file)) else { continue };
            let ranges = spans.into_iter().map(|[start, end]| lines.range(file.span(start..end)));
            locations.extend(ranges.map(|range| Location::new(uri.clone(), range)));
        }
        Ok(Some(locations))
    }

    /// The open files, and those beside a document's entry, in which a name is written.
    fn neighbours(&self, path: &Path, name: &[u8]) -> BTreeSet<PathBuf> {
        let document = &self.documents[path];
        let mut paths = BTreeSet::from_iter(self.documents.keys().cloned());
        if let (Some(language), Some(entry)) = (&document.language, &document.entry) {
            paths.extend(
                entry.parent().into_iter().flat_map(|it| self.workspace.files_in(it, language)),
            );
        }
        let has_name = |text: Arc<[u8]>| occurrences(&text, name).next().is_some();
        paths.retain(|path| self.workspace.contents(path).is_some_and(has_name));
        paths
    }

    fn occurrences(&mut self, params: DocumentHighlightParams) -> Answer<Vec<DocumentHighlight>> {
        Ok(self.mention(&params.text_document_position_params)?.and_then(|(index, mention)| {
            let (file, definition) = (index.files.at(mention.span), mention.definition?);
            let (home, lines) = (index.files.at(definition), self.lines(file));
            let all = index.references(&home.path, definition.start - home.base);
            let here = all.filter(|it| index.files.at(it.span).base == file.base);
            Some(
                here.map(|it| DocumentHighlight { range: lines.range(it.span), kind: None })
                    .collect(),
            )
        }))
    }

    fn outline(&mut self, params: DocumentSymbolParams) -> Answer<Vec<Value>> {
        fn translate(headings: Vec<Heading>, lines: &Lines) -> Vec<Value> {
            let translate = |Heading { symbol, children }: Heading| {
                json!({
                    "name": symbol.name,
                    "detail": symbol.signature.lines().next(),
                    "kind": kinds(symbol.kind).0,
                    "range": lines.range(Span::to(symbol.extent, symbol.span)),
                    "selectionRange": lines.range(symbol.span),
                    "children": translate(children, lines),
                })
            };
            headings.into_iter().map(translate).collect()
        }
        let path = path_of(&params.text_document.uri);
        Ok(self.index(&path)?.and_then(|index| {
            let file = index.files.named(&path)?;
            Some(translate(index.outline(file), &self.lines(file)))
        }))
    }

    fn completion(&mut self, params: CompletionParams) -> Answer<CompletionResponse> {
        let at = params.text_document_position;
        let path = path_of(&at.text_document.uri);
        let Some((document, Some(entry))) = self.documents.get(&path).map(|it| (it, &it.entry))
        else {
            return Ok(None);
        };
        let source = document.source(&path);
        let offset = self.lines(&source).offset(at.position);
        let (before, after) = source.bytes.split_at(offset);
        let filler = if word_around(&source.bytes, offset).is_empty() { PLACEHOLDER } else { b"" };
        let text: Arc<[u8]> = [before, filler, after].concat().into();
        Ok(self.survey(entry, Some((&path, text.clone())))?.and_then(|index| {
            // A repair may have blanked the very line that is being typed.
            let file = frontdoor_sdk::Source { bytes: text, ..index.files.named(&path)?.clone() };
            let offers = index.offers(&file, offset).into_iter();
            let items =
                offers.filter(|it| it.0.bytes().all(is_word)).map(|(name, offer)| CompletionItem {
                    label: name.into(),
                    kind: offer.kind.map(|it| kinds(it).1),
                    detail: offer.signature.and_then(|it| it.lines().next()).map(str::to_owned),
                    ..Default::default()
                });
            Some(Vec::from_iter(items).into())
        }))
    }

    fn tokens(&mut self, params: SemanticTokensParams) -> Answer<SemanticTokensResult> {
        let path = path_of(&params.text_document.uri);
        let Some((document, Some(language))) =
            self.documents.get(&path).map(|it| (it, &it.language))
        else {
            return Ok(None);
        };
        let source = document.source(&path);
        let lines = self.lines(&source);
        let data = self.highlighters.tokens(language, source, &lines)?;
        Ok(Some(SemanticTokens { result_id: None, data }.into()))
    }
}

fn kinds(kind: SymbolKind) -> (lsp_types::SymbolKind, CompletionItemKind) {
    use {CompletionItemKind as Item, lsp_types::SymbolKind as Symbol};
    match kind {
        SymbolKind::Module => (Symbol::MODULE, Item::MODULE),
        SymbolKind::Type => (Symbol::STRUCT, Item::STRUCT),
        SymbolKind::Class => (Symbol::INTERFACE, Item::INTERFACE),
        SymbolKind::Constructor => (Symbol::ENUM_MEMBER, Item::ENUM_MEMBER),
        SymbolKind::Field => (Symbol::FIELD, Item::FIELD),
        SymbolKind::Function => (Symbol::FUNCTION, Item::FUNCTION),
        SymbolKind::Method => (Symbol::METHOD, Item::METHOD),
        SymbolKind::Constant => (Symbol::CONSTANT, Item::CONSTANT),
        _ => (Symbol::VARIABLE, Item::VARIABLE),
    }
}
