//! The crates of a session, each of which is lowered as a program of its own.
//!
//! They share only their statics. Each crate defines all of its own, and every crate takes whatever
//! a static can hold to be changed in place, since another may do that.

use std::sync::Arc;

use frontdoor_sdk::surface::{At, Builtin, Expr, Import, Module, Name};
use frontdoor_sdk::surface::{Profile, Type};
use frontdoor_sdk::{Diagnostic, Entry, Purpose};
use rustc_hash::FxHashSet;

use super::job::Job;
use super::layout::Form;
use super::term::Terms;
use super::{CONCRETE, Lowerer, coverage, lang};
use crate::error;
use crate::hir::{CrateId, DefId, DefKind};
use crate::ty::{Args, Clause, Context, TraitRef, Ty};

/// What a crate of a session is lowered for.
pub(crate) struct Goal {
    /// The module of each crate.
    pub(crate) modules: Vec<Arc<str>>,
    /// What is wanted of its expression, if it is one.
    pub(crate) purpose: Option<Purpose>,
}

pub(super) struct Session {
    goal: Goal,
    /// The type of the expression, and that of what the session is given for it.
    result: Option<(Ty, Type)>,
    /// The statics that can hold a `dyn`, whose number means nothing to another crate.
    unshared: FxHashSet<DefId>,
}

/// Lowers the local crate, and gives the type of its expression if it is one.
pub(crate) fn lower_for_session(cx: &Context, goal: Goal) -> (Module, Option<Ty>, Vec<Diagnostic>) {
    let (program, mut this) = (cx.program, Lowerer::new(cx));
    let (name, purpose) = (goal.modules[program.local().0 as usize].clone(), goal.purpose);
    let crates = (1..=program.local().0).map(CrateId);
    let statics =
        Vec::from_iter(crates.flat_map(|it| program.defs(it)).filter(|&it| is_shared(cx, it)));
    let unshared = statics.iter().copied().filter(|&it| !this.share(cx.type_of(it))).collect();
    this.session = Some(Session { goal, result: None, unshared });

    let export = |&id: &DefId| {
        let global = this.require(Job::Global(id, Args::default()));
        this.at.define(this.at.ident(shared_name(id)), global)
    };
    let exports =
        Vec::from_iter(statics.iter().filter(|it| it.krate == program.local()).map(export));
    let is_entry = |id: &DefId| purpose.is_some() && program[*id].ident.name == Entry::NAME;
    let entry = program.defs(program.local()).find(is_entry);
    let call = entry.map(|id| (id, this.call_job(Job::Function(id, Args::default()), [])));
    let panics = this.panics();
    this.finish_program();
    this.items.extend(exports.into_iter().chain(panics));

    let result = this.session.take().and_then(|session| session.result);
    if let Some(((id, call), (_, ty))) = call.zip(result.clone()) {
        let at = At(program[id].ident.span);
        this.at = at;
        let value = this.exit_on_panic(at.cast(call));
        this.items.push(at.define(at.ident(Entry::NAME), at.annotate(value, ty)));
    }
    let Lowerer { library, items: code, runtime, diagnostics, .. } = this;
    let import = |module: &str| Import { span: library.0, module: module.into(), open: false };
    let (mut items, imports) = (coverage::items(cx), runtime.into_iter().map(import).collect());
    items.extend(code.into_iter().filter(|_| diagnostics.is_empty()));
    (
        Module { name, profile: Profile::default(), imports, items },
        result.map(|it| it.0),
        diagnostics,
    )
}

fn is_shared(cx: &Context, id: DefId) -> bool {
    id.krate != CrateId::STD && matches!(cx.program[id].kind, DefKind::Static { .. })
}

/// No other definition is spelt as a keyword.
fn shared_name(id: DefId) -> Name {
    Name::numbered("static", id.index)
}

impl Lowerer<'_, '_> {
    /// The definition of a job, if that is a static of an earlier crate of a session.
    pub(super) fn shared_static(&mut self, job: Job) -> Option<Expr> {
        let (Job::Global(id, _), Some(session)) = (job, &self.session) else { return None };
        if id.krate == self.cx.program.local() || !is_shared(self.cx, id) {
            return None;
        }
        if session.unshared.contains(&id) {
            let what = "an entry that reaches a static which holds a trait object";
            return Some(self.refuse(error::unsupported(self.at.0, what)));
        }
        let path = self.at.qualified(&session.goal.modules[id.krate.0 as usize], shared_name(id));
        Some(self.at.cast(self.at.variable(path)))
    }

    /// Takes all that a value of this type can hold to be changed in place. Tells whether it can be
    /// shared.
    fn share(&mut self, ty: Ty) -> bool {
        let (mut pending, mut seen) =
            (vec![self.instantiate(ty, Args::default())], FxHashSet::default());
        let mut can_be_shared = true;
        while let Some(ty) = pending.pop() {
            if !seen.insert(ty) {
                continue;
            }
            match self.form(ty) {
                Form::Shared(part)
                | Form::Exclusive(part)
                | Form::Box(part)
                | Form::Array(part, _)
                | Form::Buffer(part)
                | Form::Slice(part) => pending.push(part),
                Form::Function(inputs, output) => pending.extend(inputs.iter().chain([&output])),
                Form::Dyn => can_be_shared = false,
                Form::Nothing | Form::Scalar(_) | Form::Int128 => {}
                form @ (Form::Wrapper(_) | Form::Record | Form::Enum) => {
                    self.layouts.mutated.extend((!matches!(form, Form::Wrapper(_))).then_some(ty));
                    (0..self.variant_count(ty)).for_each(|it| pending.extend(self.fields(ty, it)));
                }
            }
        }
        can_be_shared
    }

    /// The intrinsic `entry_result`.
    pub(super) fn entry_result(&mut self, ty: Ty, value: Expr) -> Expr {
        let (at, purpose) = (self.at, self.session.as_ref().and_then(|it| it.goal.purpose));
        let (unit, int) = (at.tuple_type([]), at.builtin(Builtin::INT, []));
        let (result, its_type) = match purpose {
            Some(Purpose::Show) => {
                let kind = if ty.is_unit() { unit } else { int };
                let pair = at.tuple([at.int(0), self.shown(ty, value)]);
                (pair, at.tuple_type([kind, at.builtin(Builtin::String, [])]))
            }
            // The session refuses any other type itself, with the words of its directive.
            Some(Purpose::Data) if let Some(plain) = self.plain_type(ty) => {
                (self.plain(ty, value), plain)
            }
            _ => (at.unit(), unit),
        };
        if let Some(session) = &mut self.session {
            session.result = Some((ty, its_type));
        }
        at.cast(result)
    }

    /// A string that shows a value.
    fn shown(&mut self, ty: Ty, value: Expr) -> Expr {
        let text = lang(self.cx, "entry_text");
        if ty.is_unit() {
            return self.at.string("");
        }
        let is_met = |clause: &Clause| match clause {
            Clause::Trait(bound) => self.cx.holds(CONCRETE, TraitRef::new(bound.def, &[ty])),
            _ => true,
        };
        if !self.cx.predicates(text).iter().all(is_met) {
            return self.at.string("<opaque>");
        }
        let text = self.call(text, Args::of(&[ty]), vec![value]);
        self.string_of(text)
    }
}
