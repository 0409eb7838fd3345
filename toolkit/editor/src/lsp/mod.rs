//! The language server: its life, and the documents that it has been given.
//!
//! It does one thing at a time. Programs are checked when no message is waiting, so a burst of edits
//! costs one check, and they are indexed only when a question needs that.

pub(crate) mod highlight;
mod position;
mod publish;
mod query;
mod transport;

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::mpsc::TryRecvError;

use frontdoor_driver::{Input, Language, Workspace};
use frontdoor_sdk::Source;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self as told, Notification as _};
use lsp_types::request::{self as asked, Request as _};
use lsp_types::{DidChangeTextDocumentParams, MessageType, TextDocumentItem, Uri};
use serde_json::{Value, json};

use crate::index::Index;
use position::{Lines, path_of};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// What the server is told from outside the protocol.
pub struct Options {
    /// The language of a document whose name and whose editor give none.
    pub language: Option<Language>,
    /// Where the source of libraries may be written, so that an editor can go to it.
    pub library: Option<PathBuf>,
}

/// How a conversation ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The editor asked the server to shut down.
    Orderly,
    /// It left without doing so.
    Abrupt,
}

/// Speaks the Language Server Protocol until the editor leaves. Call it on a large stack.
pub fn serve(
    workspace: Workspace,
    options: Options,
    input: impl Read + Send + 'static,
    mut output: impl Write,
) -> Ending {
    let mut server = Server {
        workspace,
        options,
        phase: Phase::Starting,
        documents: BTreeMap::new(),
        edit: None,
        published: publish::Published::default(),
        indexes: BTreeMap::new(),
        highlighters: highlight::Highlighters::default(),
        outbox: Vec::new(),
    };
    // An editor that cannot be written to has left.
    drop(server.run(input, &mut output));
    if server.phase == Phase::Stopping { Ending::Orderly } else { Ending::Abrupt }
}

struct Server<'a> {
    workspace: Workspace<'a>,
    options: Options,
    phase: Phase,
    documents: BTreeMap<PathBuf, Document>,
    /// The file and the offset of the latest edit.
    edit: Option<(PathBuf, usize)>,
    published: publish::Published,
    /// By entry.
    indexes: BTreeMap<PathBuf, Rc<Index>>,
    highlighters: highlight::Highlighters,
    outbox: Vec<Message>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Running,
    Stopping,
}

/// A file that is open in the editor.
struct Document {
    uri: Uri,
    version: i32,
    text: String,
    /// A file without one, such as a module's interface, is still read for other files' programs.
    language: Option<Language>,
    /// Where the program in which it is checked starts, unless it is a library's.
    entry: Option<PathBuf>,
}

