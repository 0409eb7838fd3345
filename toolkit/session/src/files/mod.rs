//! The functions of `runtime.io`: each reads a file as tensors, and builds a value of those.

mod build;
mod futhark;
mod media;
mod numpy;
mod tensor;

use std::io;
use std::path::Path;
use std::rc::Rc;

use frontdoor_core::Outcome;
use frontdoor_core::typed::Head;
use frontdoor_driver::Load;
use frontdoor_surface::Builtin;
use frontdoor_wasm::Guest;

use crate::Failure;
use crate::layout::Layout;
use crate::running::{Reader, Word};
use crate::ty::Ty;
use tensor::{Element, Tensor};

const MAX_PATH: usize = 4096;

/// What is wrong with a file, as the end of a sentence.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
struct Cause(String);

fn cause<T>(text: impl Into<String>) -> Result<T, Cause> {
    Err(Cause(text.into()))
}

/// One use of a function of `runtime.io`.
pub(crate) struct Loader {
    load: Load,
    result: Layout,
    folder: Rc<Path>,
    read_file: fn(&Path) -> io::Result<Vec<u8>>,
}

impl Loader {
    /// `ty` is that of the function. There is no loader unless it is from text to plain data.
    pub(crate) fn new(
        load: Load,
        ty: &Ty,
        folder: Rc<Path>,
        read_file: fn(&Path) -> io::Result<Vec<u8>>,
    ) -> Option<Self> {
        let view = ty.view();
        let (Head::Builtin(Builtin::Arrow), [path, result]) = (view.head, &view.arguments[..])
        else {
            return None;
        };
        let result = Layout::of(result).filter(|result| build::leaves(result).is_some())?;
        Layout::of(path)?.is_text().then_some(Self { load, result, folder, read_file })
    }

    pub(crate) fn load(&self, guest: &mut Guest, path: Word) -> Result<Word, Outcome> {
        let reader = &mut Reader { guest, report: None };
        let path = match reader.text(path, MAX_PATH) {
            Ok((path, _)) => path,
            Err(Failure::Stopped(outcome)) => return Err(outcome),
            Err(_) => return Err(Outcome::Trapped),
        };
        let mut refuse = |Cause(cause)| reader.stop(&format!("cannot load {path}: {cause}"));
        let bytes =
            (self.read_file)(&self.folder.join(&path)).map_err(|error| refuse(plainly(&error)))?;
        let tensors = self.tensors(&bytes).map_err(&mut refuse)?;
        build::check(&tensors, &self.result).map_err(refuse)?;
        build::value(reader.guest, &mut tensors.iter(), &self.result)
    }

    fn tensors<'b>(&self, bytes: &'b [u8]) -> Result<Vec<Tensor<'b>>, Cause> {
        Ok(match self.load {
            Load::Bytes => {
                vec![Tensor::take(Element::U8, vec![bytes.len() as u64], &mut { bytes })?]
            }
            Load::Image => vec![media::image(bytes)?],
            Load::Audio => vec![media::audio(bytes)?],
            Load::Value => values(bytes)?,
        })
    }
}

fn values(bytes: &[u8]) -> Result<Vec<Tensor<'_>>, Cause> {
    if bytes.starts_with(numpy::MAGIC) { numpy::values(bytes) } else { futhark::values(bytes) }
}

/// Reads a value file, for the fuzzer.
#[cfg(fuzzing)]
pub fn read_values(bytes: &[u8]) {
    drop(values(bytes));
}

/// The system's words, without its number for them.
fn plainly(error: &io::Error) -> Cause {
    let text = error.to_string();
    Cause(text.split(" (os error").next().unwrap_or(&text).to_owned())
}
