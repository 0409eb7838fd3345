{-# LANGUAGE ParallelListComp #-}
main :: IO ()
main = do
  print [(x, y) | x <- [1 .. 4], odd x, let z = x * 2, y <- [x, z .. 6], y /= 4]
  print [x | Just (x, 0) <- [Just ('a', 0), Nothing, Just ('b', 1), Just ('c', 0)]]
  print (take 4 [x * x | x <- [1 ..], x `mod` 3 == 0])
  print [[x | x <- row, x > 1] | row <- [[1, 2], [], [3]]]
  print ([() | False], [() | True], ['a', 'c' .. 'i'], [5, 4 .. 1], [1.0, 1.5 .. 3.0])
  print [(a, b, c) | a <- [1, 2], b <- "xy" | c <- [10 ..], even c]
  print (do { Just x <- [Just 1, Nothing, Just 3]; (y, _) <- [(x, ())]; let { z = y + 1 }; [y, z] })
  print (do { [x] <- Just "ab"; return x })
  -- Either has no MonadFail, and a tuple needs none.
  print (do { (x, ~(Just y)) <- Right (1, Just 2); return (x + y) } :: Either () Int)
