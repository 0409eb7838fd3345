-- | The functions that work on every kind of mutable array.
module Data.Array.MArray (MArray, module Data.Array.MArray, module Data.Ix) where

import Base.Array
import Base.ArrayClass
import Data.Ix
import Prelude

newArray :: (MArray a e m, Ix i) => (i, i) -> e -> m (a i e)
newArray limits x = newListArray limits (repeat x)

newArray_ :: (MArray a e m, Ix i) => (i, i) -> m (a i e)
newArray_ limits = newListArray limits []

newListArray :: (MArray a e m, Ix i) => (i, i) -> [e] -> m (a i e)
newListArray limits xs = makeMutable (\new -> allocate new limits >>= \a -> fill xs a >> return a)

readArray :: (MArray a e m, Ix i) => a i e -> i -> m e
readArray marray i = withMutable marray (\a -> readAt a i)

writeArray :: (MArray a e m, Ix i) => a i e -> i -> e -> m ()
writeArray marray i x = withMutable marray (\a -> writeAt a i x)

getBounds :: (MArray a e m, Ix i) => a i e -> m (i, i)
getBounds marray = withMutable marray (return . limitsOf)

getElems :: (MArray a e m, Ix i) => a i e -> m [e]
getElems marray = withMutable marray (fmap elements . copy boxed)

getAssocs :: (MArray a e m, Ix i) => a i e -> m [(i, e)]
getAssocs marray = withMutable marray (fmap entriesOf . copy boxed)

mapArray :: (MArray a x m, MArray a e m, Ix i) => (x -> e) -> a i x -> m (a i e)
mapArray f marray = withMutable marray return >>= \a -> makeMutable (\new -> copyWith new f a)

mapIndices :: (MArray a e m, Ix i, Ix j) => (i, i) -> (i -> j) -> a j e -> m (a i e)
mapIndices limits f marray = mapM (readArray marray . f) (range limits) >>= newListArray limits

freeze :: (Ix i, MArray a e m, IArray b e) => a i e -> m (b i e)
freeze marray = withMutable marray (fmap frozen . copy boxed)
  where
    frozen snapshot = makeArray (\new -> create (copy new snapshot) (\_ -> return ()))

thaw :: (Ix i, IArray a e, MArray b e m) => a i e -> m (b i e)
thaw a = makeMutable (\new -> copy new (viewArray a))
