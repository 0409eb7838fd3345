//! The optimiser: a few sweeps over the linked program, each of which visits callees first.

mod cells;
mod census;
mod counted;
mod cut;
mod dead;
mod evaluated;
mod facts;
mod flatten;
mod inline;
mod loops;
mod merge;
mod packed;
mod prune;
mod simplify;
mod split;
mod unbox;

use std::cell::RefCell;

use crate::debug_verify;
use crate::ir::{FunctionId, Program, Statics};

use census::Census;
use inline::Summary;
use simplify::{Context, Simplified, simplify};

/// Each sweep exposes work for the next: a closure that is freed from its cell can be inlined.
const SWEEPS: usize = 5;
/// How often a function is tidied in one sweep. Each round can free one more layer of its objects.
const ROUNDS: usize = 4;

/// Makes a program smaller and faster. Only the depth at which its stack overflows may change.
pub fn optimise(mut program: Program) -> Program {
    for _ in 0..SWEEPS {
        sweep(&mut program);
    }
    merge::merge_thunks(&mut program);
    debug_verify(&program, "merging");
    split::split_huge(&mut program);
    debug_verify(&program, "splitting");
    prune::prune(&mut program);
    debug_verify(&program, "pruning");
    program
}

fn sweep(program: &mut Program) {
    prune::prune(program);
    debug_verify(program, "pruning");
    program.functions.iter_mut().enumerate().for_each(|(index, function)| {
        loops::close_loop(FunctionId::new(index), function);
    });
    debug_verify(program, "closing loops");

    let census = Census::new(program);
    evaluated::remove_evaluations(program, &census);
    debug_verify(program, "removing evaluations");

    let mut statics = Statics::from(std::mem::take(&mut program.statics));
    let mut constants = census.constants();
    let (mut summaries, inlined) = (Vec::new(), program.inlined.take().map(RefCell::new));
    for id in (0..program.functions.len()).map(FunctionId::new) {
        let functions = &program.functions;
        let (census, inlined) = (&census, inlined.as_ref());
        let mut context =
            Context { functions, summaries: &summaries, census, inlined, inlines: true };
        let Simplified { mut function, copies, mut is_untidy } =
            simplify(context, &mut statics, &mut constants, &functions[id.index()]);
        // A function is tidied before its callers see it, so that they judge it by its final size.
        context.inlines = false;
        for _ in 0..ROUNDS {
            is_untidy |= cells::promote_cells(&mut function);
            is_untidy |= packed::promote_strings(&mut function);
            is_untidy |= flatten::flatten_joins(&mut function, &statics.table);
            is_untidy |= unbox::unbox_variables(&mut function, &statics.table);
            if !is_untidy {
                break;
            }
            Simplified { function, is_untidy, .. } =
                simplify(context, &mut statics, &mut constants, &function);
        }
        summaries.push(Summary::new(id, &function, copies, &summaries));
        program.functions[id.index()] = function;
    }
    program.statics = statics.table;
    program.inlined = inlined.map(RefCell::into_inner);
    debug_verify(program, "simplifying");
}
