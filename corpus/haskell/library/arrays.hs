import Control.Exception
import Data.Array

main :: IO ()
main = do
  let a = listArray (1, 4) "door" :: Array Int Char
      grid = array ((0, 'a'), (1, 'b')) [((i, c), replicate (i + 1) c) | i <- [0, 1], c <- "ab"]
      fibs = listArray (0, 20) (0 : 1 : [fibs ! (i - 1) + fibs ! (i - 2) | i <- [2 ..]]) :: Array Int Integer
  print (a, Just grid, fibs ! 20)
  print (a // [(1, 'p')], a, bounds grid, indices grid, fmap length grid)
  print (accumArray (flip (:)) [] (False, True) [(even i, i) | i <- [1 .. 5]])
  print (accum max a [(1, 'z'), (4, 'a')], ixmap (0, 1) (4 -) a, sum fibs, length grid, traverse Just a)
  print (listArray (1, 0) "", a == a, a < fmap succ a, inRange (bounds a) 5)
  mapM_ attempt [a ! 5, listArray (0, 1 :: Int) "x" ! 1, listArray (0, 1 :: Int) [undefined, 'y'] ! 1]
  where
    attempt c = try (evaluate c) >>= either (\(ErrorCall message) -> putStrLn message) print
