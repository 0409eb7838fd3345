//! Adapters, buffers and compute kernels over wgpu.
