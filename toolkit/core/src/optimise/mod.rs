//! The optimiser: a few sweeps over the linked program, each of which visits callees first.

mod cells;
mod census;
mod dead;
mod facts;
mod inline;
mod loops;
mod prune;
mod simplify;
mod unbox;

use crate::debug_verify;
use crate::ir::{FunctionId, Program, Statics};

use census::Census;

/// Each sweep exposes work for the next: a closure that is inlined frees the cell that it captured,
/// whose float can then be unboxed.
const SWEEPS: usize = 5;

/// Makes a program smaller and faster. Only the depth at which its stack overflows may change.
pub fn optimise(mut program: Program) -> Program {
    for sweeps_left in (0..SWEEPS).rev() {
        sweep(&mut program, sweeps_left > 0);
    }
    prune::prune(&mut program);
    debug_verify(&program, "pruning");
    program
}

/// With `prepare`, also makes the changes that leave code for a later sweep to tidy.
fn sweep(program: &mut Program, prepare: bool) {
    prune::prune(program);
    debug_verify(program, "pruning");
    program.functions.iter_mut().enumerate().for_each(|(index, function)| {
        loops::close_loop(FunctionId::new(index), function);
    });
    debug_verify(program, "closing loops");

    let census = Census::new(program);
    let mut statics = Statics::from(std::mem::take(&mut program.statics));
    let mut constants = census.constants();
    let mut summaries = Vec::new();
    for id in (0..program.functions.len()).map(FunctionId::new) {
        let context = simplify::Context {
            functions: &program.functions,
            summaries: &summaries,
            census: &census,
        };
        let (function, summary) = simplify::simplify(context, &mut statics, &mut constants, id);
        summaries.push(summary);
        program.functions[id.index()] = function;
    }
    program.statics = statics.table;
    debug_verify(program, "simplifying");

    if prepare {
        program.functions.iter_mut().for_each(cells::promote_cells);
        debug_verify(program, "promoting cells");
        for function in &mut program.functions {
            unbox::unbox_variables(function, &program.statics);
        }
        debug_verify(program, "unboxing");
    }
}
