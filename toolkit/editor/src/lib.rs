//! The language server and the stage explorer.
