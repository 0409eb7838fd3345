-- | Immutable arrays that are strict in their elements.
module Data.Array.Unboxed (UArray, module Data.Array.IArray) where

import Base.ArrayClass (UArray)
import Data.Array.IArray
