//! Divides a batch into submissions, and takes each through the passes.
//!
//! Submissions that do not need each other have a thread each. On a GPU, some are then linked,
//! uploaded or read back while the device solves another.

use frontdoor_core::typed::{Module, ModuleId, Program};
use frontdoor_surface::Finding;
use rayon::prelude::*;

use crate::gpu::Submission;
use crate::image::Image;
use crate::layout::*;
use crate::link::{self, Links};
use crate::{Backend, Checked, Error, Unit, cpu, group, read};

/// The most nodes in a module or a submission. Levels and sources have 28 bits for a node, and the
/// heap has 30 for an address.
pub const MAX_NODES: usize = 1 << 24;
/// The nodes at which a submission on the CPU is large enough. Its tables then stay in the cache, and
/// linking its imports is still a small part of the work.
const CPU_SHARE: usize = 1 << 15;
/// The least that is worth a submission of its own to a GPU, which is as slow as its slowest lane.
const GPU_SHARE: usize = 1 << 18;

/// Checks modules, each of which comes after those that it imports.
///
/// Reading Core back recurses as deeply as the source nests, so call this in a rayon pool whose
/// threads have large stacks.
pub fn check(units: &[Unit], backend: Backend<'_>) -> Result<Checked, Error> {
    resume(units, Vec::new(), backend)
}

/// Like [`check`], but takes the Core of some units on trust, from an earlier check in which they had
/// no errors. Such a unit has no findings and counts for no nodes, unless one of its imports has to
/// be checked, when it is checked again too.
pub fn resume(
    units: &[Unit],
    known: Vec<Option<Module>>,
    backend: Backend<'_>,
) -> Result<Checked, Error> {
    let modules = in_parallel(units, |index, unit| outline(ModuleId::new(index), unit))?;
    let checked = Checked {
        program: Program { modules },
        findings: vec![Vec::new(); units.len()],
        ..Checked::default()
    };
    let mut batch = Batch { units, backend, checked, is_checked: vec![false; units.len()] };
    for (index, (unit, core)) in units.iter().zip(known).enumerate() {
        if let Some(core) = core
            && unit.imports.iter().all(|import| batch.is_checked[import.index()])
        {
            let module = &mut batch.checked.program.modules[index];
            *module = Module { name: module.name.clone(), ..core };
            batch.is_checked[index] = true;
        }
    }
    loop {
        let plan = batch.plan();
        if plan.is_empty() {
            return Ok(batch.checked);
        }
        for answer in in_parallel(&plan, |_, submitted| batch.submit(submitted))? {
            batch.accept(answer);
        }
    }
}

/// Gives the results in order, or else the first error.
fn in_parallel<T: Sync, U: Send>(
    items: &[T],
    work: impl Fn(usize, &T) -> Result<U, Error> + Sync,
) -> Result<Vec<U>, Error> {
    let results: Vec<_> = items.par_iter().enumerate().map(|(at, item)| work(at, item)).collect();
    results.into_iter().collect()
}

/// How many nodes a unit has once it is linked.
fn size_of(unit: &Unit) -> usize {
    unit.packed.nodes.len() + unit.packed.definitions.len()
}

/// Validates a unit's tables, and gives the part of its Core that needs no checking.
fn outline(id: ModuleId, unit: &Unit) -> Result<Module, Error> {
    let Unit { packed, imports } = unit;
    let malformed = |reason: String| Error::Malformed { module: id, reason };
    packed.validate_tables().map_err(|error| malformed(error.to_string()))?;
    if imports.len() != packed.imports.len() || imports.iter().any(|&import| import >= id) {
        return Err(malformed("its imports are not all among the earlier modules".into()));
    }
    if size_of(unit) > MAX_NODES {
        return Err(malformed(format!("it has more than {MAX_NODES} nodes")));
    }
    Ok(Module { imports: imports.clone(), ..link::outline(packed) })
}

struct Batch<'a> {
    units: &'a [Unit],
    backend: Backend<'a>,
    checked: Checked,
    is_checked: Vec<bool>,
}

/// What one submission has found.
struct Answer {
    modules: Vec<(ModuleId, (Module, Vec<Finding>))>,
    is_on_gpu: bool,
    handoffs: usize,
}

