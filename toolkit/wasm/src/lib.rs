//! The WebAssembly back end and its embedded engine.
