//! Paths, types, bounds and generics.

use frontdoor_sdk::surface::Span;

use super::{Reader, first, mutability};
use crate::syntax::ast::*;
use crate::syntax::grammar::{Field, Kind, Node};
use crate::syntax::{Result, error};

impl Reader<'_> {
    pub(super) fn path(&self, node: Node) -> Result<Path> {
        let span = self.span(node);
        let empty = |start| Path { span, start, segments: Vec::new() };
        let (head, args) = match node.kind() {
            Kind::Identifier
            | Kind::TypeIdentifier
            | Kind::PrimitiveType
            | Kind::SelfValue
            | Kind::Super
            | Kind::Crate => return Ok(self.name(node)?.into()),
            Kind::ScopedIdentifier | Kind::ScopedTypeIdentifier => {
                let start = self.optional(node, Field::Path, Self::path)?;
                let mut path = start.unwrap_or(empty(PathStart::Global));
                path.segments.push(self.name(node.required(Field::Name))?.into());
                return Ok(Path { span, ..path });
            }
            Kind::BracketedType => {
                let (ty, trait_) = match first(node) {
                    inner if inner.kind() == Kind::QualifiedType => (
                        inner.required(Field::Type),
                        self.optional(inner, Field::Alias, Self::path)?,
                    ),
                    inner => (inner, None),
                };
                return Ok(empty(PathStart::Type(self.ty(ty)?.into(), trait_.map(Box::new))));
            }
            Kind::GenericType
            | Kind::GenericTypeWithTurbofish
            | Kind::GenericFunction
            | Kind::GenericPattern => {
                (first(node), self.args(node.required(Field::TypeArguments))?)
            }
            Kind::FunctionType if let Some(head) = node.field(Field::Trait) => {
                (head, Args::Call(self.inputs(node)?, self.output(node)?.into()))
            }
            _ => return self.expected("a path", node),
        };
        let mut path = self.path(head)?;
        path.segments.last_mut().expect("arguments follow a name").args = args;
        Ok(Path { span, ..path })
    }

    pub(super) fn args(&self, list: Node) -> Result<Args> {
        let (mut args, mut members) = (Vec::new(), self.members(list).peekable());
        while let Some(node) = members.next() {
            args.push(match node.kind() {
                _ if let Some(bounds) = members.next_if(|it| it.kind() == Kind::TraitBounds) => {
                    Arg::Bounds(self.name(node)?, self.bounds(bounds)?)
                }
                Kind::Lifetime => Arg::Lifetime(self.name(node)?),
                Kind::TypeBinding if node.field(Field::TypeArguments).is_some() => {
                    return self.unsupported("a constraint on a generic associated type", node);
                }
                Kind::TypeBinding => {
                    Arg::Equals(self.name(node)?, self.ty(node.required(Field::Type))?)
                }
                Kind::Block | Kind::BooleanLiteral | Kind::CharLiteral | Kind::IntegerLiteral => {
                    Arg::Const(self.expr(node)?)
                }
                _ => Arg::Type(self.ty(node)?),
            });
        }
        Ok(Args::Angled(args))
    }

    pub(super) fn ty(&self, node: Node) -> Result<Type> {
        let inner = |field| self.ty(node.required(field)).map(Box::new);
        let kind = match node.kind() {
            _ if self.is_wild(node) => TypeKind::Infer,
            Kind::NeverType => TypeKind::Never,
            Kind::UnitType => TypeKind::Tuple(Vec::new()),
            Kind::TupleType if !node.has(",") => return self.ty(first(node)),
            Kind::TupleType => TypeKind::Tuple(self.each(node, Self::ty)?),
            Kind::ArrayType => match self.optional(node, Field::Length, Self::boxed)? {
                Some(length) => TypeKind::Array(inner(Field::Element)?, length),
                None => TypeKind::Slice(inner(Field::Element)?),
            },
            Kind::ReferenceType => {
                let lifetime = node.child(Kind::Lifetime).map(|it| self.name(it)).transpose()?;
                TypeKind::Reference(lifetime, mutability(node), inner(Field::Type)?)
            }
            Kind::PointerType => return self.unsupported("a raw pointer", node),
            Kind::FunctionType if node.field(Field::Trait).is_none() => {
                self.is_const(node)?;
                let (binder, inputs) = (self.binder(node)?, self.inputs(node)?);
                TypeKind::Function { binder, inputs, output: self.output(node)?.into() }
            }
            Kind::DynamicType | Kind::AbstractType | Kind::BoundedType => {
                let mut bounds = Vec::new();
                self.bound(node, &mut bounds)?;
                match self.token(node).text() {
                    "impl" => TypeKind::Impl(bounds),
                    "dyn" => TypeKind::Dyn(bounds),
                    _ => return self.expected("`dyn` or `impl` before these bounds", node),
                }
            }
            Kind::MacroInvocation => TypeKind::Macro(self.macro_call(node)?.into()),
            _ => TypeKind::Path(self.path(node)?),
        };
        Ok(Type { span: self.span(node), kind })
    }

    fn inputs(&self, function: Node) -> Result<Vec<Type>> {
        self.each(function.required(Field::Parameters), |this, input| match input.kind() {
            Kind::Parameter => this.ty(input.required(Field::Type)),
            _ => this.ty(input),
        })
    }

    /// The result type of a function, or of a function type.
    pub(super) fn output(&self, function: Node) -> Result<Type> {
        let end = self.span(function.required(Field::Parameters)).end;
        let unit = Type { span: Span::new(end, end), kind: TypeKind::Tuple(Vec::new()) };
        Ok(self.optional(function, Field::ReturnType, Self::ty)?.unwrap_or(unit))
    }

    /// The lifetimes of the `for<...>` in a node.
    fn binder(&self, node: Node) -> Result<Vec<Name>> {
        let list = node.child(Kind::ForLifetimes).or(node.child(Kind::TypeParameters));
        list.map_or(Ok(Vec::new()), |list| self.each(list, Self::name))
    }

    fn bounds(&self, list: Node) -> Result<Vec<Bound>> {
        let mut bounds = Vec::new();
        self.bound(list, &mut bounds)?;
        Ok(bounds)
    }

    /// The bounds after the colon of a node, if it has one.
    pub(super) fn bounds_of(&self, node: Node) -> Result<Vec<Bound>> {
        Ok(self.optional(node, Field::Bounds, Self::bounds)?.unwrap_or_default())
    }

    /// The grammar reads bounds as types, and nests `dyn`, `impl`, `for` and `+` in any order.
    fn bound(&self, node: Node, bounds: &mut Vec<Bound>) -> Result<()> {
        match node.kind() {
            Kind::TraitBounds | Kind::BoundedType | Kind::TupleType => {
                node.children().try_for_each(|it| self.bound(it, bounds))?;
            }
            Kind::DynamicType | Kind::AbstractType | Kind::HigherRankedTraitBound => {
                let (index, inner) = (bounds.len(), node.field(Field::Trait));
                self.bound(inner.unwrap_or_else(|| node.required(Field::Type)), bounds)?;
                if let Some(Bound::Trait { binder, .. }) = bounds.get_mut(index) {
                    binder.extend(self.binder(node)?);
                }
            }
            Kind::Lifetime => bounds.push(Bound::Outlives(self.name(node)?)),
            Kind::RemovedTraitBound => bounds.push(Bound::Unsized),
            Kind::UseBounds => return self.unsupported("a `use<...>` bound", node),
            _ => bounds.push(Bound::Trait { binder: self.binder(node)?, path: self.path(node)? }),
        }
        Ok(())
    }

    /// The parameters and the `where` clause of an item.
    pub(super) fn generics(&self, item: Node) -> Result<Generics> {
        let mut generics = Generics::default();
        for node in item.field(Field::TypeParameters).into_iter().flat_map(|it| self.members(it)) {
            let Some(name) = self.optional(node, Field::Name, Self::name)? else {
                return self.expected("a generic parameter", node);
            };
            let bounds = self.bounds_of(node)?;
            let kind = match node.kind() {
                Kind::LifetimeParameter => {
                    if generics.params.iter().any(|it| !matches!(it.kind, ParamKind::Lifetime)) {
                        let message = "lifetime parameters must come before the others";
                        return Err(error(name.span, message).into());
                    }
                    generics.predicates.push(Predicate::Outlives(name, bounds));
                    ParamKind::Lifetime
                }
                Kind::ConstParameter => {
                    let default = self.optional(node, Field::Value, Self::boxed)?;
                    ParamKind::Const(self.ty(node.required(Field::Type))?, default)
                }
                _ => {
                    let ty = Path::from(name).into();
                    generics.predicates.push(Predicate::Type { binder: Vec::new(), ty, bounds });
                    ParamKind::Type(self.optional(node, Field::DefaultType, Self::ty)?)
                }
            };
            generics.params.push(GenericParam { name, kind });
        }
        for node in item.children_of(Kind::WhereClause).flat_map(Node::children) {
            let (left, bounds) = (node.required(Field::Left), self.bounds_of(node)?);
            generics.predicates.push(match left.kind() {
                Kind::Lifetime => Predicate::Outlives(self.name(left)?, bounds),
                Kind::HigherRankedTraitBound => {
                    let ty = self.ty(left.required(Field::Type))?;
                    Predicate::Type { binder: self.binder(left)?, ty, bounds }
                }
                _ => Predicate::Type { binder: Vec::new(), ty: self.ty(left)?, bounds },
            });
        }
        Ok(generics)
    }
}
