-- | Mutable arrays in a state thread.
module Data.Array.ST (STArray, STUArray, runSTArray, runSTUArray, module Data.Array.MArray) where

import Base.Array (Array)
import Base.ArrayClass
import Base.ST
import Data.Array.MArray
import Prelude

runSTArray :: (forall s. ST s (STArray s i e)) -> Array i e
runSTArray thread = runST (fmap (\(STArray a) -> a) thread)

runSTUArray :: (forall s. ST s (STUArray s i e)) -> UArray i e
runSTUArray thread = runST (fmap (\(STUArray a) -> UArray a) thread)
