//! Serialising a module for another [`Program`](super::Program), where the modules have other ids.
//!
//! A [`ModuleId`] is written as its position in a list that both sides can make. Serde has no way to
//! pass that list down, so the thread holds it. Unlike a walk over the tables, this can miss no id.

use std::cell::RefCell;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::ModuleId;

thread_local! {
    static AMONG: RefCell<Vec<ModuleId>> = const { RefCell::new(Vec::new()) };
}

const UNLISTED: &str = "it mentions a module that is not listed";

impl ModuleId {
    /// Runs `work`, which serialises or deserialises Core that mentions only these modules.
    pub fn among<T>(modules: Vec<Self>, work: impl FnOnce() -> T) -> T {
        let outer = AMONG.replace(modules);
        let result = work();
        AMONG.set(outer);
        result
    }
}

impl Serialize for ModuleId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let position = AMONG.with_borrow(|modules| modules.iter().position(|id| id == self));
        position.ok_or_else(|| ser::Error::custom(UNLISTED))?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ModuleId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let position = usize::deserialize(deserializer)?;
        let id = AMONG.with_borrow(|modules| modules.get(position).copied());
        id.ok_or_else(|| de::Error::custom(UNLISTED))
    }
}
