-- | The cells under references and arrays.
module Base.Store where

import Base.Core
import Base.Machine (toInt63)

-- | The engine evaluates what it stores, so an element that may stay unevaluated goes in a box.
data Store e = Boxed !(MutableArray (Result e)) | Unboxed !(MutableArray e)

foreign import prim "%array.make" makeCells :: Int63 -> a -> MutableArray a
foreign import prim "%array.get" getCell :: MutableArray a -> Int63 -> a
foreign import prim "%array.set" setCell :: MutableArray a -> Int63 -> a -> ()

newBoxed, newUnboxed :: Int -> e -> IO (Store e)
newBoxed n x = effect (\_ -> Boxed (makeCells (toInt63 n) (Result x)))
newUnboxed n x = effect (\_ -> Unboxed (makeCells (toInt63 n) x))

fetch :: Store e -> Int -> Result e
fetch (Boxed cells) !i = getCell cells (toInt63 i)
fetch (Unboxed cells) !i = case getCell cells (toInt63 i) of !x -> Result x

readStore :: Store e -> Int -> IO e
readStore store i = IO (\_ -> fetch store i)

writeStore :: Store e -> Int -> e -> IO ()
writeStore store i x = effect $ \_ -> case store of
  Boxed cells -> setCell cells (toInt63 i) (Result x)
  Unboxed cells -> setCell cells (toInt63 i) x

foreign import prim "%same" sameStore :: Store e -> Store e -> Bool

newtype IORef a = IORef (MutableArray (Result a))

foreign import prim "%same" sameRef :: IORef a -> IORef a -> Bool

instance Eq (IORef a) where
  a == b = sameRef a b
