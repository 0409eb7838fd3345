//! The toy language, a model frontend.
