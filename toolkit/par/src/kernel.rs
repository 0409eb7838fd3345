//! Puts a kernel together: fixed WGSL for the protocol, and generated WGSL for the operators and
//! arrays that it works on. The text holds no length and no captured number, so it is the key under
//! which the pipeline is kept.

use std::sync::Arc;

use frontdoor_gpu::Access;

use crate::geometry::Tile;
use crate::operator::{Linkage, Operator, TRAP_BITS, captured};
use crate::status;
use crate::storage::{Lease, Storage};
use crate::unroll::unroll;

/// An operator, with the storage of its tables.
#[derive(Clone)]
pub(crate) struct Stage {
    pub(crate) bound: Arc<crate::arrays::Bound>,
    pub(crate) tables: Vec<Storage>,
}

impl Stage {
    pub(crate) fn operator(&self) -> &Operator {
        &self.bound.operator
    }
}

/// Elements that a kernel computes as it reads them: those of a stored array, or else the indices,
/// taken through operators that have no loops.
#[derive(Clone)]
pub(crate) struct Feed {
    pub(crate) base: Option<Storage>,
    pub(crate) stages: Vec<Stage>,
}

impl Feed {
    pub(crate) fn words(&self) -> usize {
        self.stages.last().map_or(self.base_words(), |stage| stage.operator().result.words())
    }

    fn base_words(&self) -> usize {
        self.base.as_ref().map_or(1, |base| base.words)
    }
}

/// A kernel that is being written, with what it is to be launched on.
#[derive(Clone, Default)]
pub(crate) struct Draft {
    text: String,
    /// Its bindings after the first, which is the status.
    pub(crate) buffers: Vec<(Access, Lease)>,
    pub(crate) captured: Vec<i64>,
    pub(crate) has_tables: bool,
    uses_floats: bool,
    /// The length of its operators' text.
    operator_bytes: usize,
    tile: Tile,
}

/// Unrolling copies the operators some tens of times, which drivers are slow to compile.
const MOST_UNROLLED_BYTES: usize = 3_000;

/// The fixed text in a file beside this one.
macro_rules! wgsl {
    ($name:literal) => {
        include_str!(concat!("wgsl/", $name, ".wgsl"))
    };
}
pub(crate) use wgsl;

impl Draft {
    /// `words` is the size of the kernel's `Element`.
    pub(crate) fn new(tile: Tile, words: usize) -> Self {
        let mut draft = Self { tile, ..Self::default() };
        let sizes = [("LANES", tile.lanes), ("ITEMS", tile.items), ("WORDS", words)];
        let derived = [("PIECES", 3 * words), ("TRAP_BITS", TRAP_BITS as usize)];
        for (name, value) in status::CONSTANTS.iter().chain(&sizes).chain(&derived) {
            draft.add(&format!("const {name} = {value}u;"));
        }
        draft.add("alias Element = array<i64, WORDS>;").add(wgsl!("status")).add(wgsl!("integer"));
        draft
    }

    pub(crate) fn add(&mut self, text: &str) -> &mut Self {
        self.text.extend([text, "\n"]);
        self
    }

    /// Binds a buffer as an array of the given type.
    pub(crate) fn buffer(
        &mut self,
        name: &str,
        of: &str,
        access: Access,
        buffer: &Lease,
    ) -> &mut Self {
        self.buffers.push((access, buffer.clone()));
        let binding = self.buffers.len();
        let mode = if access == Access::Read { "read" } else { "read_write" };
        self.add(&format!(
            "@group(0) @binding({binding}) var<storage, {mode}> {name}: array<{of}>;"
        ))
    }

    /// Binds an array, and declares `NAME_load` or `NAME_store`.
    pub(crate) fn array(&mut self, name: &str, access: Access, storage: &Storage) -> &mut Self {
        let element = format!("array<i64, {}>", storage.words);
        let mut body = String::new();
        for (number, segment) in storage.segments.iter().enumerate() {
            self.buffer(&format!("{name}_{number}"), &element, access, segment);
            let place = format!("{name}_{number}[index - {}u]", number * storage.span);
            let action = match access {
                Access::Read => format!("return {place};"),
                Access::Write => format!("{place} = value; return;"),
            };
            body += &match number + 1 {
                next if next == storage.segments.len() => format!("    {action}\n"),
                next => format!("    if index < {}u {{ {action} }}\n", next * storage.span),
            };
        }
        self.add(&match access {
            Access::Read => format!("fn {name}_load(index: u32) -> {element} {{\n{body}}}"),
            Access::Write => format!("fn {name}_store(index: u32, value: {element}) {{\n{body}}}"),
        })
    }

