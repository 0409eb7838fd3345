//! The Rust frontend.

mod capture;
mod error;
mod expand;
mod hir;
mod infer;
mod library;
mod lower;
mod ownership;
mod resolve;
mod syntax;
#[cfg(test)]
mod testing;
mod traits;
mod ty;
mod typed;
