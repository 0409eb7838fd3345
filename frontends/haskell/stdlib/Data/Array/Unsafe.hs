-- | Conversions that may share their cells. These copy, as GHC's do without optimisation.
module Data.Array.Unsafe (unsafeFreeze, unsafeThaw) where

import Data.Array.IArray
import Data.Array.MArray

unsafeFreeze :: (Ix i, MArray a e m, IArray b e) => a i e -> m (b i e)
unsafeFreeze marray = freeze marray

unsafeThaw :: (Ix i, IArray a e, MArray b e m) => a i e -> m (b i e)
unsafeThaw a = thaw a
