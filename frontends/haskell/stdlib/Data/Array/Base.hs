-- | Arrays by offset from their first element. Unlike GHC's, an offset out of range still fails.
module Data.Array.Base
  ( IArray, MArray, UArray, STUArray, numElements, getNumElements, unsafeAt, unsafeRead, unsafeWrite
  , unsafeNewArray_, unsafeFreeze, unsafeThaw
  , array, listArray, accumArray, (!), bounds, indices, elems, assocs, (//), accum, amap, ixmap
  , newArray, newArray_, newListArray, readArray, writeArray, getBounds, getElems, getAssocs
  , mapArray, mapIndices, freeze, thaw
  ) where

import Base.Array (Array (..))
import Base.ArrayClass
import Base.Core (Result (..))
import Base.Store
import Data.Array.IArray
import Data.Array.MArray
import Data.Array.Unsafe
import Prelude

numElements :: (IArray a e, Ix i) => a i e -> Int
numElements a = case viewArray a of Array _ n _ -> n

getNumElements :: (MArray a e m, Ix i) => a i e -> m Int
getNumElements marray = withMutable marray (\(Array _ n _) -> return n)

unsafeAt :: (IArray a e, Ix i) => a i e -> Int -> e
unsafeAt a offset = case viewArray a of Array _ _ store -> case fetch store offset of Result x -> x

unsafeRead :: (MArray a e m, Ix i) => a i e -> Int -> m e
unsafeRead marray !offset = withMutable marray (\(Array _ _ store) -> readStore store offset)

unsafeWrite :: (MArray a e m, Ix i) => a i e -> Int -> e -> m ()
unsafeWrite marray !offset x = withMutable marray (\(Array _ _ store) -> writeStore store offset x)

unsafeNewArray_ :: (MArray a e m, Ix i) => (i, i) -> m (a i e)
unsafeNewArray_ limits = newArray_ limits
