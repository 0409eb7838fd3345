//! Messages from a stream. Unlike `lsp_server`'s own reader, this one goes on after a bad message.

use std::io::{BufRead, BufReader, Read};
use std::sync::mpsc::{Receiver, channel};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

const LENGTH: &str = "content-length:";

/// A message, or else the answer to what was not one.
pub(super) type Incoming = Result<Message, Value>;

/// Reads on a thread of its own, so that the server can tell whether more is waiting.
pub(super) fn receive(input: impl Read + Send + 'static) -> Receiver<Incoming> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let mut input = BufReader::new(input);
        while body(&mut input).is_some_and(|body| sender.send(decode(&body)).is_ok()) {}
    });
    receiver
}

/// Whatever precedes a length is passed over, such as the end of a message whose own was too short.
fn body(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let (mut length, mut bytes) = (None, Vec::new());
    loop {
        bytes.clear();
        input.read_until(b'\n', &mut bytes).ok().filter(|&count| count > 0)?;
        let line = String::from_utf8_lossy(bytes.trim_ascii()).to_ascii_lowercase();
        if let Some((_, number)) = line.rsplit_once(LENGTH) {
            length = number.trim().parse::<u32>().ok();
        } else if let Some(length) = length.filter(|_| line.is_empty()) {
            bytes.clear();
            input.take(length.into()).read_to_end(&mut bytes).ok()?;
            return Some(bytes);
        }
    }
}

fn decode(body: &[u8]) -> Incoming {
    let refusal = |id: &Value, code: ErrorCode, message: String| json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code as i32, "message": message } });
    let value: Value = serde_json::from_str(&String::from_utf8_lossy(body))
        .map_err(|error| refusal(&Value::Null, ErrorCode::ParseError, error.to_string()))?;
    let id = value["id"].clone();
    match serde_json::from_value(value) {
        Ok(message) if id.is_null() || !matches!(message, Message::Notification(_)) => Ok(message),
        _ => Err(refusal(&id, ErrorCode::InvalidRequest, "this is not a JSON-RPC message".into())),
    }
}
