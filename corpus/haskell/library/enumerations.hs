import Data.Ix
import Data.Ratio

main :: IO ()
main = do
  print ([1, 3 .. 8 :: Int], [5, 3 .. -2 :: Int], [3, 2 .. 4 :: Int], take 3 [1, 1 .. 1 :: Int])
  print ([maxBound - 1 :: Int ..], [minBound + 3, minBound + 1 :: Int ..], [maxBound - 1 :: Word ..])
  print ([10, 7 .. 0 :: Integer], ['a', 'c' .. 'i'], [False ..], [GT, EQ ..], [() ..])
  print ([0.1 .. 1 :: Double], [0, 0.1 .. 0.7 :: Double], [1, 0.75 .. 0 :: Float], [1 % 2 .. 2])
  print (range ((0, 'a'), (1, 'b')), index ((1, 1, 1), (2, 3, 4)) (2, 2, 2), rangeSize (3, 1))
