//! The frontdoor command.
