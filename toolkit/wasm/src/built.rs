//! A module for some other host, with what that host and its debugger need to know of it.

use frontdoor_core::ir::{Program, Site};
use wasm_encoder::{CustomSection, Encode, Section};
use wasmparser::{Parser, Payload};

use crate::image::Placement;
use crate::layout::CONSTANTS;
use crate::{Options, link};

/// What a module is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// Any WASI host.
    Command,
    /// The same, but a host that can start new stacks is asked for one whenever a stack is spent.
    Browser,
    /// A host that calls into the run-time system, as an [`Embedding`](crate::Embedding) does.
    Library,
}

/// A module, and where its code comes from.
pub struct Built {
    /// The module.
    pub bytes: Vec<u8>,
    /// The constants of its run-time system, by name.
    pub constants: Vec<(&'static str, i64)>,
    /// The offsets from which on its code comes from another place, in order.
    sites: Vec<(usize, Option<Site>)>,
}

/// A line of a module's text.
pub struct Line {
    /// What it says.
    pub text: String,
    /// Where in the user's code its instruction comes from.
    pub site: Option<Site>,
}

/// Compiles a program for a target.
pub fn build(program: &Program, options: &Options, target: Target) -> Built {
    let linked = match target {
        Target::Command => link::link(program, options, Placement::Alone),
        Target::Browser => link::link_deepening(program, options),
        Target::Library => link::link(program, options, Placement::First),
    };
    let bodies = Parser::new(0).parse_all(&linked.bytes).filter_map(|payload| match payload {
        Ok(Payload::CodeSectionEntry(body)) => Some(body.range()),
        _ => None,
    });
    let mut sites = Vec::new();
    for (body, own) in bodies.zip(&linked.sites) {
        sites.extend(own.iter().map(|&(offset, site)| (body.start + offset as usize, site)));
        sites.push((body.end, None));
    }
    sites.dedup_by_key(|&mut (_, site)| site);
    let own = [("MAIN_CODE", linked.main.into()), ("STACK", linked.roots.end.into())];
    Built { bytes: linked.bytes, constants: [CONSTANTS, &own].concat(), sites }
}

impl Built {
    /// The module as text.
    pub fn lines(&self) -> Vec<Line> {
        let mut text = String::new();
        let lines = wasmprinter::Config::new().offsets_and_lines(&self.bytes, &mut text);
        let line = |(offset, text): (Option<usize>, &str)| {
            let after = self.sites.partition_point(|it| Some(it.0) <= offset);
            let site = after.checked_sub(1).and_then(|index| self.sites[index].1);
            Line { text: text.trim_end().into(), site }
        };
        lines.expect("an emitted module is well formed").map(line).collect()
    }

    /// Tells debuggers where to find the source map. No code moves.
    pub fn refer_to_source_map(&mut self, url: &str) {
        let mut data = Vec::new();
        url.encode(&mut data);
        CustomSection { name: "sourceMappingURL".into(), data: data.into() }
            .append_to(&mut self.bytes);
    }

    /// The `mappings` of its source map, whose `sources` are the program's files. `units` turns a
    /// site's column into one that counts UTF-16 code units from zero.
    pub fn mappings(&self, units: impl Fn(Site) -> usize) -> String {
        let (mut text, mut previous) = (Vec::new(), [0; 4]);
        for &(offset, site) in &self.sites {
            let place = site.map(|site| [site.file(), site.line() as usize - 1, units(site)]);
            text.extend((!text.is_empty()).then_some(b','));
            let fields = [offset].into_iter().chain(place.into_iter().flatten());
            for (field, previous) in fields.zip(&mut previous) {
                let change = field as i64 - std::mem::replace(previous, field as i64);
                vlq::encode(change, &mut text).expect("writing to memory cannot fail");
            }
        }
        String::from_utf8(text).expect("Base64 is ASCII")
    }
}
