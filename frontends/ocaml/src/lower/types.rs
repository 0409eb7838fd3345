//! Type expressions.

use frontdoor_sdk::surface::{
    self, At, Expr, ExprKind, Ident, Label, Name, Namespace, Problem, Replacement, Scheme,
    Statement, Type, TypeKind,
};

use super::lookup::Mention;
use super::{Lowerer, explained};
use crate::env::{Definition, Entry, Global, TypeName};
use crate::syntax::{Field, Kind, Node, Shape};
use crate::types;

/// How many parts the expansion of aliases may add to one type. Beyond that they stay as they are.
const EXPANSION: usize = 100_000;

/// Which type variables a type may use.
#[derive(Clone, Copy)]
pub(super) enum Variables<'v> {
    /// Any, as in an annotation.
    Any,
    /// The parameters of a declaration.
    Parameters(&'v [Ident]),
    /// Those that a polymorphic annotation lists. Surface cannot mix these with unknown types.
    Quantified(&'v [Ident]),
}

impl<'t> Lowerer<'t> {
    pub(super) fn annotation(&mut self, node: Node<'t>) -> Type {
        self.ty(node, Variables::Any)
    }

    pub(super) fn ty(&mut self, node: Node<'t>, variables: Variables<'_>) -> Type {
        let (at, node) = (node.at(), node.bare());
        let ty = match node.kind() {
            Kind::TypeVariable | Kind::AnyType => self.type_variable(node, variables),
            Kind::TypeConstructorPath => self.constructed(node, node, Vec::new()),
            Kind::ConstructedType => {
                let mut parts = Vec::from_iter(node.children());
                let path = parts.pop().expect("a constructed type ends in its constructor");
                let arguments = parts.into_iter().map(|it| self.ty(it, variables)).collect();
                self.constructed(node, path, arguments)
            }
            Kind::FunctionType => {
                let (label, from) = self.domain(node.required(Field::Domain), variables);
                let to = self.ty(node.required(Field::Codomain), variables);
                Some(at.ty(TypeKind::Function(label, from.into(), to.into())))
            }
            Kind::PolymorphicVariantType => self.variant_type(node, variables),
            Kind::AliasedType
                if node.required(Field::Type).bare().kind() == Kind::PolymorphicVariantType =>
            {
                let name = node
                    .required(Field::Alias)
                    .at()
                    .ident(variable_name(node.required(Field::Alias)));
                let mut ty = self.with_variables(
                    node.required(Field::Type),
                    variables,
                    std::slice::from_ref(&name),
                );
                if let TypeKind::Variant(variant) = &mut ty.kind {
                    variant.name = Some(name);
                }
                Some(ty)
            }
            Kind::PolymorphicType
                if let Variables::Parameters(_) = variables
                    && node.child(Kind::AbstractType).is_none() =>
            {
                let own = self.quantified(node);
                let ty = self.with_variables(node.required(Field::Type), variables, &own);
                Some(at.ty(TypeKind::Forall(
                    Scheme { variables: own, context: Vec::new(), ty }.into(),
                )))
            }
            Kind::TupleType => {
                Some(at.tuple_type(node.children().map(|it| self.ty(it, variables))))
            }
            Kind::PackageType => self.package_type(node.required(Field::ModuleType), variables),
            _ => {
                self.unsupported(node);
                None
            }
        };
        ty.unwrap_or_else(|| at.ty(TypeKind::Error))
    }

    fn domain(&mut self, node: Node<'t>, variables: Variables<'_>) -> (Label, Type) {
        if node.kind() != Kind::LabeledArgumentType {
            return (Label::None, self.ty(node, variables));
        }
        let (name, ty) =
            (node.first().text().into(), self.ty(node.required(Field::Type), variables));
        if node.has("?") {
            (Label::Optional(name), self.option_of(ty))
        } else {
            (Label::Named(name), ty)
        }
    }

    /// A type in which further variables are in scope.
    fn with_variables(&mut self, node: Node<'t>, variables: Variables<'_>, own: &[Ident]) -> Type {
        match variables {
            Variables::Any => self.ty(node, variables),
            Variables::Parameters(outer) => {
                self.ty(node, Variables::Parameters(&[own, outer].concat()))
            }
            Variables::Quantified(outer) => {
                self.ty(node, Variables::Quantified(&[own, outer].concat()))
            }
        }
    }

    /// The variables before the dot of a polymorphic type.
    fn quantified(&mut self, node: Node<'t>) -> Vec<Ident> {
        let listed =
            node.children_of(Kind::TypeVariable).filter(|&it| node.field(Field::Type) != Some(it));
        listed.map(|it| it.at().ident(self.names.fresh(variable_name(it)))).collect()
    }

    /// The fields and result of `C : fields -> result`, whose variables are all its own.
    pub(super) fn indexed_constructor(
        &mut self,
        node: Node<'t>,
        name: Ident,
    ) -> surface::Constructor {
        let mut existentials = Vec::<Ident>::new();
        for variable in
            node.descendants().filter(|it| matches!(it.kind(), Kind::TypeVariable | Kind::AnyType))
        {
            let text = variable_name(variable);
            if text == "_" || existentials.iter().all(|it| &*it.name.text != text) {
                existentials.push(variable.at().ident(self.names.fresh(text)));
            }
        }
        let mut fields = self.constructor_fields(node, &existentials);
        fields.iter_mut().for_each(|field| field.name = None);
        let result =
            node.children().last().map(|it| self.ty(it, Variables::Parameters(&existentials)));
        surface::Constructor { existentials, result, ..surface::Constructor::new(name, fields) }
    }

    /// The scheme of `'a. t` or `type a. t`. The second leaves `a` in scope.
    pub(super) fn scheme(&mut self, node: Node<'t>) -> Scheme {
        let mut variables = self.quantified(node);
        let quantified = variables.len();
        for rigid in node.child(Kind::AbstractType).into_iter().flat_map(Node::children) {
            variables.push(self.bind_rigid(rigid));
        }
        let ty =
            self.ty(node.required(Field::Type), Variables::Quantified(&variables[..quantified]));
        Scheme { variables, context: Vec::new(), ty }
    }

    /// Brings a locally abstract type into scope, until the enclosing [`scoped`](Self::scoped) ends.
    pub(super) fn bind_rigid(&mut self, written: Node<'t>) -> Ident {
        let name = self.names.fresh(written.text());
        self.rigid.push(name.clone());
        let meaning = TypeName::alias(Vec::new(), written.at().type_variable(name.clone()));
        self.bind(written.text(), Entry::Known(meaning));
        written.at().ident(name)
    }

    fn type_variable(&mut self, node: Node<'t>, variables: Variables<'_>) -> Option<Type> {
        let (at, text) = (node.at(), variable_name(node));
        let listed = match variables {
            Variables::Any if text == "_" => return Some(at.ty(TypeKind::Hole)),
            Variables::Any => return Some(at.type_variable(Name::from(text))),
            Variables::Parameters(listed) | Variables::Quantified(listed) => listed,
        };
        // Each `_` is a variable of its own.
        let is_meant = |it: &&Ident| &*it.name.text == text && (text != "_" || it.span == at.0);
        if let Some(variable) = listed.iter().find(is_meant) {
            return Some(at.type_variable(variable.name.clone()));
        }
        if let Variables::Quantified(_) = variables {
            self.refuse(node, "unknown types inside polymorphic annotations");
        } else {
            let (namespace, name) = (Namespace::TypeVariable, node.text().into());
            let diagnostic =
                explained(node.span(), Problem::Unbound { namespace, name, suggestion: None });
            self.report(diagnostic.note("a declaration can use only its own parameters"));
        }
        None
    }

    fn constructed(
        &mut self,
        node: Node<'t>,
        path: Node<'t>,
        mut arguments: Vec<Type>,
    ) -> Option<Type> {
        let at = node.at();
        let name: TypeName = self.find(Mention::of(path))?;
        let arity = name.arity();
        if let [hole @ Type { kind: TypeKind::Hole, .. }] = arguments.as_slice() {
            arguments = vec![hole.clone(); arity.max(1)];
        }
        if arguments.len() != arity {
            let (name, found) = (path.text().into(), arguments.len());
            let problem =
                Problem::Arity { namespace: Namespace::Type, name, expected: arity, found };
            self.report(explained(node.span(), problem));
            return None;
        }
        // An alias whose own definition is still being translated has no other body yet.
        let alias = name.alias.as_ref().filter(|&alias| *alias != name.body);
        if let Some((alias, variables)) = alias.and_then(types::head) {
            let meaning =
                || (variables.iter().filter_map(types::variable).collect(), name.body.clone());
            self.aliases.entry(alias).or_insert_with(meaning);
        }
        let mut ty = name.alias.unwrap_or(name.body);
        self.spell(at, &mut ty);
        match &mut ty.kind {
            // Usually the arguments can be moved into place, which keeps nesting linear.
            TypeKind::Named(_, own) | TypeKind::Builtin(_, own)
                if own.iter().map(types::variable).eq(name
                    .parameters
                    .iter()
                    .cloned()
                    .map(Some)) =>
            {
                *own = arguments;
            }
            _ => types::instantiate(&mut ty, &name.parameters, &arguments),
        }
        Some(ty)
    }

    /// A type that has been written, as it is kept: without aliases.
    pub(super) fn expanded(&self, ty: &Type) -> Type {
        let mut ty = ty.clone();
        self.expand(&mut ty, &mut Vec::new(), &mut { EXPANSION });
        ty
    }

    pub(super) fn expanded_constructor(
        &self,
        written: &surface::Constructor,
    ) -> surface::Constructor {
        let mut constructor = written.clone();
        types::types_of(&mut constructor).for_each(|ty| *ty = self.expanded(ty));
        constructor
    }

    /// The aliases in `open` are being expanded. One that is met again must be a variant, which
    /// then gets a name.
    fn expand(&self, ty: &mut Type, open: &mut Vec<(Global, bool)>, budget: &mut usize) {
        let own_name =
            |alias: &Global| Name::numbered(format!("%{}", alias.name.text), alias.name.serial);
        types::rewrite(ty, &mut |part| {
            *budget = budget.saturating_sub(usize::from(!open.is_empty()));
            let Some((alias, arguments)) = types::head(part) else { return };
            let Some((parameters, meaning)) = self.aliases.get(&alias) else { return };
            if let Some((_, recurs)) = open.iter_mut().find(|(other, _)| *other == alias) {
                if let TypeKind::Variant(_) = meaning.kind {
                    *recurs = true;
                    part.kind = TypeKind::Variable(own_name(&alias), Vec::new());
                }
            } else if *budget > 0 {
                let mut meaning = meaning.clone();
                open.push((alias, false));
                self.expand(&mut meaning, open, budget);
                if let (Some((alias, true)), TypeKind::Variant(variant)) =
                    (open.pop(), &mut meaning.kind)
                {
                    variant.name = Some(At(part.span).ident(own_name(&alias)));
                }
                types::instantiate(&mut meaning, parameters, arguments);
                types::rewrite(&mut meaning, &mut |_| *budget = budget.saturating_sub(1));
                *part = meaning;
            }
        });
    }

    /// A value that is being coerced to `target`, with each private abbreviation in its type
    /// replaced by what it abbreviates, unless the target has it too.
    pub(super) fn revealed(&mut self, at: At, value: Expr, target: &Type) -> Expr {
        let (target, mut replacing) = (self.expanded(target), Vec::new());
        for name in self.visible::<TypeName>() {
            let (Definition::Private(ty), Some((data, arguments))) =
                (&name.definition, types::head(&name.body))
            else {
                continue;
            };
            if !types::any_part(&target, |part| types::head(part).is_some_and(|it| it.0 == data)) {
                let parameters = arguments
                    .iter()
                    .map(|it| types::variable(it).unwrap_or_else(|| self.names.fresh("_")));
                let parameters = parameters.map(|name| at.ident(name)).collect();
                replacing.push(self.replacement(
                    at,
                    &Replacement { name: data.path(at), parameters, ty: ty.clone() },
                ));
            }
        }
        if replacing.is_empty() {
            return value;
        }
        let name = self.fresh(at);
        let variable = || Box::new(at.variable(name.clone()));
        let revealed = at.expr(ExprKind::Like { model: variable(), replacing, value: variable() });
        at.block([Statement::let_(at.bind(name.clone()), value)], revealed)
    }
}

/// A type variable's name, without its quote.
pub(super) fn variable_name(node: Node<'_>) -> &str {
    node.text().trim_start_matches('\'').trim_start()
}
