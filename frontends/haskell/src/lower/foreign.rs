//! What only the library may write: primitives, run-time definitions and hooks.

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::{
    At, Definition, Evaluation, Expr, ExprKind, Hook, Ident, ItemKind, Parameter, Primitive, Type,
    TypeKind,
};

use super::Lowerer;
use crate::syntax::{Field, Node, Written};

impl Lowerer<'_> {
    pub(super) fn foreign_import(&mut self, node: Node) {
        let Some(entity) = node.field(Field::Entity).filter(|_| self.source.is_library) else {
            return self.unsupported(node.span(), "foreign imports");
        };
        let declared = node.required(Field::Signature);
        let name = declared.required(Field::Name);
        let signature = self.scheme(declared.required(Field::Type));
        let Some(value) = self.foreign_value(entity, &signature.ty) else { return };
        let definition = Definition::new(name.at().ident(Written::of(name).text), value);
        let definition = Definition { signature: Some(signature), ..definition };
        self.push(node.at(), ItemKind::Define(vec![definition]));
    }

    /// A function rather than a cast of one, so that calls are direct.
    fn foreign_value(&mut self, entity: Node, ty: &Type) -> Option<Expr> {
        let (at, target) = (entity.at(), entity.text().trim_matches('"'));
        let cast = |value| at.primitive(Primitive::Cast, [value]);
        if let Some(primitive) = target.strip_prefix('%').and_then(Primitive::named) {
            return Some(self.strict_function(at, primitive.operands().len(), |operands| {
                cast(at.primitive(primitive, operands.into_iter().map(cast)))
            }));
        }
        let runtime = target.rsplit_once('.').filter(|(module, _)| module.starts_with("runtime."));
        let Some((module, name)) = runtime else {
            self.error(Code::UNBOUND, at.0, format!("there is no primitive `{target}`"));
            return None;
        };
        self.runtime.insert(module.into());
        let function = cast(at.variable(at.qualified(module, name)));
        Some(self.strict_function(at, arrows(ty), |arguments| at.apply(function, arguments)))
    }

    fn strict_function(
        &mut self,
        at: At,
        arity: usize,
        body: impl FnOnce(Vec<Expr>) -> Expr,
    ) -> Expr {
        let names = Vec::from_iter((0..arity).map(|_| self.fresh(at, "operand")));
        let body = body(names.iter().map(|name| at.variable(name.clone())).collect());
        let eager =
            |name| Parameter { evaluation: Some(Evaluation::Eager), ..at.bind(name).into() };
        match arity {
            0 => body,
            _ => at.expr(ExprKind::Lambda(names.into_iter().map(eager).collect(), Box::new(body))),
        }
    }

    /// Installs a definition as a hook, if its name asks for that.
    pub(super) fn hook(&mut self, name: &Ident) {
        let hook = match &*name.name.text {
            _ if !self.source.is_library => return,
            "hook__fault" => Hook::Fault,
            "hook__uncaught" => Hook::Uncaught,
            "hook__finish" => Hook::Finish,
            _ => return,
        };
        let at = At(name.span);
        self.push(at, ItemKind::Hook(hook, at.variable(name.clone())));
    }
}

fn arrows(ty: &Type) -> usize {
    match &ty.kind {
        TypeKind::Function(_, _, result) => 1 + arrows(result),
        _ => 0,
    }
}
