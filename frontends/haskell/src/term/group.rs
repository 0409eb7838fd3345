//! `let` and `where`. Their bindings all see each other, but are generalised in dependency order.

use frontdoor_sdk::surface::{Definition, Name, Statement};
use frontdoor_sdk::{Code, binding_groups};
use rustc_hash::FxHashMap;

use super::binding::{Binding, Bound, PatternBinding, Signatures};
use super::{binder, eagerly};
use crate::lower::Lowerer;
use crate::syntax::{Field, Kind, Node, Written, local_declarations};

/// Which bindings use which, in the blocks whose bindings are being lowered.
#[derive(Default)]
pub(crate) struct Dependencies {
    /// For each variable of those blocks, its block and its binding in that.
    owners: FxHashMap<Name, (usize, usize)>,
    /// For each block, the uses made by each binding so far. The last is the one being lowered.
    blocks: Vec<Vec<Vec<usize>>>,
}

impl Dependencies {
    pub(super) fn note_use(&mut self, name: &Name) {
        if let Some(&(block, binding)) = self.owners.get(name)
            && let Some(uses) = self.blocks[block].last_mut()
        {
            uses.push(binding);
        }
    }
}

impl Lowerer<'_> {
    /// Lowers a node's `let` or `where` bindings, if it has any, and leaves them in scope.
    pub(super) fn local_bindings(&mut self, owner: Node) -> Vec<Statement> {
        let Some(block) = owner.field(Field::Binds) else { return Vec::new() };
        let declarations: Vec<_> = local_declarations(block).collect();
        let bindings = self.bindings(&declarations);
        let signatures = self.signatures(&declarations, &bindings);
        let names = self.declare_locals(&declarations, &bindings);

        let depth = self.dependencies.blocks.len();
        self.dependencies.blocks.push(Vec::new());
        self.dependencies
            .owners
            .extend(names.iter().map(|(name, index)| (name.clone(), (depth, *index))));
        let mut lowered = Vec::with_capacity(bindings.len());
        for binding in &bindings {
            self.dependencies.blocks[depth].push(Vec::new());
            lowered.push(Some(self.binding(binding, &signatures, true)));
        }
        names.iter().for_each(|(name, _)| _ = self.dependencies.owners.remove(name));
        let uses = self.dependencies.blocks.pop().unwrap_or_default();

        let mut statements = Vec::new();
        for group in binding_groups(&uses) {
            let is_recursive = group.len() > 1 || uses[group[0]].contains(&group[0]);
            let members = group.into_iter().filter_map(|index| lowered[index].take());
            self.group(members, is_recursive, &signatures, &mut statements);
        }
        statements
    }

    /// Brings a block's variables into scope, and gives each with the index of its binding.
    fn declare_locals(
        &mut self,
        declarations: &[Node],
        bindings: &[Binding],
    ) -> Vec<(Name, usize)> {
        let mut fixities = FxHashMap::default();
        for &node in declarations.iter().filter(|node| node.kind() == Kind::Fixity) {
            let (fixity, operators) = self.fixity_declaration(node);
            for operator in operators {
                let text = Written::of(operator).text;
                if !bindings.iter().flat_map(|it| &it.names).any(|it| &*it.name.text == text) {
                    let message = format!("the fixity of `{text}` lacks an accompanying binding");
                    self.error(Code::UNBOUND, operator.span(), message);
                } else if fixities.insert(text, fixity).is_some() {
                    let message = format!("multiple fixity declarations for `{text}`");
                    self.error(Code::DUPLICATE, operator.span(), message);
                }
            }
        }
        self.check_distinct(bindings.iter().flat_map(|binding| &binding.names));
        let mut names = Vec::new();
        for (index, binding) in bindings.iter().enumerate() {
            for written in &binding.names {
                let name = self.bind(written.span, &written.name.text).name;
                if let Some(&fixity) = fixities.get(&*name.text) {
                    self.bind_as(name.clone(), fixity);
                }
                names.push((name, index));
            }
        }
        names
    }

    /// A binding that is not recursive, and takes no instances, is a plain `let`.
    fn group(
        &mut self,
        members: impl Iterator<Item = Bound>,
        is_recursive: bool,
        signatures: &Signatures,
        statements: &mut Vec<Statement>,
    ) {
        let (mut definitions, mut forced) = (Vec::new(), Vec::new());
        for member in members {
            match member {
                Bound::Named(Definition {
                    name, value, signature: None, restricted: true, ..
                }) if !is_recursive => {
                    statements.push(Statement::let_(binder(&name), value));
                }
                Bound::Named(definition) => definitions.push(definition),
                Bound::Pattern(binding) => {
                    let names: Vec<_> =
                        binding.matcher.variables.iter().map(|it| it.1.clone()).collect();
                    let has_signature =
                        names.iter().any(|it| signatures.contains_key(&it.name.text));
                    if is_recursive || has_signature || !binding.matcher.is_plain() {
                        forced.extend(self.projections(
                            binding,
                            &names,
                            signatures,
                            &mut definitions,
                        ));
                    } else {
                        let PatternBinding { pattern, value, is_strict, .. } = binding;
                        statements.push(if is_strict { eagerly } else { Statement::let_ }(
                            pattern, value,
                        ));
                    }
                }
            }
        }
        if is_recursive {
            statements.push(Statement::Rec(definitions));
        } else {
            statements.extend(definitions.into_iter().map(|it| Statement::Rec(vec![it])));
        }
        statements.extend(forced);
    }
}
