//! Packed programs, ready for the checker.

use std::mem;

use frontdoor_check::{self as check, Unit};
use frontdoor_core::typed::{self, ModuleId};
use frontdoor_sdk::{Code, Diagnostic, explain};
use frontdoor_surface::packed::{self, Packed};
use frontdoor_surface::{self as surface, Span};
use rustc_hash::FxHashMap;

use crate::cache::{self, Cached};
use crate::languages::is_notation;
use crate::load::{Form, LoadId, Loaded, Module, Origin};
use crate::threads::parallel_map;
use crate::{Backend, Checked, Error, SourceMap, Timings, saved, triage};

/// Independent programs that are checked together. It can be checked more than once.
pub struct Batch {
    pub(crate) sources: SourceMap,
    /// Each after those that it imports.
    pub(crate) units: Vec<Unit>,
    /// Parallel to `units`.
    pub(crate) origins: Vec<Origin>,
    /// Likewise.
    pub(crate) cached: Vec<Cached>,
    entries: Vec<ModuleId>,
}

impl Loaded {
    /// Packs the modules that the programs import. Those that were only asked for are left behind.
    pub fn pack(self, timings: &mut Timings) -> Result<Batch, Error> {
        let Self { sources, mut modules, entries } = self;
        let (mut order, mut batch) = (Order::default(), Batch::new(sources));
        batch.entries = entries.iter().map(|&entry| order.add(entry, &mut modules)).collect();
        batch.extend(&mut order, timings)?;
        Ok(batch)
    }
}

/// Numbers modules in the order of their initialisation.
#[derive(Default)]
pub(crate) struct Order {
    ids: FxHashMap<LoadId, ModuleId>,
    /// Those that have yet to be packed.
    modules: Vec<(Form, Vec<ModuleId>, Origin)>,
    cached: Vec<Cached>,
}

impl Order {
    pub(crate) fn add(&mut self, id: LoadId, loaded: &mut [Module]) -> ModuleId {
        if let Some(&added) = self.ids.get(&id) {
            return added;
        }
        let imports = mem::take(&mut loaded[id.index()].imports);
        let imports = imports.into_iter().map(|import| self.add(import, loaded)).collect();
        let module = &mut loaded[id.index()];
        self.modules.push((mem::take(&mut module.form), imports, module.origin.clone()));
        self.cached.push(mem::take(&mut module.cached));
        let added = ModuleId::new(self.ids.len());
        self.ids.insert(id, added);
        added
    }

    /// Takes back the number of the latest module.
    pub(crate) fn forget(&mut self, id: LoadId) {
        self.ids.remove(&id);
    }
}

fn pack(form: Form, origin: &mut Origin, sources: &SourceMap) -> Packed {
    let module = match form {
        Form::Surface(module) => module,
        Form::Packed(packed) => return *packed,
        Form::Source | Form::Parsed(_) => unreachable!("every loaded module has been lowered"),
    };
    let (mut packed, mut findings) = packed::pack(&module);
    if packed.nodes.len() + packed.definitions.len() > check::MAX_NODES {
        let message = format!("this module has more than {} nodes", check::MAX_NODES);
        let start = sources[origin.file].base;
        origin.diagnostics.push(Diagnostic::error(Code::LIMIT, Span::new(start, start), message));
        (packed, findings) = packed::pack(&surface::Module { items: Vec::new(), ..module });
    }
    let wording = origin.language.wording();
    origin.diagnostics.extend(findings.iter().map(|finding| explain(finding, wording)));
    // The notation lets a file state its own spans, which must not reach into its neighbours.
    if is_notation(&origin.language) {
        let base = sources[origin.file].base;
        origin.file = origin.original.unwrap_or(origin.file);
        let file = &sources[origin.file];
        let moved = |offset: u32| offset.saturating_sub(base).saturating_add(file.base);
        let placed = |span: Span| file.confine(Span::new(moved(span.start), moved(span.end)));
        saved::map_spans(&mut packed, placed);
        for Diagnostic { span, labels, code, .. } in &mut origin.diagnostics {
            *span = placed(*span);
            if *code != Code::IMPORT_CYCLE {
                labels.iter_mut().for_each(|(span, _)| *span = placed(*span));
            }
        }
    }
    packed
}

impl Batch {
    pub(crate) fn new(sources: SourceMap) -> Self {
        let (units, origins, cached, entries) = Default::default();
        Self { sources, units, origins, cached, entries }
    }

    /// Packs the modules that have been numbered since the last time.
    pub(crate) fn extend(&mut self, order: &mut Order, timings: &mut Timings) -> Result<(), Error> {
        let pack = |(form, imports, mut origin)| {
            let packed = pack(form, &mut origin, &self.sources);
            (Unit { packed, imports }, origin)
        };
        let modules = mem::take(&mut order.modules);
        for (unit, origin) in timings.time("pack", || parallel_map(modules, pack))? {
            self.units.push(unit);
            self.origins.push(origin);
        }
        self.cached.append(&mut order.cached);
        Ok(())
    }

    /// Removes the last module.
    pub(crate) fn pop(&mut self) {
        self.units.pop();
        self.origins.pop();
        self.cached.pop();
    }

    /// The files that its spans point into.
    pub fn sources(&self) -> &SourceMap {
        &self.sources
    }

    /// The module of each input, in order.
    pub fn entries(&self) -> &[ModuleId] {
        &self.entries
    }

    /// Whether a user gave it Surface or packed words directly, which may hold a wrong `cast`.
    pub fn has_raw_modules(&self) -> bool {
        self.origins.iter().any(|origin| origin.is_raw(&self.sources))
    }

    /// A module's packed form.
    pub fn packed(&self, module: ModuleId) -> &Packed {
        &self.units[module.index()].packed
    }

    /// A `.packed` file of the whole batch, which loads as the program of its last module. The
    /// frontends' own errors are not saved, so save only a batch that checks.
    pub fn save(&self) -> Vec<u8> {
        saved::save(&self.units, &self.origins, &self.sources)
    }

    /// What is wrong before any checking: the frontends' and the packer's diagnostics.
    pub fn early_diagnostics(&self) -> Vec<Diagnostic> {
        triage::in_order(&triage::by_module(self, None))
    }

    /// Checks every module that the cache did not have, and adds to the cache.
    pub fn check(&self, backend: Backend, timings: &mut Timings) -> Result<Checked<'_>, Error> {
        let known = timings.time("cache", || cache::known_core(self))?;
        self.resume(known, backend, timings)
    }

    /// Checks the modules whose Core is not known.
    pub(crate) fn resume(
        &self,
        known: Vec<Option<typed::Module>>,
        backend: Backend,
        timings: &mut Timings,
    ) -> Result<Checked<'_>, Error> {
        match backend.check(self, known, timings)? {
            Ok(checked) => {
                let checked = Checked::new(self, checked);
                timings.time("cache", || cache::store(&checked))?;
                Ok(checked)
            }
            Err(check::Error::Device(error)) => Err(Error::Gpu(error)),
            Err(check::Error::Malformed { module, reason }) => {
                let origin = &self.origins[module.index()];
                let path = &self.sources[origin.file].path;
                Err(match &origin.saved_in {
                    Some(saved) => Error::Corrupt(saved.to_string(), reason),
                    None => Error::Internal(format!("{path} was packed wrongly: {reason}")),
                })
            }
        }
    }
}
