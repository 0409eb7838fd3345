import Control.Monad
import Data.Array.IO
import Data.Array.ST
import Data.Array.Unboxed

thirds :: Int -> UArray Int Bool
thirds n = runSTUArray $ do
  flags <- newArray (-1, n) True
  forM_ [-1 .. n] $ \i -> when (i `mod` 3 /= 0) (writeArray flags i False)
  return flags

main :: IO ()
main = do
  forM_ [-2, -1, 61, 62, 63, 127, 200] $ \n -> print [i | (i, True) <- assocs (thirds n)]
  print (thirds 2 // [(1, True), (0, False)], amap not (thirds 2), thirds 70 == thirds 70)
  print (accumArray (/=) False (0, 3) [(1, True), (2, True), (1, True)] :: UArray Int Bool)
  flags <- newArray ((0, 0), (8, 8)) False :: IO (IOUArray (Int, Int) Bool)
  writeArray flags (7, 0) (length "lazy" == 4)
  frozen <- freeze flags :: IO (Array (Int, Int) Bool)
  writeArray flags (7, 0) False
  now <- getElems flags
  print ([i | (i, True) <- assocs frozen], or now, flags == flags)
