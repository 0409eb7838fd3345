//! Where a program was when it failed, and which of its functions those places are in.

use std::collections::BTreeMap;
use std::sync::Arc;

use frontdoor_surface::Span;

use crate::ir::{Locate, Site};
use crate::tree::uncast;
use crate::typed::{BinderId, ExprId, ExprKind, Module, PatternKind, Program, Role, Statement};

/// The calls in the user's code that were waiting when a program failed, innermost first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Backtrace {
    /// Each frame's sites, and how many such frames there were in a row. A frame has more than one
    /// site if calls were inlined in it.
    pub frames: Vec<(Vec<Site>, u32)>,
    /// Whether there were more.
    pub is_cut: bool,
}

impl Backtrace {
    /// How many different frames an engine keeps.
    pub const MAX_FRAMES: usize = 62;

    /// Adds the next frame outwards, unless it is library code.
    pub(crate) fn extend_to(&mut self, site: Option<Site>) {
        let Some(site) = site else { return };
        let is_full = self.frames.len() == Self::MAX_FRAMES;
        match self.frames.last_mut() {
            Some((sites, count)) if *sites == [site] && !self.is_cut => *count += 1,
            _ if is_full => self.is_cut = true,
            _ => self.frames.push((vec![site], 1)),
        }
    }

    /// Puts the site to blame first, unless that is the call which the first frame was making.
    pub fn starting_at(mut self, sites: Vec<Site>) -> Self {
        if !sites.is_empty() && self.frames.first().is_none_or(|frame| frame.0[0] != sites[0]) {
            self.frames.insert(0, (sites, 1));
        }
        self
    }
}

/// For each place where a user's expression starts, the named function or value that it is in.
pub struct Owners(BTreeMap<Place, (Option<Arc<str>>, Span)>);

/// A file, a line and a column.
type Place = (Arc<str>, u32, u32);

impl Owners {
    /// Reads every definition that is not a library's.
    pub fn new(program: &Program, locate: &dyn Locate) -> Self {
        let mut owners = Self(BTreeMap::new());
        for module in &program.modules {
            for definition in &module.definitions {
                let name = match &definition.role {
                    Role::Named(name) | Role::Method(name) | Role::Implementation(name) => {
                        Some(name.text.clone())
                    }
                    Role::Run | Role::Hook(_) => None,
                };
                if !locate.locate(definition.span).library {
                    owners.add(module, definition.value, name, locate);
                }
            }
        }
        owners
    }

    fn add(&mut self, module: &Module, root: ExprId, name: Option<Arc<str>>, locate: &dyn Locate) {
        let (mut pending, mut inner) = (vec![root], Vec::new());
        while let Some(id) = pending.pop() {
            let (expr, known) = (&module[id], inner.len());
            let at = locate.locate(expr.span);
            self.0.insert((at.file, at.line, at.column), (name.clone(), expr.span));
            if let ExprKind::Block(statements, _) = &expr.kind {
                inner.extend(statements.iter().flat_map(|it| local_functions(module, it)));
            }
            let is_own = |part: &ExprId| inner[known..].iter().all(|it| it.1 != *part);
            pending.extend(expr.kind.parts().into_iter().filter(is_own));
        }
        for (binder, value) in inner {
            // A frontend's own helpers, such as the body of a loop, have names that no user wrote.
            let own = &module[binder].name.name.text;
            let is_written = own.starts_with(|first: char| first.is_alphabetic());
            self.add(
                module,
                value,
                if is_written { Some(own.clone()) } else { name.clone() },
                locate,
            );
        }
    }

    /// The name around a site in this file, unless it is at the top level, and the nearest expression
    /// that starts there or before.
    pub fn of(&self, file: &Arc<str>, site: Site) -> Option<(Option<&str>, Span)> {
        let before = (file.clone(), 0, 0)..=(file.clone(), site.line(), site.column());
        self.0.range(before).next_back().map(|(_, (name, span))| (name.as_deref(), *span))
    }
}

fn local_functions(module: &Module, statement: &Statement) -> Vec<(BinderId, ExprId)> {
    let mut bound = match statement {
        Statement::Rec(all) => all.iter().map(|it| (it.binder, it.operand.value)).collect(),
        Statement::Let(pattern, operand) => match module[*pattern].kind {
            PatternKind::Bind(binder) => vec![(binder, operand.value)],
            _ => Vec::new(),
        },
        Statement::Do(_) => Vec::new(),
    };
    bound.retain(|&(_, value)| {
        matches!(module[uncast(module, value)].kind, ExprKind::Lambda(..) | ExprKind::Abstract(..))
    });
    bound
}
