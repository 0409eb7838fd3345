//! Checks that every index in a side table leads somewhere.

use super::{
    Choice, Constructor, DeclarationKind, Head, Packed, Role, SchemeId, SymbolId, TypeId, Variables,
};

/// A row of a side table that cannot be right.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("row {row} of its {table} is invalid")]
pub struct TableError {
    table: &'static str,
    row: usize,
}

fn rows<T>(
    table: &'static str,
    rows: &[T],
    valid: impl Fn(usize, &T) -> bool,
) -> Result<(), TableError> {
    match rows.iter().enumerate().position(|(index, row)| !valid(index, row)) {
        Some(row) => Err(TableError { table, row }),
        None => Ok(()),
    }
}

impl Packed {
    /// Validates everything but the nodes, so that the tables can be indexed without care.
    pub fn validate_tables(&self) -> Result<(), TableError> {
        let symbol = |id: &SymbolId| id.index() < self.symbols.len();
        let ty = |id: TypeId| id.index() < self.types.len();
        let scheme = |id: SchemeId| self.schemes.get(id.index());
        let variables = |run: Variables| {
            run.first
                .checked_add(run.count)
                .is_some_and(|end| end as usize <= self.type_variables.len())
        };

        rows("symbols", &self.symbols, |_, row| {
            row.import.is_none_or(|id| id.index() < self.imports.len())
        })?;
        rows("constants", &self.constants, |_, row| row.is_in_range())?;
        rows("choices", &self.choices, |_, row| match row {
            Choice::Tuple(width) => *width as usize <= self.nodes.len(),
            Choice::Constructor(constructors) => {
                !constructors.is_empty() && constructors.iter().all(symbol)
            }
            Choice::Field(field, constructors) => symbol(field) && constructors.iter().all(symbol),
            Choice::Tag(case, among) => among.is_empty() || among.contains(case),
        })?;
        rows("variants", &self.variants, |_, row| {
            row.name.is_none_or(|id| id.index() < self.type_variables.len())
        })?;
        rows("schemes", &self.schemes, |_, row| variables(row.variables) && row.types().all(ty))?;
        rows("types", &self.types, |index, row| {
            let is_earlier = |part: TypeId| part.index() < index;
            row.arguments.iter().copied().all(is_earlier)
                && match row.head {
                    Head::Named(name) => symbol(&name),
                    Head::Variable(id) => id.index() < self.type_variables.len(),
                    Head::Forall(id) => {
                        row.arguments.is_empty()
                            && scheme(id).is_some_and(|it| it.types().all(is_earlier))
                    }
                    Head::Function(id) => {
                        id.index() < self.labels.len() && row.arguments.len() == 2
                    }
                    Head::Variant(id) => self
                        .variants
                        .get(id.index())
                        .is_some_and(|it| it.cases.len() == row.arguments.len()),
                    Head::Builtin(_) | Head::Error => true,
                }
        })?;
        rows("substitutions", &self.substitutions, |_, row| {
            row.iter().all(|&id| scheme(id).is_some())
        })?;
        rows("instances", &self.instances, |_, &row| scheme(row).is_some())?;
        rows("defaults", &self.defaults, |_, &row| ty(row))?;
        rows("declarations", &self.declarations, |_, row| {
            let is_constructor = |it: &Constructor| {
                variables(it.existentials)
                    && it.result.is_none_or(ty)
                    && it
                        .context
                        .iter()
                        .copied()
                        .chain(it.fields.iter().map(|field| field.ty))
                        .all(ty)
            };
            let is_method = |&method: &u32| {
                let definition = self
                    .definitions
                    .get(method as usize)
                    .filter(|it| matches!(it.role, Role::Method(_)));
                let signature = definition.and_then(|it| scheme(it.signature?));
                signature.is_some_and(|it| {
                    it.variables.count >= row.parameters.count && !it.context.is_empty()
                })
            };
            variables(row.parameters)
                && row.constructors().iter().all(is_constructor)
                && match &row.kind {
                    DeclarationKind::Data { constructors, transparent } => {
                        !transparent || matches!(&constructors[..], [only] if only.is_wrapper())
                    }
                    DeclarationKind::Alias(body) => ty(*body),
                    DeclarationKind::Exception(_) => row.parameters.count == 0,
                    DeclarationKind::Class(class) => {
                        class.determined.len() == row.parameters.count as usize
                            && class.superclasses.iter().copied().all(ty)
                            && class.methods.iter().all(is_method)
                    }
                }
        })?;
        rows("definitions", &self.definitions, |index, row| {
            let tree = self.tree(index);
            (index > 0 || (row.root == 0 && !row.tied))
                && !tree.is_empty()
                && tree.end <= self.nodes.len()
                && row.signature.is_none_or(|id| scheme(id).is_some())
                && match row.role {
                    Role::Named(name) => symbol(&name),
                    Role::Run => true,
                    Role::Hook(_) => row.signature.is_some(),
                    Role::Method(name) => symbol(&name) && row.signature.is_some(),
                    Role::Implementation(name, instance) => {
                        symbol(&name) && (instance as usize) < self.instances.len()
                    }
                }
        })?;
        if self.definitions.is_empty() && !self.nodes.is_empty() {
            return Err(TableError { table: "nodes", row: 0 });
        }
        Ok(())
    }
}
