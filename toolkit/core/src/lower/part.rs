//! Links one part of a program, whose `main` hands the rest of the work to the host.

use indexmap::IndexSet;

use super::Lowerer;
use super::definition::Linked;
use crate::ir::{Atom, Builder, FunctionId, Locate, Op, Shape, Slot, Tail};
use crate::parts::{Conventions, Named, Part, Symbol};
use crate::specialise::Cut;
use crate::typed::{ConstructorId, DefinitionId, Global, ModuleId};

/// What a part takes from the host.
pub(super) struct Given {
    /// The definition that stands for the tuple.
    pub(super) tuple: Global<DefinitionId>,
    imports: IndexSet<Symbol>,
    /// The modules whose exceptions this part makes the identities of.
    fresh: Vec<ModuleId>,
}

pub(crate) fn link_part(cut: Cut, conventions: &mut Conventions, locate: &dyn Locate) -> Part {
    let mut this = Lowerer::new(&cut.program, cut.modules, locate, conventions);
    this.schedule.lazy |= conventions.lazy || cut.selects_methods;
    let imports = cut.imports.into_iter().collect();
    this.given = Some(Given { tuple: cut.given, imports, fresh: cut.fresh });
    let (Linked::Eager(given, _), Linked::Eager(result, _)) =
        (this.demand(cut.given), this.demand(cut.result))
    else {
        unreachable!("the tuples of imports and exports are eager")
    };
    let initialise = this.whole_program();
    let [main, start] = [(); 2].map(|()| this.reserve_function());
    this.define(start, "start", |this, [imports]| {
        this.bind(Op::SetGlobal(given, imports));
        this.call_direct(initialise, Vec::new(), None);
        Tail::Return(this.bind(Op::GetGlobal(result)))
    });
    this.define_hosted_main(main, start);
    conventions.files = this.files.clone();
    let imports = this.given.take().into_iter().flat_map(|given| given.imports).collect();
    Part {
        program: this.into_program(main, conventions.small_integers),
        imports,
        exports: cut.exports,
    }
}

impl Lowerer<'_> {
    /// Writes a `main` that gives the host two closures: `start`, and one that reports an exception.
    pub(super) fn define_hosted_main(&mut self, main: FunctionId, start: FunctionId) {
        let report = self.reserve_function();
        self.define(report, "report", |this, [exception]| this.report_uncaught(exception));
        self.define(main, "main", |this, []| {
            let pair = [start, report].map(|function| this.statics.closure(function));
            Tail::Return(this.allocate(Shape::TUPLE, pair.into()))
        });
    }

    /// The identity of an exception that an earlier part has declared.
    pub(super) fn imported_identity(&mut self, id: Global<ConstructorId>) -> Option<Atom> {
        let is_exception = self.program[id].owner.is_none();
        let given =
            self.given.as_mut().filter(|it| is_exception && !it.fresh.contains(&id.module))?;
        let (tuple, (index, _)) =
            (given.tuple, given.imports.insert_full(Symbol(Named::Identity(id))));
        let Linked::Eager(global, _) = self.demand(tuple) else { return None };
        let tuple = self.bind(Op::GetGlobal(global));
        Some(self.bind(Op::Load(tuple, Slot::Field(index as u32))))
    }
}
