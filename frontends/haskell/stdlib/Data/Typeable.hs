-- | The class alone, which older programs derive for their exceptions. Types have no representation.
module Data.Typeable (Typeable) where

class Typeable a

instance Typeable a
