//! The graph of modules: its order, its cycles, and the module that each import means.

use std::collections::VecDeque;
use std::mem;
use std::ops::Range;
use std::sync::Arc;

use frontdoor_sdk::{Code, Diagnostic};
use frontdoor_surface::{Import, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Form, LoadId, Loader};
use crate::{Error, is_error};

/// A depth-first walk over the requests of the modules from `first` on.
struct Layering {
    first: usize,
    /// The requests that led to the module being visited, each with its asker.
    path: Vec<(LoadId, Span)>,
    /// `None` while a module is on the path.
    layer_of: FxHashMap<LoadId, Option<usize>>,
    layers: Vec<Vec<LoadId>>,
}

impl Loader<'_> {
    /// Sorts new modules into layers that ask only for earlier ones. A request that would close a
    /// cycle is reported and dropped.
    pub(super) fn layers(&mut self, new: Range<usize>) -> Vec<Vec<LoadId>> {
        let (path, layer_of, layers) = Default::default();
        let mut walk = Layering { first: new.start, path, layer_of, layers };
        for id in new.map(LoadId::new) {
            self.visit(id, &mut walk);
        }
        walk.layers
    }

    /// How many layers must be lowered before the module's importers, or `None` for a cycle.
    fn visit(&mut self, id: LoadId, walk: &mut Layering) -> Option<usize> {
        if id.index() < walk.first {
            return Some(0);
        }
        if let Some(layer) = walk.layer_of.get(&id) {
            return layer.map(|layer| layer + 1);
        }
        walk.layer_of.insert(id, None);
        let mut layer = 0;
        for (span, found) in mem::take(&mut self.modules[id.index()].requests) {
            walk.path.push((id, span));
            if let Some(needed) = self.visit(found, walk) {
                layer = layer.max(needed);
                self.modules[id.index()].requests.push((span, found));
            } else {
                let start = walk.path.iter().position(|&(asker, _)| asker == found).unwrap_or(0);
                let cycle = self.describe_cycle(&walk.path[start..], span);
                self.modules[id.index()].origin.diagnostics.push(cycle);
            }
            walk.path.pop();
        }
        walk.layer_of.insert(id, Some(layer));
        walk.layers.resize(walk.layers.len().max(layer + 1), Vec::new());
        walk.layers[layer].push(id);
        Some(layer + 1)
    }

    fn describe_cycle(&self, cycle: &[(LoadId, Span)], closing: Span) -> Diagnostic {
        let name = |step: usize| &*self.modules[cycle[step % cycle.len()].0.index()].name;
        let uses = |step| format!("`{}` uses `{}`", name(step), name(step + 1));
        let last = cycle.len() - 1;
        let names: Vec<_> = (0..=cycle.len()).map(name).collect();
        let message = format!("modules import each other: {}", names.join(" -> "));
        let error = Diagnostic::error(Code::IMPORT_CYCLE, closing, message).caption(uses(last));
        (0..last)
            .fold(error, |error, step| error.label(cycle[step].1, uses(step)))
            .note("move what they share into a module of its own")
    }

    /// Finds the module behind each import. One with none is reported, and dropped from Surface.
    pub(super) fn link(&mut self, id: LoadId) -> Result<(), Error> {
        if self.modules[id.index()].is_linked() {
            return Ok(());
        }
        let mut form = mem::take(&mut self.modules[id.index()].form);
        match &mut form {
            Form::Surface(module) => {
                self.import_failures(id, &mut module.imports);
                for import in mem::take(&mut module.imports) {
                    if self.import(id, &import.module)? {
                        module.imports.push(import);
                    } else {
                        let message = format!("cannot find the module `{}`", import.module);
                        let error = Diagnostic::error(Code::UNBOUND, import.span, message);
                        self.modules[id.index()].origin.diagnostics.push(error);
                    }
                }
            }
            Form::Packed(packed) => {
                for import in &packed.imports {
                    if !self.import(id, &import.module.as_str().into())? {
                        let path = &self.sources[self.modules[id.index()].origin.file].path;
                        let reason = format!("its import `{}` was not found", import.module);
                        return Err(Error::Corrupt(path.to_string(), reason));
                    }
                }
            }
            Form::Source | Form::Parsed(_) => unreachable!("every new module has been lowered"),
        }
        self.modules[id.index()].form = form;
        Ok(())
    }

    /// A module that was asked for and could not be lowered may have been needed, so it counts as
    /// imported. Otherwise its errors would be left behind with it.
    fn import_failures(&self, id: LoadId, imports: &mut Vec<Import>) {
        for &(span, found) in &self.modules[id.index()].requests {
            let found = &self.modules[found.index()];
            if found.origin.diagnostics.iter().any(is_error)
                && imports.iter().all(|import| import.module != found.name)
            {
                imports.push(Import { span, module: found.name.clone(), open: false });
            }
        }
    }

    fn import(&mut self, id: LoadId, name: &Arc<str>) -> Result<bool, Error> {
        let runtime = self.languages.notation();
        let found = match runtime.library(name) {
            Some(_) => self.library_module(runtime, name)?,
            None => self.nearest(id, name),
        };
        self.modules[id.index()].imports.extend(found);
        Ok(found.is_some())
    }

    /// A module may import what it asked for, and whatever those modules asked for in turn.
    fn nearest(&self, id: LoadId, name: &str) -> Option<LoadId> {
        let (mut queue, mut seen) = (VecDeque::from([id]), FxHashSet::default());
        while let Some(next) = queue.pop_front() {
            for &(_, found) in &self.modules[next.index()].requests {
                if &*self.modules[found.index()].name == name {
                    return Some(found);
                }
                if seen.insert(found) {
                    queue.push_back(found);
                }
            }
        }
        None
    }
}
