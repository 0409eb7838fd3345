//! The checker: from packed modules to Core, on the GPU or on the CPU with identical results.
//!
//! The host links a batch of modules into one image. Either side then validates it and resolves its
//! names; the host groups the definitions; that side emits constraints, solves them and covers the
//! matches; and the host reads the answer back. The two sides share their table layouts (`layout`)
//! and their typing rules (`rules`).
//!
//! This crate knows no source language, words no message and does no I/O.

// Only the other crates of the same release may depend on this one.
#![doc(hidden)]

mod batch;
mod cpu;
mod gpu;
mod group;
mod image;
mod layout;
mod link;
mod read;
mod rules;
#[cfg(test)]
mod tests;

use frontdoor_core::typed::{ModuleId, Program};
use frontdoor_surface::Finding;
use frontdoor_surface::packed::Packed;

pub use batch::{MAX_NODES, check, resume};
pub use gpu::Kernels;

/// A module to check.
#[derive(Clone, Debug)]
pub struct Unit {
    /// The module.
    pub packed: Packed,
    /// For each of its imports, the earlier unit of the batch that it means.
    pub imports: Vec<ModuleId>,
}

/// Where the passes run.
#[derive(Clone, Copy)]
pub enum Backend<'a> {
    /// On the threads of the current rayon pool.
    Cpu,
    /// On a device.
    Gpu(&'a Kernels),
}

/// The result of checking a batch.
#[derive(Clone, Debug, Default)]
pub struct Checked {
    /// A module for each unit.
    pub program: Program,
    /// What is wrong with each, in source order.
    pub findings: Vec<Vec<Finding>>,
    /// How many nodes had their types solved on the GPU.
    pub nodes_gpu: usize,
    /// How many on the CPU: all of them, or those of modules too large for the device.
    pub nodes_cpu: usize,
    /// How many definitions' names and matches' coverage a lane gave up to the CPU.
    pub handoffs: usize,
}

/// Why a batch could not be checked. What is wrong with a well-formed module is a [`Finding`].
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A module breaks the rules of the packed format.
    #[error("the packed module is malformed: {reason}")]
    Malformed {
        /// The unit.
        module: ModuleId,
        /// The rule, or the node that breaks one.
        reason: String,
    },
    /// The device failed.
    #[error(transparent)]
    Device(#[from] frontdoor_gpu::Error),
}
