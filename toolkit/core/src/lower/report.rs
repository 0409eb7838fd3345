//! How a program starts and ends: its hooks, and its reports of faults and uncaught exceptions.
//!
//! These are functions in the IR, so that every engine behaves alike.

use frontdoor_surface::{Fault, Hook, Primitive, Span};

use super::{Lowerer, reserve};
use crate::ir::{
    Atom, Block, Builder, Call, Callee, Function, FunctionId, GlobalId, Op, Site, Tail,
};

const FAULTS: [Fault; 7] = [
    Fault::DivisionByZero,
    Fault::OutOfBounds,
    Fault::InvalidLength,
    Fault::MatchFailure,
    Fault::StackOverflow,
    Fault::Loop,
    Fault::Uninitialised,
];
const STANDARD_ERROR: Atom = Atom::Int(2);
const FAILURE_STATUS: Atom = Atom::Int(1);

/// The global of each hook that some module sets. It holds an immediate until then.
#[derive(Clone, Copy, Default)]
pub(super) struct Hooks {
    fault: Option<GlobalId>,
    uncaught: Option<GlobalId>,
    finish: Option<GlobalId>,
}

impl Hooks {
    pub(super) fn slot(&mut self, hook: Hook) -> &mut Option<GlobalId> {
        match hook {
            Hook::Fault => &mut self.fault,
            Hook::Uncaught => &mut self.uncaught,
            Hook::Finish => &mut self.finish,
        }
    }

    pub(super) fn globals(self) -> impl Iterator<Item = GlobalId> {
        [self.fault, self.uncaught, self.finish].into_iter().flatten()
    }
}

/// The functions of this file.
#[derive(Clone, Copy)]
pub(super) struct Reporters {
    /// Takes a fault's number.
    fault: FunctionId,
    /// Takes a fault's number and its message.
    fail: FunctionId,
    /// Takes a site, as an immediate, and gives its file's name.
    file_name: FunctionId,
    write_number: FunctionId,
    /// Takes a site, as an immediate, and writes `FILE:LINE:COLUMN: `.
    write_site: FunctionId,
}

impl Reporters {
    pub(super) fn reserve(functions: &mut Vec<Function>) -> Self {
        let [fault, fail, file_name, write_number, write_site] =
            [(); 5].map(|()| reserve(functions));
        Self { fault, fail, file_name, write_number, write_site }
    }
}

