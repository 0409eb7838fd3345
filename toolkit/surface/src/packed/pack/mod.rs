//! The packer: from a Surface tree to packed tables.

mod class;
mod item;
mod modular;
mod term;
mod types;
mod variant;

use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Choice, Import, ImportId, NONE, Node, Packed, Symbol, SymbolId, VariableId};
use crate::{
    Evaluation, Finding, Label, Literal, Module, Name, Namespace, Path, Pattern, Problem, Span,
};

/// Packs a module. What cannot be packed is reported, and replaced by an error form.
pub fn pack(module: &Module) -> (Packed, Vec<Finding>) {
    let mut packer = Packer::default();
    packer.out.name = module.name.to_string();
    packer.out.profile = module.profile;
    for (index, import) in module.imports.iter().enumerate() {
        packer.imports.insert(&import.module, ImportId::new(index));
        let (span, module, open) = (import.span, import.module.to_string(), import.open);
        packer.out.imports.push(Import { span, module, open });
    }
    for item in &module.items {
        packer.item(item);
    }
    let Packer { out, symbols, constants, choices, labels, findings, .. } = packer;
    let (symbols, constants, choices) = (symbols.rows(), constants.rows(), choices.rows());
    (Packed { symbols, constants, choices, labels: labels.rows(), ..out }, findings)
}

#[derive(Default)]
struct Packer<'a> {
    out: Packed,
    imports: FxHashMap<&'a str, ImportId>,
    symbols: Interner<Symbol>,
    constants: Interner<Literal>,
    choices: Interner<Choice>,
    labels: Interner<Label>,
    /// The choices for tag patterns that are still to be packed, where they close their variant.
    closed: FxHashMap<*const Pattern, u32>,
    /// The type variables in scope, innermost last.
    bound: Vec<(Name, VariableId)>,
    /// The variables that the current definition's annotations use without binding.
    unknowns: FxHashMap<Name, VariableId>,
    findings: Vec<Finding>,
}

struct Interner<T>(IndexSet<T, FxBuildHasher>);

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self(IndexSet::default())
    }
}

impl<T: Hash + Eq> Interner<T> {
    fn intern(&mut self, row: T) -> u32 {
        self.0.insert_full(row).0 as u32
    }

    fn rows(self) -> Vec<T> {
        self.0.into_iter().collect()
    }
}

/// The child word that the next node will fill. Filling holes first to last gives preorder.
#[derive(Clone, Copy)]
struct Hole {
    parent: u32,
    slot: usize,
}

impl Hole {
    const ROOT: Self = Self { parent: NONE, slot: 0 };
}

impl Packer<'_> {
    /// Fills a hole with a new node, and gives the node's own holes.
    fn node(&mut self, hole: Hole, tag: impl Into<u32>, span: Span, payload: u32) -> [Hole; 3] {
        let index = self.out.nodes.len() as u32;
        if hole.parent != NONE {
            self.out.nodes[hole.parent as usize].children[hole.slot] = index;
        }
        let span = Span::new(span.start, span.end.max(span.start));
        self.out.nodes.push(Node {
            tag: tag.into(),
            span,
            payload,
            children: [NONE; 3],
            parent: hole.parent,
        });
        [0, 1, 2].map(|slot| Hole { parent: index, slot })
    }

    fn evaluation(&self, choice: Option<Evaluation>) -> Evaluation {
        choice.unwrap_or(self.out.profile.evaluation)
    }

    fn symbol(&mut self, name: &Name) -> SymbolId {
        SymbolId(self.symbols.intern(Symbol { import: None, name: name.clone() }))
    }

    fn label(&mut self, label: &Label) -> u32 {
        if *label == Label::None { NONE } else { self.labels.intern(label.clone()) }
    }

    /// The symbol for a path, unless its module is not imported.
    fn path(&mut self, path: &Path) -> Option<SymbolId> {
        let Some(module) = &path.module else { return Some(self.symbol(&path.name)) };
        if **module == self.out.name && !self.imports.contains_key(&**module) {
            return Some(self.symbol(&path.name));
        }
        let Some(&import) = self.imports.get(&**module) else {
            let name = Name::from(&**module);
            self.report(
                path.span,
                Problem::Unbound { namespace: Namespace::Module, name, suggestion: None },
            );
            return None;
        };
        Some(SymbolId(
            self.symbols.intern(Symbol { import: Some(import), name: path.name.clone() }),
        ))
    }

    fn report(&mut self, span: Span, problem: Problem) {
        self.findings.push(Finding { span, problem });
    }

    /// Reports a part of Surface that the checker does not handle, named in the plural.
    fn unsupported(&mut self, span: Span, feature: &str) {
        self.report(span, Problem::Unsupported(format!("{feature} are not supported")));
    }
}
