{-# LANGUAGE KindSignatures #-}
import Data.Array.Base (numElements, unsafeAt, unsafeRead, unsafeWrite)
import Data.Array.ST
import Data.Kind (Type)
import Data.Proxy
import Control.Monad.ST.Unsafe (unsafeInterleaveST)
import GHC.Exts (groupWith, the)
import GHC.Float (float2Double)
import System.CPUTime
import System.Mem (performGC)
import Text.Show.Functions ()

newtype Wrapped (f :: Type -> Type) = Wrapped (f Int)

data Value = Primitive (Int -> Int)
  deriving (Show)

main :: IO ()
main = do
  before <- getCPUTime
  let table = runSTUArray $ do
        cells <- newArray (5 :: Int, 7) (1 :: Int)
        unsafeInterleaveST (unsafeRead cells 0) >>= unsafeWrite cells 2 . (+ 1)
        return cells
  print (numElements table, unsafeAt table 2, maxBound `asProxyTypeOf` (Proxy :: Proxy Bool))
  print (groupWith even [1 .. 5], the "aa", float2Double 0.1, Primitive succ)
  performGC
  getCPUTime >>= print . (>= before)
