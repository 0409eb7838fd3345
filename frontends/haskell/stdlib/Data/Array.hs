-- | Immutable arrays, strict in their bounds and indices and lazy in their elements.
module Data.Array (Array, module Data.Array, module Data.Ix) where

import Base.Array
import Base.Store (newBoxed)
import Data.Ix
import Prelude

infixl 9 !, //

array :: Ix i => (i, i) -> [(i, e)] -> Array i e
array limits entries = create (allocate boxed limits) (assign entries)

listArray :: Ix i => (i, i) -> [e] -> Array i e
listArray limits xs = create (allocate boxed limits) (fill xs)

accumArray :: Ix i => (e -> x -> e) -> e -> (i, i) -> [(i, x)] -> Array i e
accumArray f start limits entries = create (allocate (`newBoxed` start) limits) (accumulate f entries)

(!) :: Ix i => Array i e -> i -> e
a ! i = element a i

bounds :: Array i e -> (i, i)
bounds a = limitsOf a

indices :: Ix i => Array i e -> [i]
indices a = range (limitsOf a)

elems :: Array i e -> [e]
elems a = elements a

assocs :: Ix i => Array i e -> [(i, e)]
assocs a = entriesOf a

(//) :: Ix i => Array i e -> [(i, e)] -> Array i e
a // entries = create (copy boxed a) (assign entries)

accum :: Ix i => (e -> x -> e) -> Array i e -> [(i, x)] -> Array i e
accum f a entries = create (copy boxed a) (accumulate f entries)

ixmap :: (Ix i, Ix j) => (i, i) -> (i -> j) -> Array j e -> Array i e
ixmap limits f a = listArray limits [a ! f i | i <- range limits]
