//! Divides a batch into submissions, and takes each through the passes.

use frontdoor_core::typed::{Module, ModuleId, Program};

use crate::gpu::Submission;
use crate::image::Image;
use crate::layout::*;
use crate::link::{self, Links};
use crate::{Backend, Checked, Error, Unit, cpu, group, read};

/// The most nodes in one submission on the CPU. Levels and sources have 28 bits for a node, and the
/// heap has 30 for an address.
const CPU_CAPACITY: usize = 1 << 24;

/// Checks modules, each of which comes after those that it imports.
///
/// Reading Core back recurses as deeply as the source nests, so call this on a large stack.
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
    let ids = (0..units.len()).map(ModuleId::new);
    let modules =
        ids.clone().zip(units).map(|(id, unit)| outline(id, unit)).collect::<Result<_, _>>()?;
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
    let capacity = match backend {
        Backend::Cpu => CPU_CAPACITY,
        Backend::Gpu(kernels) => kernels.capacity.min(CPU_CAPACITY),
    };
    loop {
        // A module that is too large on its own is still taken, alone.
        let mut size = 0;
        let waiting = ids.clone().filter(|id| !batch.is_checked[id.index()]);
        let submitted = waiting.take_while(|id| {
            let is_first = size == 0;
            size += 1 + size_of(&units[id.index()]);
            is_first || size <= capacity
        });
        match Vec::from_iter(submitted).as_slice() {
            [] => return Ok(batch.checked),
            submitted => batch.submit(submitted)?,
        }
    }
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
    if size_of(unit) > CPU_CAPACITY {
        return Err(malformed(format!("it has more than {CPU_CAPACITY} nodes")));
    }
    Ok(Module { imports: imports.clone(), ..link::outline(packed) })
}

struct Batch<'a> {
    units: &'a [Unit],
    backend: Backend<'a>,
    checked: Checked,
    is_checked: Vec<bool>,
}

impl Batch<'_> {
    /// Checks some modules together. The first always gets checked; others may be deferred.
    fn submit(&mut self, submitted: &[ModuleId]) -> Result<(), Error> {
        let modules = self.with_imports(submitted);
        let (mut image, links) = link::link(self.units, &self.checked.program, &modules, |id| {
            self.is_checked[id.index()]
        });
        let is_on_gpu = self.run_passes(&mut image, &links, submitted)?;

        let mut is_deferred = vec![false; self.units.len()];
        for group in image.groups.0.iter().filter(|group| group.status == DEFERRED) {
            is_deferred[group.unit as usize] = true;
        }
        for id in submitted {
            let (index, unit) = (id.index(), &self.units[id.index()]);
            if is_deferred[index]
                || unit.imports.iter().any(|import| !self.is_checked[import.index()])
            {
                continue;
            }
            let checked = &mut self.checked;
            (checked.program.modules[index], checked.findings[index]) =
                read::read(&image, &links, &checked.program, &links.modules[id]);
            *(if is_on_gpu { &mut checked.nodes_gpu } else { &mut checked.nodes_cpu }) +=
                unit.packed.nodes.len();
            self.is_checked[index] = true;
        }
        Ok(())
    }

    /// Runs the passes, and says whether the GPU solved the types.
    fn run_passes(
        &mut self,
        image: &mut Image,
        links: &Links<'_>,
        submitted: &[ModuleId],
    ) -> Result<bool, Error> {
        let device = match self.backend {
            Backend::Gpu(kernels) => Submission::upload(kernels, image)?,
            Backend::Cpu => None,
        };
        let resolved = match &device {
            Some(device) => device.resolve(image, &mut self.checked.handoffs)?,
            None => cpu::resolve(image),
        };
        resolved.map_err(|node| self.malformed(image, links, node))?;
        for id in submitted {
            group::group(image, &links.modules[id]);
        }
        let is_on_gpu = match &device {
            Some(device) => device.solve(image, &mut self.checked.handoffs)?,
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
