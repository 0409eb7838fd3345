-- | Parallel arrays, whose elements are evaluated in full. Import this module qualified.
--
-- Operators are associative with the given neutral element, and that of 'hist' is also commutative.
-- This module is not part of GHC's libraries.
module Par (Par, fromList, toList, length, get, (!), init, map, reduce, scan, hist) where

import Base.Machine (fromInt63, toInt63)
import Base.Store (getCell, makeCells, setCell)
import Base.Core hiding (map)
import Prelude hiding (init, length, map)
import qualified Prelude

infixl 9 !

data Par a
data Style a

foreign import prim "runtime.par.lazily" lazily :: Style a
foreign import prim "runtime.par.of-array-as" fromCells :: Style a -> MutableArray a -> Par a
foreign import prim "runtime.par.to-array" toCells :: Par a -> MutableArray a
foreign import prim "runtime.par.length" size :: Par a -> Int63
foreign import prim "runtime.par.get" element :: Par a -> Int63 -> a
foreign import prim "runtime.par.init-as" initAs :: Style a -> Int63 -> (Int63 -> a) -> Par a
foreign import prim "runtime.par.map-as" mapAs :: Style b -> (a -> b) -> Par a -> Par b
foreign import prim "runtime.par.reduce-as" reduceAs :: Style a -> (a -> a -> a) -> a -> Par a -> a
foreign import prim "runtime.par.scan-as" scanAs :: Style a -> (a -> a -> a) -> a -> Par a -> Par a
foreign import prim "runtime.par.hist-as" histAs
  :: Style a -> (Int -> Int63) -> (a -> a -> a) -> a -> Int63 -> Par Int -> Par a -> Par a
foreign import prim "runtime.par.narrow" narrow :: Int -> Int63

fromList :: [a] -> Par a
fromList [] = initAs lazily (narrow 0) (\_ -> undefined)
fromList xs@(first : _) = fill 0 xs
  where
    cells = makeCells (narrow (Prelude.length xs)) first
    fill _ [] = fromCells lazily cells
    fill !i (x : rest) = setCell cells (toInt63 i) x `seq` fill (i + 1) rest

toList :: Par a -> [a]
toList xs = let !cells = toCells xs in [getCell cells (toInt63 i) | i <- [0 .. length xs - 1]]

length :: Par a -> Int
length xs = fromInt63 (size xs)

get, (!) :: Par a -> Int -> a
get xs i = element xs (narrow i)
xs ! i = get xs i

-- | When several elements fail, the lowest index's exception is the one thrown.
init :: Int -> (Int -> a) -> Par a
init n f = initAs lazily (narrow n) (\i -> f $! fromInt63 i)

map :: (a -> b) -> Par a -> Par b
map f xs = mapAs lazily f xs

reduce :: (a -> a -> a) -> a -> Par a -> a
reduce op neutral xs = reduceAs lazily op neutral xs

-- | Inclusive.
scan :: (a -> a -> a) -> a -> Par a -> Par a
scan op neutral xs = scanAs lazily op neutral xs

-- | Keys outside @0 .. bins - 1@ are ignored.
hist :: (a -> a -> a) -> a -> Int -> Par Int -> Par a -> Par a
hist op neutral bins keys values
  | length keys /= length values = errorWithoutStackTrace "Par.hist: the lengths differ"
  | otherwise = histAs lazily narrow op neutral (narrow bins) keys values
