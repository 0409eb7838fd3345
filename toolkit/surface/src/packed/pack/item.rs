//! Packs a module's declarations and definitions.

use super::types::predicate;
use super::{Hole, Packer};
use crate::packed::{self, Declaration, DeclarationKind, Role};
use crate::{
    At, Builtin, Constructor, DataType, Expr, Hook, Ident, Item, ItemKind, Problem, Scheme, Span,
};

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
                        restricted: definition.restricted,
                        tied: index > 0,
                        ..header(Role::Named(self.symbol(&definition.name.name)))
                    };
                    self.definition(header, definition.signature.as_ref(), &definition.value);
                }
            }
            ItemKind::Run(value) => {
                self.definition(
                    packed::Definition { restricted: true, ..header(Role::Run) },
                    None,
                    value,
                );
            }
            ItemKind::Hook(hook, value) => {
                self.definition(
                    header(Role::Hook(*hook)),
                    Some(&hook_type(*hook, item.span)),
                    value,
                );
            }
            ItemKind::Data(data) => {
                self.declaration(item, &data.name, &data.parameters, |packer| packer.data(data))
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
            ItemKind::Class(class) => self.class(item, class),
            ItemKind::Instance(instance) => self.instance(instance),
            ItemKind::Defaults(types) => {
                self.out.defaults = types.iter().map(|ty| self.closed_type(ty)).collect()
            }
        }
    }

    pub(super) fn definition(
        &mut self,
        header: packed::Definition,
        signature: Option<&Scheme>,
        value: &Expr,
    ) {
        let scope = self.bound.len();
        let signature = signature.map(|scheme| self.signature(scheme));
        let root = self.out.nodes.len() as u32;
        self.out.definitions.push(packed::Definition { signature, root, ..header });
        self.expr(Hole::ROOT, value);
        self.bound.truncate(scope);
        self.unknowns.clear();
    }

    fn data(&mut self, data: &DataType) -> DeclarationKind {
        let constructors: Vec<_> =
            data.constructors.iter().map(|it| self.constructor(it)).collect();
        let is_wrapper = matches!(&constructors[..], [only] if only.is_wrapper());
        if data.transparent && !is_wrapper {
            let message =
                "this type must have one constructor, with one immutable field and no context";
            self.report(data.name.span, Problem::Rejected(message.into()));
        }
        DeclarationKind::Data { constructors, transparent: data.transparent && is_wrapper }
    }

    pub(super) fn declaration(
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

    pub(super) fn constructor(&mut self, constructor: &Constructor) -> packed::Constructor {
        let span = constructor.name.span;

        let hides = !constructor.existentials.is_empty()
            || !constructor.context.is_empty()
            || constructor.result.is_some();
        if hides && constructor.fields.iter().any(|field| field.name.is_some()) {
            self.unsupported(span, "named fields in an existential or indexed constructor");
        }
        let scope = self.bound.len();
        let existentials = self.bind_variables(&constructor.existentials);
        let context =
            constructor.context.iter().map(|it| self.closed_type(&predicate(it))).collect();
        let fields = constructor.fields.iter().map(|field| packed::Field {
            name: field.name.clone(),
            mutable: field.mutable,
            strict: field.strict,
            ty: self.closed_type(&field.ty),
        });
        let fields = fields.collect();
        let result = constructor.result.as_ref().map(|ty| self.closed_type(ty));
        self.bound.truncate(scope);
        packed::Constructor {
            name: constructor.name.clone(),
            existentials,
            context,
            fields,
            result,
        }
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
