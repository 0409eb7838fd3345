//! Finds the uses of `runtime.io`, which a session provides for and compiled code may not have.

use frontdoor_core::Locate;
use frontdoor_core::typed::{Definition, DefinitionId, ExprId, ExprKind, Global, Module, ModuleId};
use frontdoor_core::typed::{Program, Role};
use frontdoor_sdk::{Code, Diagnostic};
use frontdoor_surface::Primitive;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::SourceMap;

const MODULE: &str = "runtime.io";

/// What a file is read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Load {
    /// Its bytes.
    Bytes,
    /// An image.
    Image,
    /// A sound.
    Audio,
    /// Numbers, in the shape of some type.
    Value,
}

/// The library definitions that read files.
#[derive(Default)]
pub(crate) struct Readers {
    /// Those of `runtime.io`, and those that only pass their argument on to one.
    names: FxHashMap<Global<DefinitionId>, Load>,
    /// Those, and all that lead to one.
    all: FxHashSet<Global<DefinitionId>>,
    modules: FxHashSet<ModuleId>,
}

impl Readers {
    pub(crate) fn of(program: &Program, sources: &SourceMap) -> Self {
        let mut readers = Self::default();
        for (id, module) in (0..).map(ModuleId).zip(&program.modules) {
            if &*module.name != MODULE && !readers.concern(module) {
                continue;
            }
            let written_in_library = definitions(id, module)
                .filter(|(_, definition)| sources.locate(definition.span).library);
            let candidates = Vec::from_iter(written_in_library);
            while candidates.iter().any(|&(id, definition)| readers.add(module, id, definition)) {
                readers.modules.insert(id);
            }
        }
        readers
    }

    fn concern(&self, module: &Module) -> bool {
        module.imports.iter().any(|import| self.modules.contains(import))
    }

    /// Tells whether a definition has turned out to be a reader.
    fn add(&mut self, module: &Module, id: Global<DefinitionId>, definition: &Definition) -> bool {
        if self.all.contains(&id) {
            return false;
        }
        let load = match &definition.role {
            Role::Named(name) if &*module.name == MODULE => match &*name.text {
                "load-bytes" => Some(Load::Bytes),
                "load-image" => Some(Load::Image),
                "load-audio" => Some(Load::Audio),
                "load-value" => Some(Load::Value),
                _ => None,
            },
            _ => forwarded(module, definition.value).and_then(|it| self.names.get(&it).copied()),
        };
        self.names.extend(load.map(|load| (id, load)));
        let leads = || module.mentions(definition.value).iter().any(|it| self.all.contains(&it.1));
        (load.is_some() || leads()) && self.all.insert(id)
    }

    /// The mentions in a module that a session must provide for.
    pub(crate) fn loads(&self, program: &Program, id: ModuleId) -> Vec<(ExprId, Load)> {
        let module = &program[id];
        let users = definitions(id, module)
            .filter(|(id, _)| self.concern(module) && !self.names.contains_key(id));
        let mentions = users.flat_map(|(_, definition)| module.mentions(definition.value));
        mentions.filter_map(|(expr, target)| Some((expr, *self.names.get(&target)?))).collect()
    }

    /// An error for each use in a module that is to be compiled.
    pub(crate) fn refusals(&self, program: &Program, id: ModuleId) -> Vec<Diagnostic> {
        let module = &program[id];
        let users = definitions(id, module)
            .filter(|(id, _)| self.concern(module) && !self.all.contains(id));
        let mentions = users.flat_map(|(_, definition)| module.mentions(definition.value));
        let refuse = |(expr, _): (ExprId, _)| {
            let message = "only directives and the REPL can read files";
            Diagnostic::error(Code::FILE_INPUT, module[expr].span, message)
                .caption("this is compiled code")
                .note("take the data as a parameter, and load it in the directive")
        };
        mentions.filter(|(_, target)| self.all.contains(target)).map(refuse).collect()
    }
}

fn definitions(
    module: ModuleId,
    core: &Module,
) -> impl Iterator<Item = (Global<DefinitionId>, &Definition)> {
    (0..).map(move |id| Global { module, id: DefinitionId(id) }).zip(&core.definitions)
}

/// The definition that an expression is, apart from casts and from passing its argument along.
fn forwarded(module: &Module, expr: ExprId) -> Option<Global<DefinitionId>> {
    match &module[expr].kind {
        ExprKind::Global(id, _) => Some(*id),
        ExprKind::Lambda(_, _, body) => forwarded(module, *body),
        ExprKind::Apply(head, operands) => match (&module[*head].kind, &operands[..]) {
            (ExprKind::Primitive(Primitive::Cast), [operand]) => forwarded(module, operand.value),
            (_, [operand]) if matches!(module[operand.value].kind, ExprKind::Local(..)) => {
                forwarded(module, *head)
            }
            _ => None,
        },
        _ => None,
    }
}
