//! Programs in Surface's notation, each run in the interpreter before and after optimisation.

mod classes;
mod control;
mod faults;
mod harness;
mod laziness;
mod linking;
mod matching;
mod optimiser;
mod verifier;
