//! A model of the protocols.
