-- | The functions that work on every kind of immutable array.
module Data.Array.IArray (IArray, Array, module Data.Array.IArray, module Data.Ix) where

import Base.Array
import Base.ArrayClass
import Data.Ix
import Prelude

infixl 9 !, //

array :: (IArray a e, Ix i) => (i, i) -> [(i, e)] -> a i e
array limits entries = makeArray (\new -> create (allocate new limits) (assign entries))

listArray :: (IArray a e, Ix i) => (i, i) -> [e] -> a i e
listArray limits xs = makeArray (\new -> create (allocate new limits) (fill xs))

accumArray :: (IArray a e, Ix i) => (e -> x -> e) -> e -> (i, i) -> [(i, x)] -> a i e
accumArray f start limits entries =
  makeArray (\new -> create (allocate new limits) (\a -> fill (repeat start) a >> accumulate f entries a))

(!) :: (IArray a e, Ix i) => a i e -> i -> e
a ! i = element (viewArray a) i

bounds :: (IArray a e, Ix i) => a i e -> (i, i)
bounds a = limitsOf (viewArray a)

indices :: (IArray a e, Ix i) => a i e -> [i]
indices a = range (bounds a)

elems :: (IArray a e, Ix i) => a i e -> [e]
elems a = elements (viewArray a)

assocs :: (IArray a e, Ix i) => a i e -> [(i, e)]
assocs a = entriesOf (viewArray a)

(//) :: (IArray a e, Ix i) => a i e -> [(i, e)] -> a i e
a // entries = makeArray (\new -> create (copy new (viewArray a)) (assign entries))

accum :: (IArray a e, Ix i) => (e -> x -> e) -> a i e -> [(i, x)] -> a i e
accum f a entries = makeArray (\new -> create (copy new (viewArray a)) (accumulate f entries))

amap :: (IArray a x, IArray a e, Ix i) => (x -> e) -> a i x -> a i e
amap f a = listArray (bounds a) (map f (elems a))

ixmap :: (IArray a e, Ix i, Ix j) => (i, i) -> (i -> j) -> a j e -> a i e
ixmap limits f a = listArray limits [a ! f i | i <- range limits]