impl Batch<'_> {
    /// Submissions that need only themselves and what is checked. Some modules may have to wait.
    fn plan(&self) -> Vec<Vec<ModuleId>> {
        let waiting = (0..self.units.len()).filter(|&index| !self.is_checked[index]);
        let (share, capacity) = match self.backend {
            Backend::Cpu => (CPU_SHARE, MAX_NODES),
            Backend::Gpu(kernels) => {
                let all: usize = waiting.clone().map(|index| size_of(&self.units[index])).sum();
                let share = GPU_SHARE.max(all / rayon::current_num_threads());
                (share, kernels.capacity.min(MAX_NODES))
            }
        };
        let (mut plan, mut size) = (Vec::<Vec<ModuleId>>::new(), 0);
        for (id, unit) in waiting.map(|index| (ModuleId::new(index), &self.units[index])) {
            let mut needed = unit.imports.iter().filter(|it| !self.is_checked[it.index()]);
            let fits = size < share && size + size_of(unit) < capacity;
            match plan.last_mut() {
                Some(last) if fits && needed.clone().all(|it| last.binary_search(it).is_ok()) => {
                    last.push(id);
                }
                // A module that is too large on its own is still taken, alone.
                _ if needed.next().is_none() => {
                    plan.push(vec![id]);
                    size = 0;
                }
                _ => continue,
            }
            size += 1 + size_of(unit);
        }
        plan
    }

    /// Checks some modules together. The first always gets checked; others may be deferred.
    fn submit(&self, submitted: &[ModuleId]) -> Result<Answer, Error> {
        let (program, modules) = (&self.checked.program, self.with_imports(submitted));
        let (mut image, links) =
            link::link(self.units, program, &modules, |id| self.is_checked[id.index()]);
        let mut handoffs = 0;
        let is_on_gpu = self.run_passes(&mut image, &links, submitted, &mut handoffs)?;

        let mut is_deferred = vec![false; self.units.len()];
        for group in image.groups.0.iter().filter(|group| group.status == DEFERRED) {
            is_deferred[group.unit as usize] = true;
        }
        for id in submitted {
            let imports = &self.units[id.index()].imports;
            is_deferred[id.index()] |= imports.iter().any(|import| is_deferred[import.index()]);
        }
        let solved = submitted.par_iter().filter(|id| !is_deferred[id.index()]);
        let read = |&id| (id, read::read(&image, &links, program, &links.modules[&id]));
        Ok(Answer { modules: solved.map(read).collect(), is_on_gpu, handoffs })
    }

    fn accept(&mut self, Answer { modules, is_on_gpu, handoffs }: Answer) {
        let checked = &mut self.checked;
        checked.handoffs += handoffs;
        let nodes = if is_on_gpu { &mut checked.nodes_gpu } else { &mut checked.nodes_cpu };
        for (id, result) in modules {
            (checked.program.modules[id.index()], checked.findings[id.index()]) = result;
            *nodes += self.units[id.index()].packed.nodes.len();
            self.is_checked[id.index()] = true;
        }
    }

    /// Runs the passes, and says whether the GPU solved the types.
    fn run_passes(
        &self,
        image: &mut Image,
        links: &Links<'_>,
        submitted: &[ModuleId],
        handoffs: &mut usize,
    ) -> Result<bool, Error> {
        let device = match self.backend {
            Backend::Gpu(kernels) => Submission::upload(kernels, image)?,
            Backend::Cpu => None,
        };
        let resolved = match &device {
            Some(device) => device.resolve(image, handoffs)?,
            None => cpu::resolve(image),
        };
        resolved.map_err(|node| self.malformed(image, links, node))?;
        for id in submitted {
            group::group(image, &links.modules[id]);
        }
        let is_on_gpu = match &device {
            Some(device) => device.solve(image, handoffs)?,
            None => false,
        };
        if !is_on_gpu {
            cpu::solve(image);
        }
        Ok(is_on_gpu)
    }

    /// Some modules and all that they need, in order.
    fn with_imports(&self, modules: &[ModuleId]) -> Vec<ModuleId> {
        let mut is_needed = vec![false; self.units.len()];
        modules.iter().for_each(|id| is_needed[id.index()] = true);
        for (index, unit) in self.units.iter().enumerate().rev() {
            if is_needed[index] {
                unit.imports.iter().for_each(|import| is_needed[import.index()] = true);
            }
        }
        (0..self.units.len()).filter(|&index| is_needed[index]).map(ModuleId::new).collect()
    }

    fn malformed(&self, image: &Image, links: &Links<'_>, node: u32) -> Error {
        let mut definitions = (0..).zip(&image.definitions.0);
        let (index, definition): (u32, _) = definitions
            .find(|(_, it)| (it.node..it.end).contains(&node))
            .expect("every node is in a definition");
        let module = ModuleId(definition.unit);
        let row = index - links.modules[&module].definitions.start;
        let root = self.units[module.index()].packed.definitions[row as usize].root;
        let node = root + (node - definition.node).saturating_sub(1);
        Error::Malformed { module, reason: format!("node {node} is invalid") }
    }
}
