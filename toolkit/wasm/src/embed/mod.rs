//! A compiled program that stays alive, so that its host can call it and add to it.
//!
//! The first part is an ordinary module that also exports its table, its registers and its run-time
//! system. A later part is either a module that imports those, or is interpreted. All share one
//! heap, so nothing is ever translated.

mod guest;
mod heap;
mod interrupt;
mod roots;

use std::cell::RefCell;
use std::rc::Rc;

use frontdoor_core::ir::Program;
use frontdoor_core::{Host, Outcome};
use wasmtime::{AsContextMut, Func, Global, Instance, Linker, Memory, Module, Ref, Store};
use wasmtime::{StoreLimits, StoreLimitsBuilder, Table, TypedFunc, Val};

pub use self::guest::Guest;
pub use self::interrupt::Interrupter;
pub use self::roots::Handle;

use self::guest::Codes;
use self::roots::Roots;
use crate::engine::{BYTES_PER_CALL, engine};
use crate::image::Placement;
use crate::layout::{MAX_PART_ARITY, PAGE_BYTES, POLLS, RUN_FILLED, RUN_HEADER, RUN_SCANNED};
use crate::link::{self, FIRST_PART, Linked, ROUTINE_PREFIX};
use crate::wasi::{self, Process};
use crate::{Error, Options};

/// How much of the thread's stack the program and the interpreter may use between them.
const STACK_BYTES: usize = 960 << 20;

/// A running program. It runs on the thread that calls it, which needs a stack of 1 GiB.
pub struct Embedding {
    store: Store<State>,
    shared: Rc<Shared>,
    /// What later parts import.
    exports: Linker<State>,
    /// The `$stack` of an outermost call.
    stack: i64,
}

/// The `main` of a compiled part, for [`Guest::start`].
pub struct Main(u32);

struct State {
    process: Process,
    limits: StoreLimits,
    /// Absent only while the first part is being instantiated.
    shared: Option<Rc<Shared>>,
}

impl AsMut<Process> for State {
    fn as_mut(&mut self) -> &mut Process {
        &mut self.process
    }
}

/// What every call, however deeply it is nested, works with.
struct Shared {
    memory: Memory,
    table: Table,
    site: Global,
    exception: Global,
    exhausted: Global,
    routines: Routines,
    /// The table indices of the code of the host's closures, and of its thunks.
    apply_host: u32,
    evaluate_host: u32,
    roots: RefCell<Roots>,
    codes: RefCell<Codes>,
    interrupter: Interrupter,
    /// The lowest address that the thread's stack may reach.
    stack_limit: usize,
}

macro_rules! routines {
    ($($name:ident: $parameters:ty => $results:ty,)*) => {
        /// The functions of the run-time system that the host calls.
        struct Routines {
            $($name: TypedFunc<$parameters, $results>,)*
        }

        impl Routines {
            fn of(instance: Instance, store: &mut Store<State>) -> wasmtime::Result<Self> {
                let name = |name| format!("{ROUTINE_PREFIX}{name}");
                Ok(Self { $($name: instance.get_typed_func(&mut *store, &name(stringify!($name)))?,)* })
            }
        }
    };
}

routines! {
    set_up: () => (),
    call_main: (i64, u32) => i64,
    allocate: (i64, u32, u32, u64) => u32,
    array_make: (i64, i64, i64) => i64,
    store: (u32, u32, i64) => (),
    apply: (i64, u32, u32) => i64,
    evaluate: (i64, u32) => i64,
    new_root_run: u32 => u32,
    flush: () => (),
    recover: () => (),
}

impl Embedding {
    /// Compiles the first part of a program.
    pub fn new(
        program: &Program,
        options: &Options,
        host: Box<dyn Host>,
        interrupter: &Interrupter,
    ) -> Result<(Self, Main), Error> {
        let linked = link_part(program, options, Placement::First)?;
        let engine = engine(STACK_BYTES, false)?;
        let module = Module::new(&engine, &linked.bytes).map_err(invalid)?;
        let budget = host.depth_budget().saturating_mul(BYTES_PER_CALL).min(STACK_BYTES as u32 / 2);
        let limits = StoreLimitsBuilder::new().instances(usize::MAX).build();
        let process = Process::new(host);
        let mut store = Store::new(&engine, State { process, limits, shared: None });
        store.limiter(|state| &mut state.limits);

        let instance = wasi::linker(&engine)
            .and_then(|linker| linker.instantiate(&mut store, &module))
            .map_err(refused)?;
        let shared = Shared::new(instance, &mut store, budget, interrupter).map_err(refused)?;
        let shared = store.data_mut().shared.insert(Rc::new(shared)).clone();
        let mut exports = Linker::new(&engine);
        exports.instance(&mut store, FIRST_PART, instance).map_err(invalid)?;
        let polls = shared.memory.data_ptr(&store).wrapping_add(POLLS as usize);
        // SAFETY: the engine never moves the memory, and dropping `Self` detaches it.
        unsafe { interrupter.attach(polls) };
        let stack = i64::from(budget) << 32 | i64::from(linked.roots.end);
        Ok((Self { store, shared, exports, stack }, Main(linked.main)))
    }

