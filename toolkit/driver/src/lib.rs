//! The path from source files to diagnostics and running programs.
