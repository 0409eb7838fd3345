//! Moving a module to another [`Program`](super::Program), where the modules have other ids.

use super::{Evidence, ExprKind, Global, Head, Module, ModuleId, PatternKind};

impl Module {
    /// Visits every mention of a module, this one included.
    pub fn renumber(&mut self, mut visit: impl FnMut(&mut ModuleId)) {
        let visit = &mut visit;
        self.imports.iter_mut().for_each(&mut *visit);
        for instance in &mut self.instances {
            visit(&mut instance.class.module);
            instance.superclasses.iter_mut().for_each(|evidence| evidence.renumber(visit));
        }
        self.exprs.iter_mut().for_each(|expr| expr.kind.renumber(visit));
        for pattern in &mut self.patterns {
            if let PatternKind::Construct(constructor, _) = &mut pattern.kind {
                visit(&mut constructor.module);
            }
        }
        for ty in &mut self.types {
            match &mut ty.head {
                Head::Data(Global { module, .. })
                | Head::Class(Global { module, .. })
                | Head::Forall(Global { module, .. }) => visit(module),
                Head::Builtin(_) | Head::Variable(_) | Head::Error => {}
            }
        }
    }
}

impl ExprKind {
    fn renumber(&mut self, visit: &mut impl FnMut(&mut ModuleId)) {
        match self {
            Self::Global(definition, _) => visit(&mut definition.module),
            Self::Construct(constructor, _)
            | Self::Update(_, constructor, _)
            | Self::Field(_, constructor, _)
            | Self::SetField(_, constructor, ..) => visit(&mut constructor.module),
            Self::Supply(_, all) => all.iter_mut().for_each(|evidence| evidence.renumber(visit)),
            Self::Method(evidence, class, _) => {
                evidence.renumber(visit);
                visit(&mut class.module);
            }
            Self::Dictionary(evidence) => evidence.renumber(visit),
            Self::Literal(_)
            | Self::Local(..)
            | Self::Primitive(_)
            | Self::Lambda(..)
            | Self::Apply(..)
            | Self::Block(..)
            | Self::If(..)
            | Self::Tuple(_)
            | Self::Array(_)
            | Self::SetLocal(..)
            | Self::Match(..)
            | Self::Try(..)
            | Self::Finally(..)
            | Self::Loop(_)
            | Self::Labelled(..)
            | Self::Exit(..)
            | Self::Delay(_)
            | Self::Abstract(..)
            | Self::Error => {}
        }
    }
}

impl Evidence {
    fn renumber(&mut self, visit: &mut impl FnMut(&mut ModuleId)) {
        match self {
            Self::Given(_) => {}
            Self::Instance(instance, context) => {
                visit(&mut instance.module);
                context.iter_mut().for_each(|evidence| evidence.renumber(visit));
            }
            Self::Superclass(evidence, class, _) => {
                evidence.renumber(visit);
                visit(&mut class.module);
            }
        }
    }
}
