-- | The cells under references and arrays.
module Base.Store where

import Base.Core
import Base.Integer ()
import Base.Machine
import Base.Number

-- | The engine evaluates what it stores, so an element that may stay unevaluated goes in a box.
-- Only 'newBits' makes 'Bits', so their elements are 'Bool'.
data Store e = Boxed !(MutableArray (Result e)) | Unboxed !(MutableArray e) | Bits !Bytes

foreign import prim "%array.make" makeCells :: Int63 -> a -> MutableArray a
foreign import prim "%array.get" getCell :: MutableArray a -> Int63 -> a
foreign import prim "%array.set" setCell :: MutableArray a -> Int63 -> a -> ()

foreign import prim "%string.make" makeBytes :: Int63 -> Bytes
foreign import prim "%string.get64" getWord :: Bytes -> Int63 -> Int
foreign import prim "%string.set64" setWord :: Bytes -> Int63 -> Int -> ()
foreign import prim "%cast" toBit :: e -> Int63
foreign import prim "%cast" fromBit :: Int63 -> e

wordOf :: Int -> Int63
wordOf i = toInt63 (intShiftRight i (toInt63 6))

newBits :: Int -> IO (Store Bool)
newBits n = effect (\_ -> Bits (makeBytes (toInt63 (8 * (fromInt63 (wordOf n) + 1)))))

newBoxed, newUnboxed :: Int -> e -> IO (Store e)
newBoxed n x = effect (\_ -> Boxed (makeCells (toInt63 n) (Result x)))
newUnboxed n x = effect (\_ -> Unboxed (makeCells (toInt63 n) x))

fetch :: Store e -> Int -> Result e
fetch (Boxed cells) !i = getCell cells (toInt63 i)
fetch (Unboxed cells) !i = case getCell cells (toInt63 i) of !x -> Result x
fetch (Bits bytes) !i = case getWord bytes (wordOf i) of
  !word -> case fromBit (toInt63 (intShiftRight word (toInt63 i) `intAnd` 1)) of !x -> Result x

readStore :: Store e -> Int -> IO e
readStore store i = IO (\_ -> fetch store i)

writeStore :: Store e -> Int -> e -> IO ()
writeStore store i x = effect $ \_ -> case store of
  Boxed cells -> setCell cells (toInt63 i) (Result x)
  Unboxed cells -> setCell cells (toInt63 i) x
  Bits bytes -> case fromInt63 (toBit x) of
    !bit -> case getWord bytes (wordOf i) of
      !old -> setWord bytes (wordOf i) (old `intXor` (intShiftLeft 1 (toInt63 i) `intAnd` intXor old (negate bit)))

foreign import prim "%same" sameStore :: Store e -> Store e -> Bool

newtype IORef a = IORef (MutableArray (Result a))

foreign import prim "%same" sameRef :: IORef a -> IORef a -> Bool

instance Eq (IORef a) where
  a == b = sameRef a b
