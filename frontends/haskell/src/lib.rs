//! The Haskell frontend.
