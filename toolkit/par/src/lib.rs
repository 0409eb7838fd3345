//! Data-parallel operations on the GPU.
