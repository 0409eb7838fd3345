//! The Rust frontend.

mod capture;
mod error;
mod hir;
mod infer;
mod lower;
mod ownership;
mod traits;
mod ty;
mod typed;
