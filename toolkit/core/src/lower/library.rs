//! Links a program whose host calls some of its definitions.

use frontdoor_surface::{Evaluation, Name, Span};

use super::definition::Linked;
use super::{Lowerer, analysis, rewritten};
use crate::ir::{self, Builder, Locate, Op, Tail};
use crate::parts::Conventions;
use crate::tree::untyped_scheme;
use crate::typed::{Definition, DefinitionId, ExprKind, Global, ModuleId, Operand, Program, Role};

/// Links a library, without optimising it. Its `main` gives a pair of closures. The first takes
/// anything, initialises the modules and gives a tuple of the exports, which may be thunks. The second
/// reports an exception, as if it had gone uncaught.
///
/// The entry module's `run` items are left out unless it `runs`.
///
/// # Panics
///
/// If a module that the entry needs had errors.
pub fn link_library(
    program: &Program,
    entry: ModuleId,
    exports: &[DefinitionId],
    runs: bool,
    locate: &dyn Locate,
) -> ir::Program {
    let mut program = program.clone();
    let (module, span) = (&mut program.modules[entry.index()], Span::default());
    let unit = module.add_expr(span, ExprKind::Tuple(Vec::new()));
    let skipped = module.definitions.iter_mut().filter(|it| !runs && it.role == Role::Run);
    skipped.for_each(|definition| definition.value = unit);
    let operand = |&id: &DefinitionId| Operand {
        evaluation: module[id].evaluation,
        value: module.add_expr(span, ExprKind::Global(Global { module: entry, id }, Vec::new())),
    };
    let operands = exports.iter().map(operand).collect();
    let value = module.add_expr(span, ExprKind::Tuple(operands));
    let (role, evaluation) = (Role::Named(Name::from("<exports>")), Evaluation::Eager);
    let scheme = untyped_scheme();
    module.definitions.push(Definition { span, role: role.clone(), evaluation, scheme, value });

    let modules = analysis::modules(&program, entry);
    let program = &*rewritten(&program, &modules);
    let tuple = program[entry].definitions.iter().rposition(|it| it.role == role);
    let id = DefinitionId::new(tuple.expect("rewriting keeps an eager definition"));
    let mut this = Lowerer::new(program, modules, locate, &Conventions::default());
    let Linked::Eager(tuple, _) = this.demand(Global { module: entry, id }) else {
        unreachable!("the tuple of exports is eager")
    };
    let initialise = this.whole_program();
    let [main, start] = [(); 2].map(|()| this.reserve_function());
    this.define(start, "start", |this, [_]| {
        this.call_direct(initialise, Vec::new(), None);
        Tail::Return(this.bind(Op::GetGlobal(tuple)))
    });
    this.define_hosted_main(main, start);
    let small_integers = !this.inspects_values;
    this.into_program(main, small_integers)
}