impl Lowerer<'_> {
    /// Ends a block with a fault.
    pub(super) fn fault(&mut self, fault: Fault, span: Span) -> Tail {
        let site = self.site(span);
        self.call_direct(self.reporters.fault, vec![Atom::Int(fault as i64)], site);
        Tail::Unreachable
    }

    /// Ends a block as the primitive `fail` does.
    pub(super) fn fail(&mut self, message: Atom, site: Option<Site>) -> Tail {
        let arguments = vec![Atom::Int(Fault::Explicit as i64), message];
        self.call_direct(self.reporters.fail, arguments, site);
        Tail::Unreachable
    }

    pub(super) fn define_main(&mut self, initialise: FunctionId) -> FunctionId {
        let main = self.reserve_function();
        self.define(main, "main", |this, []| this.main(initialise));
        main
    }

    /// Writes the reporters, and gives the program's `fault`.
    pub(super) fn define_reporters(&mut self) -> FunctionId {
        let hooks = self.hooks;
        let Reporters { fault, fail, file_name, write_number, write_site } = self.reporters;
        self.define(fault, "fault", |this, [number]| {
            let texts = FAULTS.map(|fault| (fault as i64, fault.message()));
            let message = this.choose_text(number, texts, Fault::Explicit.message());
            this.call_direct(fail, vec![number, message], None);
            Tail::Unreachable
        });
        self.define(fail, "fail", |this, [number, message]| {
            this.report_fault(hooks.fault, number, message)
        });
        self.define(file_name, "file_name", |this, [site]| {
            let shift = Atom::Int((Site::LINE_BITS + Site::COLUMN_BITS).into());
            let (file, files) =
                (this.operate(Primitive::IntUshr, [site, shift]), this.files.clone());
            Tail::Return(this.choose_text(file, (0..).zip(files.iter().map(|name| &**name)), ""))
        });
        self.define(write_number, "write_number", |this, [number]| this.write_number(number));
        self.define(write_site, "write_site", |this, [site]| {
            let [file, line, column] = this.unpack_site(site);
            this.write(file);
            for number in [line, column] {
                this.write_text(":");
                this.call_direct(write_number, vec![number], None);
            }
            this.write_text(": ");
            Tail::Return(Atom::UNIT)
        });
        fault
    }

    fn main(&mut self, initialise: FunctionId) -> Tail {
        let hooks = self.hooks;
        let exception = self.catch(|this| {
            this.call_direct(initialise, Vec::new(), None);
            this.if_hooked(hooks.finish, |this, hook| {
                this.call_hook(hook, vec![Atom::UNIT]);
                Tail::Return(Atom::UNIT)
            });
            Tail::Return(Atom::UNIT)
        });
        self.report_uncaught(exception)
    }

    /// Ends a block, and the program, with the report of an exception.
    pub(super) fn report_uncaught(&mut self, exception: Atom) -> Tail {
        let (hooks, site) = (self.hooks, self.current_site());
        self.bind(Op::SetSite(Atom::I64(Site::UNCAUGHT)));
        let status = self.join(1, |this, reported| {
            // A hook that itself raises leaves the report to the default.
            this.join(0, |this, unreported| {
                this.if_hooked(hooks.uncaught, |this, hook| {
                    this.catch(|this| {
                        Tail::Jump(reported, vec![this.call_hook(hook, vec![exception])])
                    });
                    Tail::Jump(unreported, Vec::new())
                });
                Tail::Jump(unreported, Vec::new())
            });
            this.write_text("uncaught exception ");
            let name = this.exception_name(exception);
            this.write(name);
            this.write_text("\n");
            Tail::Jump(reported, vec![FAILURE_STATUS])
        })[0];
        self.bind(Op::SetSite(Atom::I64(Site::REPORTED)));
        let is_placed = self.operate(Primitive::IntLt, [status, Atom::Int(0)]);
        self.require(is_placed, false, |this| {
            let status = this.operate(Primitive::IntSub, [Atom::Int(0), status]);
            this.operate(Primitive::Exit, [status]);
            Tail::Unreachable
        });
        self.if_known(site, |this| {
            this.call_direct(this.reporters.write_site, vec![site], None);
            this.write_text("note: the exception was raised here\n");
        });
        self.operate(Primitive::Exit, [status]);
        Tail::Unreachable
    }

    fn report_fault(&mut self, hook: Option<GlobalId>, number: Atom, message: Atom) -> Tail {
        let raw_site = self.bind(Op::GetSite);
        let site = self.operate(Primitive::I64ToInt, [raw_site]);
        self.if_hooked(hook, |this, hook| {
            let [file, line, column] = this.unpack_site(site);
            let exception = this.call_hook(hook, vec![number, message, file, line, column]);
            this.bind(Op::SetSite(raw_site));
            Tail::Raise(exception, None)
        });
        self.bind(Op::SetSite(Atom::I64(Site::FAULTED)));
        self.if_known(site, |this| {
            this.call_direct(this.reporters.write_site, vec![site], None);
        });
        self.write_text("fault: ");
        self.write(message);
        self.write_text("\n");
        self.operate(Primitive::Exit, [FAILURE_STATUS]);
        Tail::Unreachable
    }

    fn write_number(&mut self, number: Atom) -> Tail {
        let ten = Atom::Int(10);
        let leading = self.operate(Primitive::IntDiv, [number, ten]);
        self.if_known(leading, |this| {
            this.call_direct(this.reporters.write_number, vec![leading], None);
        });
        let (digits, last) =
            (self.string("0123456789"), self.operate(Primitive::IntRem, [number, ten]));
        Tail::Return(self.operate(Primitive::Write, [STANDARD_ERROR, digits, last, Atom::Int(1)]))
    }

    fn current_site(&mut self) -> Atom {
        let raw = self.bind(Op::GetSite);
        self.operate(Primitive::I64ToInt, [raw])
    }

    /// The file's name, the line and the column.
    fn unpack_site(&mut self, site: Atom) -> [Atom; 3] {
        let mask = |bits: u32| Atom::Int((1 << bits) - 1);
        let above_line =
            self.operate(Primitive::IntUshr, [site, Atom::Int(Site::LINE_BITS.into())]);
        [
            self.call_direct(self.reporters.file_name, vec![site], None),
            self.operate(Primitive::IntAnd, [site, mask(Site::LINE_BITS)]),
            self.operate(Primitive::IntAnd, [above_line, mask(Site::COLUMN_BITS)]),
        ]
    }

    /// Runs `then` unless the integer is zero.
    fn if_known(&mut self, integer: Atom, then: impl FnOnce(&mut Self)) {
        let zero = self.operate(Primitive::IntEq, [integer, Atom::Int(0)]);
        self.join(0, |this, done| {
            this.require(zero, false, |_| Tail::Jump(done, Vec::new()));
            then(this);
            Tail::Jump(done, Vec::new())
        });
    }

    /// Leaves by `then` if the hook has been set.
    fn if_hooked(&mut self, hook: Option<GlobalId>, then: impl FnOnce(&mut Self, Atom) -> Tail) {
        if let Some(global) = hook {
            let hook = self.bind(Op::GetGlobal(global));
            let unset = self.operate(Primitive::IsImmediate, [hook]);
            self.require(unset, true, |this| then(this, hook));
        }
    }

    fn choose_text<'t>(
        &mut self,
        key: Atom,
        texts: impl IntoIterator<Item = (i64, &'t str)>,
        default: &str,
    ) -> Atom {
        self.join(1, |this, chosen| {
            let mut choose = |text| Block::from(Tail::Jump(chosen, vec![this.string(text)]));
            let cases = texts.into_iter().map(|(key, text)| (key, choose(text))).collect();
            Tail::Switch(key, cases, Box::new(choose(default)))
        })[0]
    }

    pub(super) fn call_direct(
        &mut self,
        code: FunctionId,
        arguments: Vec<Atom>,
        site: Option<Site>,
    ) -> Atom {
        self.bind(Op::Call(Call { callee: Callee::Direct(code), arguments, site }))
    }

    fn call_hook(&mut self, hook: Atom, arguments: Vec<Atom>) -> Atom {
        self.bind(Op::Call(Call { callee: Callee::Value(hook), arguments, site: None }))
    }

    fn write(&mut self, string: Atom) {
        let length = self.operate(Primitive::StringLength, [string]);
        self.operate(Primitive::Write, [STANDARD_ERROR, string, Atom::Int(0), length]);
    }

    fn write_text(&mut self, text: &str) {
        let string = self.string(text);
        self.write(string);
    }
}