    /// Declares `MachineSUFFIX` and `stepSUFFIX`, and gives the former's size in 64-bit words.
    pub(crate) fn operator(&mut self, suffix: &str, stage: &Stage, argument_words: usize) -> usize {
        let tables: Vec<_> =
            (0..stage.tables.len()).map(|it| format!("table{it}{suffix}")).collect();
        for (name, storage) in tables.iter().zip(&stage.tables) {
            self.array(name, Access::Read, storage);
        }
        let first_capture = self.captured.len();
        let linkage = Linkage { suffix, argument_words, first_capture, tables: &tables };
        let (text, words) = stage.operator().to_wgsl(&linkage);
        self.captured.extend(&stage.operator().captured);
        self.uses_floats |= stage.operator().uses_floats();
        self.has_tables |= !tables.is_empty();
        self.operator_bytes += text.len();
        self.add(&text);
        words
    }

    /// Declares an operator of two elements, with `neutral` and `combine`.
    pub(crate) fn combiner(&mut self, stage: &Stage, neutral: &[i64]) -> usize {
        let words: Vec<_> = (self.captured.len()..).take(neutral.len()).map(captured).collect();
        self.captured.extend(neutral);
        self.add(&format!("fn neutral() -> Element {{ return Element({}); }}", words.join(", ")));
        self.add(wgsl!("combine")).operator("", stage, neutral.len())
    }

    /// Declares `NAME_fetch`, which reads memory and gives a `raw`, and `NAME_produce`, which
    /// computes the element from that. A stage that fails ends the element, but not the lane.
    pub(crate) fn feed(&mut self, name: &str, raw: &str, feed: &Feed) -> &mut Self {
        let mut words = feed.base_words();
        let fetch = match &feed.base {
            Some(base) => {
                self.array(&format!("{name}_base"), Access::Read, base);
                format!("{name}_base_load(index)")
            }
            None => "array(widen(index))".to_owned(),
        };
        self.add(&format!("alias {raw} = array<i64, {words}>;"));
        self.add(&format!("fn {name}_fetch(index: u32) -> {raw} {{ return {fetch}; }}"));

        let element = format!("array<i64, {}>", feed.words());
        let (mut body, mut value) = (String::new(), "raw".to_owned());
        for (number, stage) in feed.stages.iter().enumerate() {
            let (suffix, machine) = (format!("_{name}{number}"), format!("machine{number}"));
            self.operator(&suffix, stage, words);
            body += &format!("    var {machine} = Machine{suffix}();\n");
            body += &format!("    {machine}.left = {value};\n    step{suffix}(&{machine});\n");
            let stop = format!("fail(index, {machine}.trap); return {element}();");
            body += &format!("    if {machine}.trap != 0u {{ {stop} }}\n");
            (words, value) = (stage.operator().result.words(), format!("{machine}.result"));
        }
        let head = format!("fn {name}_produce(raw: {raw}, index: u32) -> {element}");
        self.add(&format!("{head} {{\n{body}    return {value};\n}}"))
    }

    /// The whole text.
    pub(crate) fn text(&self) -> String {
        let floats =
            if self.uses_floats { concat!("enable wgpu_f64;\n", wgsl!("float")) } else { "" };
        let pairs = self.captured.len().div_ceil(2).max(1);
        let text = format!("{floats}{}const CAPTURED_PAIRS = {pairs}u;\n", self.text);
        if self.operator_bytes > MOST_UNROLLED_BYTES { text } else { unroll(&text, self.tile) }
    }
}

/// The fields of the WGSL structure of the same name, apart from those that the queue fills.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Settings {
    pub(crate) length: usize,
    pub(crate) count: usize,
    pub(crate) lanes: usize,
    pub(crate) fuel: usize,
    pub(crate) mode: usize,
    pub(crate) spacing: usize,
    pub(crate) stride: usize,
    pub(crate) run: usize,
    pub(crate) copies: usize,
}

impl Settings {
    pub(crate) fn words(self, launch: u32, resuming: bool, captured: &[i64]) -> Vec<u32> {
        let Self { length, count, lanes, fuel, mode, spacing, stride, run, copies } = self;
        let mut words = vec![launch, resuming.into(), 0];
        words.extend(
            [length, count, lanes, fuel, mode, spacing, stride, run, copies].map(|it| it as u32),
        );
        words.extend_from_slice(bytemuck::cast_slice(captured));
        words.extend([0; 4]);
        words
    }
}
