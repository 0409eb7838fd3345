{-# LANGUAGE BangPatterns #-}
(low, high) = (minimum samples, maximum samples)
samples@(firstSample : _) = [3, 1, 4 :: Int]

total :: Int
[total, 0] = [sum samples, 0]

main :: IO ()
main = do
  print (low, high, firstSample, total)
  let pair = (twice succ 1, twice succ 'a')
      twice f = f . f
      isEven 0 = True
      isEven n = isOdd (n - 1)
      isOdd 0 = False
      isOdd n = isEven (n - 1)
  print (pair, isEven 10, isOdd (10 :: Int))
  let (evens, odds) = (0 : map (+ 1) odds, map (+ 1) evens)
  print (take 3 evens, take 3 odds)
  let Just unused = Nothing :: Maybe Int
      (a, b) | total > 100 = (0, 0) | otherwise = (c, c + 1) where c = 5
      !strict = a + b
  print strict
  -- The monomorphism restriction makes both uses one type.
  let n = 2
  print (n, n / 4)
  let anyNumber :: Num a => a
      anyNumber = 3
  print (anyNumber :: Int, anyNumber :: Double, (fromIntegral :: Num b => Int -> b) 2 + 0.5)
