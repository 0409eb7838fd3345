//! The Rust frontend.
