-- | The class alone, so that it can be derived. Types have no generic representation.
module GHC.Generics (Generic) where

class Generic a
