//! How a program starts, and how it ends when it panics.
//!
//! A panic is a fault, so the toolkit supplies the line of the user's code that is to blame. The
//! fault hook reports it, and the exception that it makes unwinds through each scope's `finally`.

use frontdoor_sdk::surface::{
    Arm, Constructor, Expr, ExprKind, Fault, Hook, Item, ItemKind, Primitive as P,
};

use super::job::Job;
use super::term::Terms;
use super::{Lowerer, lang};
use crate::hir::DefId;
use crate::ty::Args;

const PANIC_STATUS: i64 = 101;
/// What a shell reports for a process that has aborted.
const ABORT_STATUS: i64 = 134;

const OVERFLOW_REPORT: &str =
    "\nthread 'main' has overflowed its stack\nfatal runtime error: stack overflow, aborting\n";

impl Lowerer<'_, '_> {
    /// The item that runs `main`.
    pub(super) fn start(&mut self, main: DefId) -> Item {
        let (at, output) = (self.at, self.signature(main, Args::default()).output);
        let mut run = self.call_job(Job::Function(main, Args::default()), []);
        if !output.is_unit() && !output.is_never() {
            let report = Job::Function(lang(self.cx, "report"), Args::of(&[output]));
            run = at.op(P::Exit, [self.call_job(report, [run])]);
        }
        at.item(ItemKind::Run(self.exit_on_panic(run)))
    }

    /// Ends the program if a panic unwinds all the way out of some code.
    pub(super) fn exit_on_panic(&self, code: Expr) -> Expr {
        let at = self.at;
        let unwound = Arm::new(at.wildcard(), at.op(P::Exit, [at.int(PANIC_STATUS)]));
        at.expr(ExprKind::Try(code.into(), vec![unwound]))
    }

    /// The items that make a fault unwind.
    pub(super) fn panics(&mut self) -> [Item; 2] {
        let at = self.at;
        [
            ItemKind::Exception(Constructor::new(at.ident("Panic"), [])),
            ItemKind::Hook(Hook::Fault, self.fault_hook()),
        ]
        .map(|kind| at.item(kind))
    }

    fn fault_hook(&mut self) -> Expr {
        let at = self.at;
        let hook = self.helper(|this, [number, message, file, line, column]| {
            let is = |fault: Fault| at.op(P::IntEq, [number.clone(), at.int(fault as i64)]);
            let abort = this.block(|this| {
                this.report([at.string(OVERFLOW_REPORT)]);
                at.op(P::Exit, [at.int(ABORT_STATUS)])
            });
            this.emit(at.when(is(Fault::StackOverflow), abort));
            let [line, column] =
                [line, column].map(|it| this.runtime("runtime.text", "of-int", [it]));
            this.report([
                at.string("\nthread 'main' panicked at "),
                file,
                at.string(":"),
                line,
                at.string(":"),
                column,
                at.string(":\n"),
                at.if_(is(Fault::InvalidLength), at.string("capacity overflow"), message),
                at.string("\n"),
            ]);
            at.construct(at.path("Panic"), [])
        });
        hook.value
    }

    fn report<const N: usize>(&mut self, pieces: [Expr; N]) {
        for piece in pieces {
            let print = self.runtime("runtime.text", "print-error", [piece]);
            self.emit(print);
        }
    }
}
