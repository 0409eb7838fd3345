-- | The names of kinds. Kind annotations are read by their shape, so these need only exist.
module Data.Kind (Type, Constraint) where

data Type

data Constraint
