//! Packs a module's declarations and definitions.

use super::{Hole, Packer};
use crate::packed::{self, Declaration, DeclarationKind, Role};
use crate::{At, Builtin, Constructor, Expr, Hook, Ident, Item, ItemKind, Scheme, Span};

impl Packer<'_> {
    pub(super) fn item(&mut self, item: &Item) {
        let header = |role| packed::Definition {
            span: item.span,
            exported: item.exported,
            ..packed::Definition::new(role, 0)
        };
        match &item.kind {
            ItemKind::Define(group) => {
                for (index, definition) in group.iter().enumerate() {
                    let header = packed::Definition {
                        span: definition.name.span,
                        evaluation: self.evaluation(definition.evaluation),
                        tied: index > 0,
                        ..header(Role::Named(self.symbol(&definition.name.name)))
                    };
                    self.definition(header, definition.signature.as_ref(), &definition.value);
                }
            }
            ItemKind::Run(value) => self.definition(header(Role::Run), None, value),
            ItemKind::Hook(hook, value) => {
                self.definition(
                    header(Role::Hook(*hook)),
                    Some(&hook_type(*hook, item.span)),
                    value,
                );
            }
            ItemKind::Data(data) => {
                self.declaration(item, &data.name, &data.parameters, |packer| {
                    DeclarationKind::Data(
                        data.constructors.iter().map(|it| packer.constructor(it)).collect(),
                    )
                })
            }
            ItemKind::Alias(alias) => {
                self.declaration(item, &alias.name, &alias.parameters, |packer| {
                    DeclarationKind::Alias(packer.closed_type(&alias.ty))
                })
            }
            ItemKind::Exception(exception) => {
                self.declaration(item, &exception.name, &[], |packer| {
                    DeclarationKind::Exception(packer.constructor(exception))
                })
            }
            ItemKind::Class(_) | ItemKind::Instance(_) | ItemKind::Defaults(_) => {
                self.unsupported(item.span, "type classes")
            }
            ItemKind::Module(_) => self.unsupported(item.span, "nested modules"),
        }
    }

    fn definition(&mut self, header: packed::Definition, signature: Option<&Scheme>, value: &Expr) {
        let signature = signature.map(|scheme| self.signature(scheme));
        let root = self.out.nodes.len() as u32;
        self.out.definitions.push(packed::Definition { signature, root, ..header });
        self.expr(Hole::ROOT, value);
        self.bound.clear();
        self.unknowns.clear();
    }

    fn declaration(
        &mut self,
        item: &Item,
        name: &Ident,
        parameters: &[Ident],
        kind: impl FnOnce(&mut Self) -> DeclarationKind,
    ) {
        let parameters = self.bind_variables(parameters);
        let kind = kind(self);
        self.out.declarations.push(Declaration {
            name: name.clone(),
            exported: item.exported,
            parameters,
            kind,
        });
        self.bound.clear();
    }

    fn constructor(&mut self, constructor: &Constructor) -> packed::Constructor {
        let is_plain = constructor.existentials.is_empty() && constructor.result.is_none();
        if !is_plain {
            self.unsupported(constructor.name.span, "existential and indexed constructors");
        }
        let fields = constructor.fields.iter().map(|field| packed::Field {
            name: field.name.clone(),
            mutable: field.mutable,
            strict: field.strict,
            ty: if is_plain { self.closed_type(&field.ty) } else { self.error_type(field.ty.span) },
        });
        packed::Constructor { name: constructor.name.clone(), fields: fields.collect() }
    }
}

/// The signature that the running program relies on.
fn hook_type(hook: Hook, span: Span) -> Scheme {
    use Builtin::{Exception, String};
    const INT: Builtin = Builtin::INT;
    let (parameters, result): (&[Builtin], Builtin) = match hook {
        Hook::Fault => (&[INT, String, String, INT, INT], Exception),
        Hook::Uncaught => (&[Exception], INT),
        Hook::Finish => (&[Builtin::UNIT], Builtin::UNIT),
    };
    let at = At(span);
    at.function(
        parameters.iter().map(|&parameter| at.builtin(parameter, [])),
        at.builtin(result, []),
    )
    .into()
}
