//! Functors and their applications.

use std::{iter, mem};

use frontdoor_sdk::surface::{At, Expr, ExprKind, Primitive, Statement, Type};
use frontdoor_sdk::{Code, Diagnostic};

use super::external::cast;
use super::module::heading;
use super::output::{Frame, store};
use super::{APPLICATION, GENERATED, Lowerer};
use crate::env::{Entry, Env, Global, TypeName};
use crate::module::{Access, Contents, Declaration, Functor, Module, Signature};
use crate::substitution::Substitution;
use crate::syntax::{Field, Kind, Node, Shape};
use crate::types::{self, NOWHERE};

/// What lowers the inside of a run of parameters.
type Body<'b, 't> = &'b mut dyn FnMut(&mut Lowerer<'t>) -> Option<Module>;

/// The slot of a frame at which the argument's values start.
const FIRST_ARGUMENT: usize = 1;

/// What a functor is given.
pub(super) enum Argument {
    Unit,
    Module(Module),
}

impl<'t> Lowerer<'t> {
    /// A functor of each parameter in turn, or the body itself if there are none.
    pub(super) fn functors(
        &mut self,
        parameters: &[Node<'t>],
        body: Body<'_, 't>,
    ) -> Option<Module> {
        let Some((&parameter, rest)) = parameters.split_first() else { return body(self) };
        let (at, frame) = (parameter.at(), self.new_frame());
        let mut places = Access::Frame(frame.clone()).slots(FIRST_ARGUMENT);
        let signature = self.parameter(parameter, &mut places)?;
        let Some(Access::Slot(_, size)) = places.next() else { unreachable!("slots never end") };

        let is_nested = self.frame().is_some();
        let mut inside = Frame::new(frame.clone(), is_nested, size);
        inside.is_applicative = signature.is_some();
        self.frames.push(inside);
        let result = self.result(parameter, signature.as_ref(), |this| this.functors(rest, body));
        let filled = self.frames.pop().expect("it was pushed above");
        let code = self.initialiser(at, filled, size - FIRST_ARGUMENT);
        Some(Functor { parameter: signature, result: result?, frame, code }.into())
    }

    /// The type of such a functor. A parameter can also be a bare signature.
    pub(super) fn functor_types(
        &mut self,
        parameters: &[Node<'t>],
        body: Body<'_, 't>,
    ) -> Option<Module> {
        let Some((&parameter, rest)) = parameters.split_first() else { return body(self) };
        let signature = self.parameter(parameter, &mut iter::empty())?;
        let result =
            self.result(parameter, signature.as_ref(), |this| this.functor_types(rest, body))?;
        let frame = self.new_frame();
        Some(Functor { parameter: signature, result, frame, code: Access::Nowhere }.into())
    }

    /// A module that is typed but never run, as the body of a functor that is not applied.
    pub(super) fn unapplied(&mut self, node: Node<'t>) -> Option<Signature> {
        let frame = Frame::new(self.new_frame(), self.frame().is_some(), FIRST_ARGUMENT);
        self.frames.push(frame);
        let signature = self.generalised(|this| this.module_expression(node));
        self.frames.pop();
        signature
    }

    fn new_frame(&mut self) -> Global {
        Global { module: self.source.module.clone(), name: self.names.fresh(GENERATED) }
    }

    /// The module that stands for every argument, or `Some(None)` for `()`.
    fn parameter(
        &mut self,
        node: Node<'t>,
        places: &mut dyn Iterator<Item = Access>,
    ) -> Option<Option<Signature>> {
        let written = match node.kind() {
            Kind::ModuleParameter => node.field(Field::ModuleType),
            _ => Some(node),
        };
        let Some(written) = written else { return Some(None) };
        let (name, outer) = (parameter_name(node), mem::take(&mut self.prefix));
        let signature = self.generalised(|this| {
            let signature = this.module_type(written)?;
            let module = this.within(name, |this| this.instance(node.at(), &signature));
            Some(this.identified(node.at(), name, module.located(places)))
        });
        self.prefix = outer;
        signature.map(Some)
    }

    fn result(
        &mut self,
        node: Node<'t>,
        parameter: Option<&Signature>,
        lower: impl FnOnce(&mut Self) -> Option<Module>,
    ) -> Option<Signature> {
        let (name, outer, outside) = (parameter_name(node), self.prefix.clone(), self.env.point());
        if let Some(Signature { module, .. }) = parameter {
            self.note_members(module);
            self.bind(name, Entry::Known(module.clone()));
        }
        self.prefix = format!("{}({name}).", outer.trim_end_matches('.'));
        let mut result = self.generalised(lower);
        self.prefix = outer;
        self.env.restore(outside);
        if let (Some(result), Some(_)) = (&mut result, parameter) {
            self.index_types(node.at(), result);
        }
        result
    }

    /// Defines the function that makes a frame and runs the body's definitions in it.
    fn initialiser(&mut self, at: At, frame: Frame, arguments: usize) -> Access {
        let (argument, name) = (self.fresh(at), at.ident(frame.id.name));
        let (whole, int) = (|| at.variable(name.clone()), |count: usize| at.int(count as i64));
        let empty = at.primitive(Primitive::ArrayMake, [int(frame.size), at.unit()]);
        let copy = [at.variable(argument.clone()), int(0), whole(), int(FIRST_ARGUMENT)];
        let copy = at.primitive(Primitive::ArrayCopy, copy.into_iter().chain([int(arguments)]));
        let mut steps = vec![Statement::let_(at.bind(name.clone()), empty), Statement::Do(copy)];
        if let Some(outer) = self.frame() {
            let outer = at.variable(at.path(outer.id.name.clone()));
            steps.push(Statement::Do(store(at, whole(), 0, outer)));
        }
        steps.extend(frame.steps);
        self.compute(at, at.lambda([at.bind(argument)], at.block(steps, whole())))
    }

    pub(super) fn module_application(&mut self, node: Node<'t>) -> Option<Module> {
        let (functor, argument) = self.hidden(|this| {
            let functor = this.module_expression(node.required(Field::Functor));
            let argument = match node.field(Field::Argument) {
                Some(argument) => this.module_expression(argument).map(Argument::Module),
                None => Some(Argument::Unit),
            };
            (functor, argument)
        });
        self.apply(heading(node), &functor?, argument?, true)
    }

    /// The result of a functor. Unless it `runs`, as in the path `F (M).t`, only its types exist.
    pub(super) fn apply(
        &mut self,
        at: At,
        applied: &Module,
        argument: Argument,
        runs: bool,
    ) -> Option<Module> {
        let refuse = |this: &mut Self, message: &str| {
            this.report(Diagnostic::error(Code::MISMATCH, at.0, message));
            None
        };
        let Contents::Functor(functor) = &applied.contents else {
            let is_unknown = applied.structure().is_some_and(|env| env.is_foggy());
            return if is_unknown { None } else { refuse(self, "this module is not a functor") };
        };
        let (mut substitution, parts, index) = match (&functor.parameter, argument) {
            (None, Argument::Module(module))
                if !module.structure().is_some_and(|env| env.is_empty()) =>
            {
                return refuse(self, "this functor is generative, so its argument must be `()`");
            }
            (None, _) => {
                self.check_fresh_types(at, &functor.result.module);
                (Substitution::default(), Vec::new(), None)
            }
            (Some(parameter), argument) => {
                let module = match argument {
                    Argument::Module(module) => module,
                    Argument::Unit => Env::default().into(),
                };
                let index = module.identity.clone();
                let module = if index.is_some() { module } else { module.nameless() };
                let module = self.identified(at, "_", module);
                let (substitution, parts) = self.conform(at, &module, parameter);
                (substitution, parts, index)
            }
        };
        let identity = applied.identity.clone().zip(index).map(|(functor, argument)| {
            NOWHERE.named(Global::predefined(APPLICATION).path(NOWHERE), [functor, argument])
        });
        self.result_types(at, &functor.result, identity.as_ref(), &mut substitution);

        let frame = if runs {
            let (code, parts) = (self.fetch(at, &functor.code), self.array_of(at, &parts));
            self.compute(at, at.apply(cast(at, code), [parts]))
        } else {
            Access::Nowhere
        };
        substitution.replace_frame(functor.frame.clone(), frame);
        Some(Module { identity, ..substitution.module(&functor.result.module) })
    }

    /// Reports a module that may differ at each evaluation, if its types would then be taken as equal.
    pub(super) fn check_fresh_types(&mut self, at: At, module: &Module) {
        if self.frame().is_some_and(|frame| frame.is_applicative) && declares_types(module) {
            let message = "this makes fresh types, which only a generative functor's body may do";
            let diagnostic = Diagnostic::error(Code::REJECTED, at.0, message);
            self.report(diagnostic.note("give the functor a last parameter `()`"));
        }
    }

    /// Adds an application's types to those of its argument. Equal paths give equal types.
    fn result_types(
        &mut self,
        at: At,
        result: &Signature,
        identity: Option<&Type>,
        substitution: &mut Substitution,
    ) {
        let Some(identity) = identity else {
            return self.generate(at, &result.bound, |_| None, substitution);
        };
        let earlier = self.applications.iter().find(|(other, made)| {
            types::same(other, identity) && result.bound.iter().all(|it| made.has(&it.global))
        });
        let earlier = earlier.map(|(_, made)| made.clone());
        let exists = |old: &Declaration| {
            let mut ty = old.ty();
            if let Some(indexed) = &old.indexed {
                let arguments =
                    iter::once(identity.clone()).chain(types::variables(&old.variables()));
                return Some(NOWHERE.named(indexed.path(NOWHERE), arguments));
            }
            earlier.as_ref()?.ty(&mut ty);
            Some(ty)
        };
        self.generate(at, &result.bound, exists, substitution);
        match earlier {
            Some(earlier) => substitution.adopt_constructors(&earlier),
            None => self.applications.push((identity.clone(), substitution.clone())),
        }
    }

    /// An array of a module's run-time parts.
    pub(super) fn array_of(&mut self, at: At, parts: &[Access]) -> Expr {
        let parts = parts.iter().map(|part| cast(at, self.fetch(at, part)));
        at.expr(ExprKind::Array(parts.collect()))
    }
}

fn declares_types(module: &Module) -> bool {
    module.structure().is_some_and(|env| {
        env.members::<TypeName>().any(|(_, name)| name.is_own)
            || env.members::<Module>().any(|(_, inner)| declares_types(inner))
    })
}

fn parameter_name(parameter: Node<'_>) -> &str {
    match parameter.kind() {
        Kind::ModuleParameter => parameter.children().next().map_or("", Shape::spelling),
        _ => "_",
    }
}
