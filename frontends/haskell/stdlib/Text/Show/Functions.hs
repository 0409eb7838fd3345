-- | Lets a type that holds functions derive Show.
module Text.Show.Functions () where

instance Show (a -> b) where
  show _ = "<function>"
