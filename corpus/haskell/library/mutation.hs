import Control.Monad
import Control.Monad.ST
import Data.Array.IO
import Data.Array.ST
import Data.Array.Unboxed
import Data.IORef
import Data.STRef

sieve :: Int -> UArray Int Bool
sieve n = runSTUArray $ do
  prime <- newArray (2, n) True
  forM_ [2 .. n] $ \i -> do
    isPrime <- readArray prime i
    when isPrime $ forM_ [i * i, i * i + i .. n] $ \j -> writeArray prime j False
  return prime

total :: [Int] -> Int
total xs = runST $ do
  ref <- newSTRef 0
  mapM_ (modifySTRef' ref . (+)) xs
  readSTRef ref

main :: IO ()
main = do
  print [i | (i, True) <- assocs (sieve 30)]
  print (total [1 .. 10], total [], runSTArray (newListArray (0, 1) ["a", "b"]))
  print (amap (* 2) (listArray (0, 2) [1.5, 2, 3]) // [(1, 0)] :: UArray Int Double)
  cells <- newListArray (1, 3) [10, 20, 30] :: IO (IOUArray Int Int)
  before <- getElems cells
  frozen <- freeze cells :: IO (Array Int Int)
  thawed <- thaw frozen :: IO (IOArray Int Int)
  writeArray cells 2 0
  writeArray thawed 3 undefined
  getAssocs cells >>= \after -> print (before, frozen, after)
  mapArray (+ 1) thawed >>= (`readArray` 2) >>= print
  [a, b] <- replicateM 2 (newIORef 'x')
  old <- readIORef a
  atomicModifyIORef' a (\c -> (succ c, [c, c])) >>= putStrLn
  mapM readIORef [a, b] >>= \new -> print (old, new, a == a, a == b, cells == cells)