impl Server<'_> {
    fn run(
        &mut self,
        input: impl Read + Send + 'static,
        output: &mut impl Write,
    ) -> io::Result<()> {
        let inbox = transport::receive(input);
        loop {
            let incoming = match inbox.try_recv() {
                Err(TryRecvError::Empty) if self.published.is_stale => None,
                Ok(incoming) => Some(incoming),
                Err(_) => Some(inbox.recv().map_err(io::Error::other)?),
            };
            match incoming {
                None => self.attempt(Self::publish),
                Some(Ok(Message::Request(request))) => self.respond(request),
                Some(Ok(Message::Notification(it))) if it.method == told::Exit::METHOD => {
                    return Ok(());
                }
                Some(Ok(Message::Notification(it))) => self.attempt(|this| this.notice(it)),
                Some(Ok(Message::Response(_))) => {}
                Some(Err(refusal)) => {
                    let text = refusal.to_string();
                    write!(output, "Content-Length: {}\r\n\r\n{text}", text.len())?;
                    output.flush()?;
                }
            }
            self.outbox.drain(..).try_for_each(|message| message.write(output))?;
        }
    }

    /// Does what nobody awaits an answer to, and logs any failure.
    fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Failure>) {
        if let Err(Failure(_, message)) = guarded(|| work(self)) {
            let params = lsp_types::LogMessageParams { typ: MessageType::ERROR, message };
            self.tell::<told::LogMessage>(params);
        }
    }

    fn tell<N: told::Notification>(&mut self, params: N::Params) {
        self.outbox.push(Notification::new(N::METHOD.into(), params).into());
    }

    fn respond(&mut self, Request { id, method, params }: Request) {
        let response = match guarded(|| self.answer(&method, params)) {
            Ok(result) => Response::new_ok(id, result),
            Err(Failure(code, message)) => Response::new_err(id, code as i32, message),
        };
        self.outbox.push(response.into());
    }

    fn answer(&mut self, method: &str, params: Value) -> Result<Value, Failure> {
        match (self.phase, method) {
            (Phase::Starting, asked::Initialize::METHOD) => {
                self.phase = Phase::Running;
                let server = json!({ "name": "frontdoor", "version": env!("CARGO_PKG_VERSION") });
                Ok(json!({ "capabilities": query::capabilities(), "serverInfo": server }))
            }
            (Phase::Starting, _) => {
                Err(Failure(ErrorCode::ServerNotInitialized, "`initialize` must come first".into()))
            }
            (Phase::Stopping, _) | (_, asked::Initialize::METHOD) => {
                Err(Failure(ErrorCode::InvalidRequest, format!("it is too late for `{method}`")))
            }
            (_, asked::Shutdown::METHOD) => {
                self.phase = Phase::Stopping;
                Ok(Value::Null)
            }
            _ => self.query(method, params),
        }
    }

    fn notice(&mut self, Notification { method, params }: Notification) -> Result<(), Failure> {
        match &*method {
            _ if self.phase != Phase::Running => return Ok(()),
            told::DidOpenTextDocument::METHOD => {
                let params: lsp_types::DidOpenTextDocumentParams = serde_json::from_value(params)?;
                self.open(params.text_document);
            }
            told::DidChangeTextDocument::METHOD => {
                self.change(serde_json::from_value(params)?);
                return Ok(());
            }
            told::DidCloseTextDocument::METHOD => {
                let params: lsp_types::DidCloseTextDocumentParams = serde_json::from_value(params)?;
                let path = path_of(&params.text_document.uri);
                self.documents.remove(&path);
                self.workspace.set_buffer(&path, None);
            }
            told::DidSaveTextDocument::METHOD | told::DidChangeWatchedFiles::METHOD => {}
            _ => return Ok(()),
        }
        self.published.is_stale = true;
        self.find_entries();
        Ok(())
    }

    fn open(&mut self, TextDocumentItem { uri, language_id, version, text }: TextDocumentItem) {
        let (path, languages) = (path_of(&uri), self.workspace.languages());
        // An editor gives an interface its implementation's language, so only a bare name is asked about.
        let named = languages.named(&language_id).ok().or(self.options.language.as_ref());
        let named = named.filter(|_| path.extension().is_none());
        let language = languages.of(&path).ok().or(named).cloned();
        self.workspace.set_buffer(&path, Some(text.as_bytes().into()));
        self.documents.insert(path, Document { uri, version, text, language, entry: None });
    }

    fn change(&mut self, params: DidChangeTextDocumentParams) {
        let path = path_of(&params.text_document.uri);
        let Some(Document { text, version, .. }) = self.documents.get_mut(&path) else { return };
        for change in params.content_changes {
            let range = change.range.map_or(0..text.len(), |range| {
                let lines = Lines::new(&Source::new("", &*text), false);
                let [start, end] = [range.start, range.end].map(|it| lines.offset(it));
                start.min(end)..start.max(end)
            });
            let kept = text[range.clone()].bytes().zip(change.text.bytes());
            self.edit =
                Some((path.clone(), range.start + kept.take_while(|it| it.0 == it.1).count()));
            text.replace_range(range, &change.text);
        }
        *version = params.text_document.version;
        self.workspace.set_buffer(&path, Some(text.as_bytes().into()));
        self.published.is_stale = true;
    }

    /// The program that starts at a file, if that can be read.
    fn input(&self, path: &Path) -> Option<Input> {
        let language = match self.documents.get(path) {
            Some(document) => document.language.clone()?,
            None => self.workspace.languages().of(path).ok()?.clone(),
        };
        let bytes = self.workspace.contents(path)?.to_vec();
        Some(Input { path: path.into(), bytes, language: Some(language) })
    }

    /// A file's lines, as the editor counts them.
    fn lines(&self, file: &Source) -> Lines {
        let document = self.documents.get(Path::new(&*file.path));
        Lines::new(file, document.is_some_and(|it| it.text.starts_with(BYTE_ORDER_MARK)))
    }

    /// What the editor calls a file, if it can open it.
    fn uri(&self, file: &Source) -> Option<Uri> {
        let path = match file.is_library {
            true => self.workspace.exhibit(file, self.options.library.as_ref()?)?,
            false => PathBuf::from(&*file.path),
        };
        self.documents.get(&path).map(|it| it.uri.clone()).or_else(|| position::uri_of(&path))
    }
}

impl Document {
    /// Its text as the compiler reads it, alone in the source map.
    fn source(&self, path: &Path) -> Source {
        let text = self.text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&self.text);
        Source::new(&path.to_string_lossy(), text)
    }
}

/// Why a message could not be acted on.
struct Failure(ErrorCode, String);

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self(ErrorCode::InvalidParams, error.to_string())
    }
}

impl From<frontdoor_driver::Error> for Failure {
    fn from(error: frontdoor_driver::Error) -> Self {
        Self(ErrorCode::RequestFailed, error.to_string())
    }
}

/// Keeps a bug in any frontend from ending the server. A result is kept only once it is whole, so
/// nothing is left half made.
fn guarded<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Err(Failure(ErrorCode::InternalError, format!("internal compiler error: {text}")))
    })
}
