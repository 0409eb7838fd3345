//! The passes in WGSL. Each has a module of the same name in `cpu/`, which must agree with it.

mod submission;

use std::time::Duration;

use frontdoor_gpu::{Access, Device, Error, Kernel};

use crate::layout;
pub(crate) use submission::Submission;

/// How many words of the largest buffer one node may need: its share of the heap.
const WORDS_PER_NODE: usize = 32;

/// The checker's pipelines on one device. Making them is slow, so keep them for many batches.
pub struct Kernels {
    device: Device,
    /// How many nodes one submission can hold.
    pub(crate) capacity: usize,
    validate: Kernel,
    climb: Kernel,
    bind: Kernel,
    resolve: Kernel,
    emit: Kernel,
    solve: Kernel,
    cover: Kernel,
}

impl Kernels {
    /// Compiles the kernels.
    pub fn new(device: &Device) -> Result<Self, Error> {
        let shared = layout::wgsl() + include_str!("tables.wgsl") + include_str!("main.wgsl");
        let kernel = |label: &str, sources: &[&str], bindings: usize| {
            let mut access = vec![Access::Write; bindings];
            access[..2].fill(Access::Read);
            device.kernel(label, &(shared.clone() + &sources.concat()), &access)
        };
        let scoping = |label, source| kernel(label, &[include_str!("scopes.wgsl"), source], 7);
        let typing = |label, source| kernel(label, &[include_str!("facts.wgsl"), source], 10);
        Ok(Self {
            device: device.clone(),
            capacity: device.largest_binding() / WORDS_PER_NODE,
            validate: scoping("validate", include_str!("validate.wgsl"))?,
            climb: scoping("climb", include_str!("climb.wgsl"))?,
            bind: scoping("bind", include_str!("bind.wgsl"))?,
            resolve: scoping("resolve", include_str!("resolve.wgsl"))?,
            emit: typing("emit", include_str!("emit.wgsl"))?,
            solve: typing(
                "solve",
                concat!(
                    include_str!("solve.wgsl"),
                    include_str!("unify.wgsl"),
                    include_str!("substitute.wgsl"),
                    include_str!("arrange.wgsl"),
                    include_str!("variant.wgsl"),
                    include_str!("settle.wgsl")
                ),
            )?,
            cover: typing("cover", include_str!("cover.wgsl"))?,
        })
    }

    /// How long each kernel took to compile.
    pub fn compile_times(&self) -> Vec<(&'static str, Duration)> {
        let kernels = [
            ("validate", &self.validate),
            ("climb", &self.climb),
            ("bind", &self.bind),
            ("resolve", &self.resolve),
            ("emit", &self.emit),
            ("solve", &self.solve),
            ("cover", &self.cover),
        ];
        kernels.map(|(label, kernel)| (label, kernel.compile_time())).into()
    }
}
