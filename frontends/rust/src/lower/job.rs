//! The definitions that a program needs, each written once, when something has mentioned it.

use frontdoor_sdk::surface::{self, At, Definition, ItemKind, Name, Scheme};
use frontdoor_sdk::{Code, Diagnostic};
use rustc_hash::FxHashMap;

use super::Lowerer;
use super::layout::Packing;
use super::term::Terms;
use crate::hir::{BinaryOp, CrateId, DefId, IntType};
use crate::ty::{Args, Ty};

/// How long a chain of instances may be, each needed by the one before. Only a function that calls
/// itself at ever larger types comes near this.
const MAX_DEPTH: u32 = 1_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Job {
    /// A function, or a constant that is computed at each use.
    Function(DefId, Args),
    /// A static, or a constant that is computed at its first use.
    Global(DefId, Args),
    Closure(Ty),
    /// A function item or closure as a pointer of this type, made once so that it equals itself.
    Pointer(Ty, Ty),
    /// A trait's method for a `dyn`, as it runs when the object is of this type.
    Entry(DefId, Args, Ty),
    Drop(Ty),
    Checked(BinaryOp, IntType),
    Negate(IntType),
    CheckIndex,
    /// Reads through a `&mut` to a scalar.
    Read(Packing),
    Write(Packing),
}

/// What a definition is set to, with its type if that is not left to inference.
pub(super) struct Defined {
    pub(super) signature: Option<Scheme>,
    pub(super) value: surface::Expr,
}

#[derive(Default)]
pub(super) struct Jobs {
    names: FxHashMap<Job, Name>,
    /// Each with its depth, and the place that first needed it.
    pending: Vec<(Job, u32, At)>,
    /// That of the job in hand.
    depth: u32,
}

impl Lowerer<'_, '_> {
    /// The name of a job's definition.
    pub(super) fn require(&mut self, job: Job) -> surface::Expr {
        if let Some(name) = self.jobs.names.get(&job) {
            return self.at.name(name);
        }
        if let Some(shared) = self.shared_static(job) {
            return shared;
        }
        let name = self.fresh(match job {
            Job::Function(def, _) | Job::Global(def, _) | Job::Entry(def, ..) => {
                self.cx.program[def].ident.name.as_str()
            }
            Job::Closure(_) => "closure",
            Job::Pointer(..) => "pointer",
            Job::Drop(_) => "drop",
            Job::Checked(..) | Job::Negate(_) => "checked",
            Job::CheckIndex => "check_index",
            Job::Read(_) => "read",
            Job::Write(_) => "write",
        });
        self.jobs.names.insert(job, name.clone());
        self.jobs.pending.push((job, self.jobs.depth + 1, self.at));
        self.at.name(&name)
    }

    pub(super) fn call_job(
        &mut self,
        job: Job,
        arguments: impl IntoIterator<Item = surface::Expr>,
    ) -> surface::Expr {
        let function = self.require(job);
        self.at.call(function, arguments)
    }

    /// Does the pending jobs, depth first, so that an endless chain meets its limit soon.
    pub(super) fn work(&mut self) {
        while let Some((job, depth, At(span))) = self.jobs.pending.pop() {
            if let Job::Function(def, args) = job
                && depth > MAX_DEPTH
                && !args.types.is_empty()
                && def.krate != CrateId::STD
            {
                let name = self.cx.program[def].ident.name;
                let message = format!("`{name}` is needed at endlessly many types");
                self.refuse(Diagnostic::error(Code::LIMIT, span, message));
                return self.jobs.pending.clear();
            }
            let is_generic = !matches!(job, Job::Function(_, args) if args.types.is_empty());
            self.jobs.depth = if is_generic { depth } else { 0 };
            self.at = self.library;
            let defined = self.perform(job);
            self.define(self.jobs.names[&job].clone(), defined);
        }
        self.jobs.depth = 0;
    }

    fn perform(&mut self, job: Job) -> Defined {
        match job {
            Job::Function(def, args) => self.function_instance(def, args),
            Job::Global(def, args) => self.global(def, args),
            Job::Closure(ty) => self.closure_code(ty),
            Job::Pointer(callee, pointer) => self.function_pointer(callee, pointer),
            Job::Entry(method, args, ty) => self.entry(method, args, ty),
            Job::Drop(ty) => self.drop_glue(ty),
            Job::Checked(op, int) => self.checked(op, int),
            Job::Negate(int) => self.checked_negation(int),
            Job::CheckIndex => self.index_check(),
            Job::Read(packing) => self.scalar_reader(packing),
            Job::Write(packing) => self.scalar_writer(packing),
        }
    }

    pub(super) fn define(&mut self, name: Name, Defined { signature, value }: Defined) {
        let at = At(value.span);
        let definition = Definition { signature, ..Definition::new(at.ident(name), value) };
        self.items.push(at.item(ItemKind::Define(vec![definition])));
    }
}
