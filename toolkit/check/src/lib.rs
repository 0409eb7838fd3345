//! Name resolution, type inference and coverage, on the GPU and on the CPU.
