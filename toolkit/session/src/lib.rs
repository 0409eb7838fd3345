//! Evaluation beside a compiled program, for the REPL and literate documents.
