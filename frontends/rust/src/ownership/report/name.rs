//! What places and regions are called.

use frontdoor_sdk::Diagnostic;
use frontdoor_sdk::surface::Span;

use super::Reporter;
use crate::hir::LocalId;
use crate::ownership::event::Outer;
use crate::ownership::place::{Place, Root, Step};
use crate::typed::Local;

impl Reporter<'_> {
    pub(super) fn local(&self, local: LocalId) -> &Local {
        &self.body.locals[local.0 as usize]
    }

    /// The variable that a place starts at.
    pub(super) fn variable(&self, place: &Place) -> Option<&Local> {
        match place.root {
            Root::Local(local) => Some(self.local(local)),
            _ => None,
        }
    }

    /// A place as it could be written. One in a temporary has no name.
    pub(super) fn name(&self, place: &Place) -> Option<String> {
        let mut name = match place.root {
            Root::Local(local) => self.local(local).name.to_string(),
            Root::Static(def) => self.cx.program[def].ident.name.to_string(),
            Root::Temporary(_) | Root::Promoted(_) => return None,
        };
        // A field or an index follows pointers by itself, so only the last ones are written.
        let mut stars = 0;
        for (step, _) in &place.path {
            stars = if *step == Step::Deref { stars + 1 } else { 0 };
            match *step {
                Step::Field(owner, index) => {
                    match owner.and_then(|it| self.cx.program[it].kind.fields()) {
                        Some(fields) => name += &format!(".{}", fields.list[index].ident.name),
                        None => name += &format!(".{index}"),
                    }
                }
                Step::Index => name += "[_]",
                Step::Elements(..) => name += "[..]",
                Step::Deref => {}
            }
        }
        Some("*".repeat(stars) + &name)
    }

    pub(super) fn quoted(&self, place: &Place) -> String {
        self.name(place).map_or("a value".into(), |name| format!("`{name}`"))
    }

    /// What to call a region, and where to point if that name is made up. `number` tells apart
    /// those in one message.
    pub(super) fn region(&self, region: Outer, number: u8) -> (String, Option<Span>) {
        let made_up = |span| (format!("'{number}"), span);
        match region {
            Outer::Static => ("'static".into(), None),
            Outer::Lifetime(id) | Outer::Type(id) => match self.cx.program[id].ident {
                ident if ident.name == "'_" => made_up(Some(ident.span)),
                ident => (ident.name.to_string(), None),
            },
            Outer::Opaque(span) | Outer::Parameter(span) => made_up(Some(span)),
            Outer::Environment(_) => made_up(self.closure.map(|it| it.1)),
            Outer::Enclosing => made_up(None),
        }
    }

    /// Says what a made-up name for a region means.
    pub(super) fn introduce(
        &self,
        diagnostic: Diagnostic,
        region: Outer,
        number: u8,
    ) -> Diagnostic {
        match (region, self.region(region, number)) {
            (Outer::Environment(_), (name, Some(span))) => {
                diagnostic.label(span, format!("`{name}` lasts for one call of this closure"))
            }
            (Outer::Enclosing, (name, _)) => {
                diagnostic.note(format!("`{name}` is a lifetime that is fixed outside the closure"))
            }
            (_, (name, Some(span))) => {
                diagnostic.label(span, format!("call this lifetime `{name}`"))
            }
            (_, (_, None)) => diagnostic,
        }
    }
}
