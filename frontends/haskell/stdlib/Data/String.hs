-- | Strings, and the class of overloaded string literals.
module Data.String (String, IsString (..), lines, words, unlines, unwords) where

import Base.Core
import Base.List
