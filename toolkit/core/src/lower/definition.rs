//! Top-level definitions: where each is kept, and the order in which they are computed.

use std::sync::Arc;

use frontdoor_surface::{Evaluation, Fault, Hook, Primitive, Span};

use super::Lowerer;
use super::analysis::is_inert;
use super::call::Known;
use super::control::Destination;
use super::scope::Frame;
use crate::ir::{Atom, Builder, Call, Callee, FunctionId, GlobalId, Op, Shape, Tail};
use crate::tree::uncast;
use crate::typed::{DefinitionId, ExprKind, Global, Role};

/// How far a chain of aliases is followed. Lazy ones can form a cycle.
const MAX_ALIASES: usize = 32;

/// What a definition has become.
#[derive(Clone)]
pub(super) enum Linked {
    /// A function that captures nothing.
    Function(Known),
    /// A global, and the code that sets it when its turn comes.
    Eager(GlobalId, FunctionId),
    /// A global that holds a thunk of this code from the start.
    Lazy(GlobalId, FunctionId),
}

/// What a name stands for, seen through aliases.
pub(super) enum Meaning {
    Primitive(Primitive),
    Definition(Global<DefinitionId>),
}

impl Lowerer<'_> {
    /// Lowers all that is needed, and gives the function that initialises it.
    pub(super) fn whole_program(&mut self) -> FunctionId {
        let program = self.program;
        let definitions = self.schedule.modules.iter().flat_map(|&module| {
            (0..program[module].definitions.len())
                .map(move |index| Global { module, id: DefinitionId::new(index) })
        });
        let definitions: Vec<_> = definitions.collect();
        for &id in &definitions {
            let definition = &program[id];
            let needed = match definition.role {
                Role::Named(_) if definition.evaluation == Evaluation::Lazy => false,
                Role::Named(_) | Role::Run => {
                    !is_inert(program, &self.schedule, id, definition.value)
                }
                Role::Hook(_) => true,
                Role::Method(_) | Role::Implementation(_) => false,
            };
            if needed {
                self.demand(id);
            }
        }
        let mut next = 0;
        while let Some((&id, linked)) = self.linked.get_index(next) {
            self.lower_definition(id, linked.clone());
            next += 1;
        }

        let initialise = self.reserve_function();
        self.define(initialise, "initialise", |this, []| {
            this.initialise(&definitions);
            Tail::Return(Atom::UNIT)
        });
        initialise
    }

    fn initialise(&mut self, definitions: &[Global<DefinitionId>]) {
        // Flags and hooks may be read before they are set, which writing them twice declares.
        let flags = definitions.iter().filter_map(|id| self.ready_flags.get(id).copied());
        for global in flags.chain(self.hooks.globals()).collect::<Vec<_>>() {
            self.bind(Op::SetGlobal(global, Atom::Int(0)));
        }
        for id in definitions {
            if let Some(&Linked::Lazy(global, code)) = self.linked.get(id) {
                let thunk = self.bind(Op::New(Shape::Thunk(code), Vec::new()));
                self.bind(Op::SetGlobal(global, thunk));
            }
        }
        for id in definitions {
            if let Some(&Linked::Eager(_, code)) = self.linked.get(id) {
                let call = Call { callee: Callee::Direct(code), arguments: Vec::new(), site: None };
                self.bind(Op::Call(call));
            }
            if let Some(&flag) = self.ready_flags.get(id) {
                self.bind(Op::SetGlobal(flag, Atom::Int(1)));
            }
        }
    }

    fn name_of(&self, id: Global<DefinitionId>) -> Arc<str> {
        let name = match &self.program[id].role {
            Role::Named(name) | Role::Method(name) | Role::Implementation(name) => &name.text,
            Role::Run => "run",
            Role::Hook(hook) => hook_name(*hook),
        };
        format!("{}.{name}", self.program[id.module].name).into()
    }

    /// Finds a definition's place, and sees that it will be lowered.
    pub(super) fn demand(&mut self, id: Global<DefinitionId>) -> Linked {
        if let Some(linked) = self.linked.get(&id) {
            return linked.clone();
        }
        let (module, definition) = (&self.program[id.module], &self.program[id]);
        let value = uncast(module, definition.value);
        let named = !matches!(definition.role, Role::Run | Role::Hook(_));
        let code = self.reserve_function();
        let linked = if named && matches!(module[value].kind, ExprKind::Lambda(..)) {
            Linked::Function(Known::new(self.program, module, value, code, false))
        } else if named && definition.evaluation == Evaluation::Lazy {
            Linked::Lazy(self.add_global(self.name_of(id)), code)
        } else if let Role::Hook(hook) = definition.role {
            let shared = *self.hooks.slot(hook);
            let global = shared.unwrap_or_else(|| self.add_global(hook_name(hook).into()));
            Linked::Eager(*self.hooks.slot(hook).insert(global), code)
        } else {
            Linked::Eager(self.add_global(self.name_of(id)), code)
        };
        self.linked.insert(id, linked.clone());
        linked
    }

    fn lower_definition(&mut self, id: Global<DefinitionId>, linked: Linked) {
        self.current = id;
        self.locals = Default::default();
        let value = uncast(self.module(), self.program[id].value);
        let frame = Frame::new(self.name_of(id), None);
        match linked {
            Linked::Eager(_, code) if self.given.as_ref().is_some_and(|it| it.tuple == id) => {
                self.suspended_code(frame, code, value, |_| Tail::Return(Atom::UNIT))
            }
            Linked::Function(known) => self.lambda_code(frame, known.function, value),
            Linked::Eager(global, code) => self.suspended_code(frame, code, value, |this| {
                let value = this.value(value);
                Tail::Return(this.bind(Op::SetGlobal(global, value)))
            }),
            Linked::Lazy(_, code) => self
                .suspended_code(frame, code, value, |this| this.tail(value, Destination::Return)),
        };
    }

    /// Follows a definition that only renames a primitive or another definition.
    pub(super) fn meaning(&self, mut id: Global<DefinitionId>) -> Meaning {
        let program = self.program;
        let mut reader = self.current;
        for _ in 0..MAX_ALIASES {
            if self.schedule.may_be_early(program, reader, id) {
                break;
            }
            let module = &program[id.module];
            match module[uncast(module, program[id].value)].kind {
                ExprKind::Primitive(primitive) => return Meaning::Primitive(primitive),
                ExprKind::Global(next, _) if !self.schedule.may_be_early(program, id, next) => {
                    (reader, id) = (id, next);
                }
                _ => break,
            }
        }
        Meaning::Definition(id)
    }

    /// Whether reading a definition here could fault.
    pub(super) fn is_early(&self, id: Global<DefinitionId>) -> bool {
        self.schedule.may_be_early(self.program, self.current, id)
    }

    /// Faults unless a definition has been computed.
    pub(super) fn require_ready(&mut self, id: Global<DefinitionId>, span: Span) {
        if !self.is_early(id) {
            return;
        }
        if !self.ready_flags.contains_key(&id) {
            let flag = self.add_global(format!("{}.ready", self.name_of(id)).into());
            self.ready_flags.insert(id, flag);
        }
        let ready = self.bind(Op::GetGlobal(self.ready_flags[&id]));
        self.require(ready, true, |this| this.fault(Fault::Uninitialised, span));
    }
}

fn hook_name(hook: Hook) -> &'static str {
    match hook {
        Hook::Fault => "on_fault",
        Hook::Uncaught => "on_uncaught",
        Hook::Finish => "on_finish",
    }
}