    /// Compiles another part.
    pub fn add(&mut self, program: &Program) -> Result<Main, Error> {
        let Self { store, shared, exports, .. } = self;
        let pages = (RUN_HEADER + link::image_bytes(program)).div_ceil(PAGE_BYTES);
        let run = shared.routines.new_root_run.call(&mut *store, pages).map_err(refused)?;
        let table = shared.table.size(&*store) as u32;
        let placement = Placement::Later { statics: run + RUN_HEADER, table };
        let Linked { bytes, main, roots, table_end, .. } =
            link_part(program, &Options::default(), placement)?;

        let module = Module::new(store.engine(), bytes).map_err(invalid)?;
        let growth = (table_end - table).into();
        shared.table.grow(&mut *store, growth, Ref::Func(None)).map_err(refused)?;
        exports.instantiate(&mut *store, &module).map_err(refused)?;
        let memory = shared.memory.data_mut(store);
        memory[roots.start as usize..roots.end as usize].fill(0);
        write(memory, run + RUN_SCANNED, roots.start.to_le_bytes());
        write(memory, run + RUN_FILLED, roots.end.to_le_bytes());
        Ok(Main(main))
    }

    /// Works with the program's values. However that ends, the program can be entered again,
    /// unless the outcome is [`Outcome::Exhausted`].
    pub fn enter<T>(
        &mut self,
        work: impl FnOnce(&mut Guest) -> Result<T, Outcome>,
    ) -> Result<T, Outcome> {
        let Self { store, shared, stack, .. } = self;
        let result = work(&mut Guest::new(store.as_context_mut(), shared, *stack, 0));
        if shared.exhausted.get(&mut *store).i32() == Some(1) {
            return Err(Outcome::Exhausted);
        }
        let Routines { recover, flush, .. } = &shared.routines;
        let tidied = recover.call(&mut *store, ()).and_then(|()| flush.call(&mut *store, ()));
        result.and_then(|value| tidied.map(|()| value).map_err(|error| shared.outcome(&error)))
    }

    /// How many bytes its memory has grown to.
    pub fn memory_bytes(&self) -> usize {
        self.shared.memory.data_size(&self.store)
    }
}

impl Drop for Embedding {
    fn drop(&mut self) {
        let polls = self.shared.memory.data_ptr(&self.store).wrapping_add(POLLS as usize);
        self.shared.interrupter.detach(polls);
    }
}

impl Shared {
    fn new(
        instance: Instance,
        store: &mut Store<State>,
        budget: u32,
        interrupter: &Interrupter,
    ) -> wasmtime::Result<Self> {
        const EXPORTED: &str = "the first part exports all that it has";
        let memory = instance.get_memory(&mut *store, "memory").expect(EXPORTED);
        let table = instance.get_table(&mut *store, "table").expect(EXPORTED);
        let [site, exception, exhausted, stack_budget, host, abandoned] =
            ["site", "exception", "exhausted", "stack_budget", "host", "abandoned"]
                .map(|name| instance.get_global(&mut *store, name).expect(EXPORTED));
        let [apply_host, evaluate_host] = ["apply_host", "evaluate_host"].map(|name| {
            instance.get_func(&mut *store, &format!("{ROUTINE_PREFIX}{name}")).expect(EXPORTED)
        });
        let called = Func::wrap(&mut *store, guest::called);
        let mut append = |function: Func| -> wasmtime::Result<u32> {
            Ok(table.grow(&mut *store, 1, function.into())? as u32)
        };
        let (called, apply_host, evaluate_host) =
            (append(called)?, append(apply_host)?, append(evaluate_host)?);

        host.set(&mut *store, Val::I32(called.cast_signed()))?;
        abandoned.set(&mut *store, Val::I64(heap::code_word(evaluate_host, Codes::ABANDONED)))?;
        stack_budget.set(&mut *store, Val::I32(budget.cast_signed()))?;
        let routines = Routines::of(instance, store)?;
        routines.set_up.call(store, ())?;
        Ok(Self {
            memory,
            table,
            site,
            exception,
            exhausted,
            routines,
            apply_host,
            evaluate_host,
            roots: RefCell::default(),
            codes: RefCell::default(),
            interrupter: interrupter.clone(),
            stack_limit: stack_address().saturating_sub(STACK_BYTES),
        })
    }

    /// What a failed call means.
    fn outcome(&self, error: &wasmtime::Error) -> Outcome {
        match crate::engine::outcome(error) {
            None | Some(Outcome::Trapped) if self.interrupter.is_set() => Outcome::Interrupted,
            outcome => outcome.unwrap_or(Outcome::Trapped),
        }
    }
}

fn link_part(program: &Program, options: &Options, placement: Placement) -> Result<Linked, Error> {
    if link::widest_call(program) > MAX_PART_ARITY as usize {
        return Err(Error::TooWide(MAX_PART_ARITY));
    }
    Ok(link::link(program, options, placement))
}

/// Roughly where the thread's stack has got to. It grows downwards wherever the engine runs.
fn stack_address() -> usize {
    let marker = 0_u8;
    std::hint::black_box(&raw const marker).addr()
}

fn read<const N: usize>(memory: &[u8], address: u32) -> [u8; N] {
    *memory[address as usize..].first_chunk().expect("objects lie within the memory")
}

fn write<const N: usize>(memory: &mut [u8], address: u32, bytes: [u8; N]) {
    memory[address as usize..][..N].copy_from_slice(&bytes);
}

fn invalid(error: wasmtime::Error) -> Error {
    Error::Invalid(format!("{error:#}"))
}

fn refused(error: wasmtime::Error) -> Error {
    Error::Engine(format!("{error:#}"))
}
