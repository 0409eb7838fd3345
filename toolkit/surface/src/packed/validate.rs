//! Checks that every index in a side table leads somewhere.

use super::{Choice, DeclarationKind, Head, Packed, Role, SymbolId, TypeId, Variables};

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
        })?;
        rows("types", &self.types, |index, row| {
            row.arguments.iter().all(|argument| argument.index() < index)
                && match row.head {
                    Head::Named(name) => symbol(&name),
                    Head::Variable(id) => {
                        id.index() < self.type_variables.len() && row.arguments.is_empty()
                    }
                    Head::Builtin(_) | Head::Error => true,
                }
        })?;
        rows("schemes", &self.schemes, |_, row| variables(row.variables) && ty(row.ty))?;
        rows("declarations", &self.declarations, |_, row| {
            let mut fields = row.constructors().iter().flat_map(|constructor| &constructor.fields);
            variables(row.parameters)
                && fields.all(|field| ty(field.ty))
                && match row.kind {
                    DeclarationKind::Data(_) => true,
                    DeclarationKind::Alias(body) => ty(body),
                    DeclarationKind::Exception(_) => row.parameters.count == 0,
                }
        })?;
        rows("definitions", &self.definitions, |index, row| {
            let tree = self.tree(index);
            (index > 0 || (row.root == 0 && !row.tied))
                && !tree.is_empty()
                && tree.end <= self.nodes.len()
                && row.signature.is_none_or(|id| id.index() < self.schemes.len())
                && match row.role {
                    Role::Named(name) => symbol(&name),
                    Role::Run => true,
                    Role::Hook(_) => row.signature.is_some(),
                }
        })?;
        if self.definitions.is_empty() && !self.nodes.is_empty() {
            return Err(TableError { table: "nodes", row: 0 });
        }
        Ok(())
    }
}
