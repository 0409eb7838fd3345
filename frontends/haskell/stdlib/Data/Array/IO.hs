-- | Mutable arrays in IO.
module Data.Array.IO (IOArray, IOUArray, module Data.Array.MArray) where

import Base.ArrayClass (IOArray, IOUArray)
import Data.Array.MArray
