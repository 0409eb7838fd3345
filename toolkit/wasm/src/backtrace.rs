//! The table of a module's points, and reading the trail that a failed program has left.

use frontdoor_core::Backtrace;
use frontdoor_core::ir::{Inlined, Site};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use wasm_encoder::CustomSection;
use wasmparser::{Parser, Payload};
use wasmtime::{AsContextMut, Instance};

use crate::layout::{LAST_TRAIL, TRAIL_BYTES};

/// Holds each point's sites as words, with a zero after the last.
const SECTION: &str = "frontdoor.points";
/// The globals that say where the program failed.
pub(crate) const REGISTERS: [&str; 4] = ["failed", "last_trail", "last_origin", "last_site"];

/// Numbers sites from 1, each with the calls that were inlined around it.
#[derive(Default)]
pub(crate) struct Points(IndexSet<Site, FxBuildHasher>);

impl Points {
    pub(crate) fn of(&mut self, site: Site) -> i32 {
        self.0.insert_full(site).0 as i32 + 1
    }

    pub(crate) fn section(&self, inlined: &Inlined) -> CustomSection<'static> {
        let words = |&site| inlined.expand(site).into_iter().map(Site::bits).chain([0]);
        let data = self.0.iter().flat_map(words).flat_map(i64::to_le_bytes).collect();
        CustomSection { name: SECTION.into(), data }
    }
}

/// What a failed program has noted.
pub(crate) struct Trail {
    /// Each point, and how often it came in a row.
    entries: Vec<(u32, u32)>,
    origin: u32,
    site: Option<Site>,
}

impl Trail {
    /// There is none unless the program keeps backtraces and has failed.
    pub(crate) fn read(instance: Instance, mut store: impl AsContextMut) -> Option<Self> {
        let [failed, last, origin, site] =
            REGISTERS.map(|name| Some(instance.get_global(&mut store, name)?.get(&mut store)));
        (failed?.i32()? == 1).then_some(())?;
        let count = usize::try_from(last?.i32()?).ok()? / 8;
        let mut bytes = [0; TRAIL_BYTES as usize];
        let memory = instance.get_memory(&mut store, "memory")?;
        memory.read(&store, LAST_TRAIL as usize, &mut bytes).ok()?;
        let words = bytes.as_chunks().0[1..=count].iter().map(|&word| u64::from_le_bytes(word));
        Some(Self {
            entries: words.map(|word| (word as u32, (word >> 32) as u32)).collect(),
            origin: origin?.i32()?.cast_unsigned(),
            site: Site::from_bits(site?.i64()?),
        })
    }

    /// Looks its points up in the module that left it.
    pub(crate) fn resolve(self, module: &[u8]) -> Backtrace {
        let table = Parser::new(0).parse_all(module).find_map(|payload| match payload {
            Ok(Payload::CustomSection(section)) if section.name() == SECTION => {
                Some(section.data())
            }
            _ => None,
        });
        let words = table.unwrap_or_default().as_chunks().0.iter();
        let words = Vec::from_iter(words.map(|&word| Site::from_bits(i64::from_le_bytes(word))));
        let points = Vec::from_iter(words.split(Option::is_none));
        let sites = |point: u32| {
            let sites = Vec::from_iter(
                points.get(point.checked_sub(1)? as usize)?.iter().flatten().copied(),
            );
            (!sites.is_empty()).then_some(sites)
        };
        let frames = self.entries.iter().take(Backtrace::MAX_FRAMES);
        let frames = frames.filter_map(|&(point, count)| Some((sites(point)?, count))).collect();
        // The origin is an earlier failure's, unless it is where the register says.
        let origin = sites(self.origin).filter(|sites| sites.first() == self.site.as_ref());
        Backtrace { frames, is_cut: self.entries.len() > Backtrace::MAX_FRAMES }
            .starting_at(origin.unwrap_or_else(|| Vec::from_iter(self.site)))
    }
}
