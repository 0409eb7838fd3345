//! Language extensions, and the pragmas that turn them on.

use frontdoor_sdk::surface::Span;
use frontdoor_sdk::{Code, Diagnostic};

macro_rules! extensions {
    ($($name:ident)*) => {
        /// An extension that this frontend implements.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Extension { $($name,)* }

        impl Extension {
            fn named(name: &str) -> Option<Self> {
                match name {
                    $(stringify!($name) => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}

extensions! {
    BangPatterns BinaryLiterals BlockArguments ConstrainedClassMethods DeriveAnyClass DeriveFoldable
    DeriveFunctor DeriveGeneric DeriveTraversable DerivingStrategies EmptyCase
    ExistentialQuantification ExplicitForAll FlexibleContexts FlexibleInstances
    FunctionalDependencies GADTs GADTSyntax GeneralizedNewtypeDeriving ImportQualifiedPost
    InstanceSigs KindSignatures LambdaCase MultiParamTypeClasses MultiWayIf NamedFieldPuns
    NoImplicitPrelude NoMonomorphismRestriction NumericUnderscores OverloadedStrings
    ParallelListComp RankNTypes RecordWildCards ScopedTypeVariables StandaloneDeriving StrictData
    TupleSections TypeApplications TypeOperators TypeSynonymInstances UndecidableInstances
    UnicodeSyntax ViewPatterns
}

/// Extensions that Haskell 2010 already includes, or that have no bearing on what a program does.
const HARMLESS: &[&str] = &[
    "Haskell2010",
    "DeriveDataTypeable",
    "DoAndIfThenElse",
    "EmptyDataDecls",
    "EmptyDataDeriving",
    "ForeignFunctionInterface",
    "ImplicitPrelude",
    "MonadFailDesugaring",
    "MonomorphismRestriction",
    "PatternGuards",
    "PostfixOperators",
    "RelaxedPolyRec",
    "Safe",
    "Trustworthy",
    "Unsafe",
];

impl Extension {
    /// The error for using it when it is off. `thing` is singular, as in "a tuple section".
    pub(crate) fn missing(self, span: Span, thing: &str) -> Diagnostic {
        Diagnostic::error(Code::SYNTAX, span, format!("{thing} needs the {self:?} extension"))
            .note(format!("put `{{-# LANGUAGE {self:?} #-}}` at the top of the file"))
    }

    fn implies(self) -> &'static [Self] {
        match self {
            Self::DeriveTraversable => &[Self::DeriveFunctor, Self::DeriveFoldable],
            Self::ExistentialQuantification | Self::RankNTypes | Self::ScopedTypeVariables => {
                &[Self::ExplicitForAll]
            }
            Self::FlexibleInstances => &[Self::TypeSynonymInstances],
            Self::FunctionalDependencies => &[Self::MultiParamTypeClasses],
            Self::GADTs => &[Self::GADTSyntax],
            Self::MultiParamTypeClasses => &[Self::ConstrainedClassMethods],
            _ => &[],
        }
    }
}

/// The extensions that are on in one file.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extensions(u64);

impl Extensions {
    /// Every extension that only allows more programs.
    pub(crate) const LIBRARY: Self = Self(
        !(1 << Extension::OverloadedStrings as u32
            | 1 << Extension::DeriveAnyClass as u32
            | 1 << Extension::StrictData as u32
            | 1 << Extension::NoImplicitPrelude as u32
            | 1 << Extension::NoMonomorphismRestriction as u32),
    );

    pub(crate) fn has(self, extension: Extension) -> bool {
        self.0 & 1 << extension as u32 != 0
    }

    /// Turns on what a `LANGUAGE` pragma names, and tells whether that is supported.
    pub(crate) fn enable(&mut self, name: &str) -> bool {
        let name = match name {
            "Rank2Types" | "PolymorphicComponents" => "RankNTypes",
            "GeneralisedNewtypeDeriving" => "GeneralizedNewtypeDeriving",
            "RecordPuns" => "NamedFieldPuns",
            name => name,
        };
        Extension::named(name).map(|extension| self.add(extension)).is_some()
            || HARMLESS.contains(&name)
    }

    fn add(&mut self, extension: Extension) {
        self.0 |= 1 << extension as u32;
        extension.implies().iter().for_each(|&implied| self.add(implied));
    }
}
