//! `external`, and what only the library may write: run-time definitions and hooks.

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::{At, Definition, Expr, Hook, ItemKind, Primitive, Type, TypeKind};

use super::Lowerer;
use super::item::Place;
use crate::env::{Entry, Value, Viewer};
use crate::syntax::{Field, Kind, Node, Shape};

impl<'t> Lowerer<'t> {
    pub(super) fn external(&mut self, node: Node<'t>) {
        let written = node.first();
        let ty = self.annotation(node.required(Field::Type));
        let Some(value) = self.external_value(node, &ty) else {
            return self.define::<Value>(written.spelling(), Entry::Reported);
        };
        let (name, meaning) = self.value_name(written, Place::Structure, true);
        let definition = Definition { signature: Some(ty.into()), ..Definition::new(name, value) };
        self.emit(node.at(), vec![definition], false);
        self.define(written.spelling(), Entry::Known(meaning));
    }

    /// A function rather than a cast of one, so that calls are direct and it is a syntactic value.
    fn external_value(&mut self, node: Node<'t>, ty: &Type) -> Option<Expr> {
        let at = node.at();
        let string = node.child(Kind::String);
        let target = string.map_or("", |it| it.text().trim_matches('"'));
        let primitive = match self.viewer {
            Viewer::Library => target.strip_prefix('%').and_then(Primitive::named),
            Viewer::User => counterpart(target).filter(|it| it.operands().len() == arrows(ty)),
        };
        if let Some(primitive) = primitive {
            return Some(self.function_of(at, primitive.operands().len(), |operands| {
                cast(at, at.primitive(primitive, operands.into_iter().map(|it| cast(at, it))))
            }));
        }
        let Some(string) = string.filter(|_| self.viewer == Viewer::Library) else {
            self.refuse(node, "most `external` declarations");
            return None;
        };
        let runtime = target.rsplit_once('.').filter(|(module, _)| module.starts_with("runtime."));
        let Some((module, name)) = runtime else {
            self.error(Code::UNBOUND, string, format!("there is no primitive `{target}`"));
            return None;
        };
        self.import(string.span(), module);
        let function = cast(at, at.variable(string.at().qualified(module, name)));
        Some(self.function_of(at, arrows(ty), |arguments| at.apply(function, arguments)))
    }

    fn function_of(&mut self, at: At, arity: usize, body: impl FnOnce(Vec<Expr>) -> Expr) -> Expr {
        let parameters = Vec::from_iter((0..arity).map(|_| self.fresh(at)));
        let body = body(parameters.iter().map(|name| at.variable(name.clone())).collect());
        at.lambda(parameters.into_iter().map(|name| at.bind(name)), body)
    }

    /// The item for `let () = __hook_fault f` and its like.
    pub(super) fn hook(&mut self, binding: Node<'t>) -> Option<ItemKind> {
        let call = binding.field(Field::Body).filter(|_| self.viewer == Viewer::Library)?;
        let hook = match call.field(Field::Function)?.text() {
            "__hook_fault" => Hook::Fault,
            "__hook_uncaught" => Hook::Uncaught,
            "__hook_finish" => Hook::Finish,
            _ => return None,
        };
        Some(ItemKind::Hook(hook, self.expr(call.required(Field::Argument))))
    }
}

pub(super) fn cast(at: At, value: Expr) -> Expr {
    at.primitive(Primitive::Cast, [value])
}

/// What stands for one of OCaml's own primitives.
fn counterpart(name: &str) -> Option<Primitive> {
    Some(match name {
        "%identity" | "%opaque" => Primitive::Cast,
        "%eq" => Primitive::Same,
        "%raise" | "%raise_notrace" | "%reraise" => Primitive::Raise,
        "%array_length" => Primitive::ArrayLength,
        "%array_safe_get" | "%array_unsafe_get" => Primitive::ArrayGet,
        "%array_safe_set" | "%array_unsafe_set" => Primitive::ArraySet,
        "%string_length" | "%bytes_length" => Primitive::StringLength,
        "%string_safe_get" | "%string_unsafe_get" | "%bytes_safe_get" | "%bytes_unsafe_get" => {
            Primitive::StringGet
        }
        "%bytes_safe_set" | "%bytes_unsafe_set" => Primitive::StringSet,
        _ => return None,
    })
}

fn arrows(ty: &Type) -> usize {
    match &ty.kind {
        TypeKind::Function(_, _, result) => 1 + arrows(result),
        _ => 0,
    }
}
