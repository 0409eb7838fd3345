main :: IO ()
main = do
  print [0, -0.0, 0.1, 0.099, 1e7, 9999999.9, 1e23, 5e-324, 2 ^ 50 + 0.25, 1 / 0, 0 / 0 :: Double]
  print [0.1, 1 / 3, 16777217, 3.4028235e38, 1e-45, pi, sqrt 2, 1.00000005960464478 :: Float]
  print (Just (-1.5), realToFrac (0.1 :: Float) :: Double, fromRational (1 / 3) :: Double)
  print [(round x, truncate x, floor x, ceiling x) | x <- [2.5, -3.5, -0.2, 1e20 :: Double]]
  print (properFraction (-2.75 :: Double), toRational (0.375 :: Double), fromInteger (2 ^ 65 - 1))
  print (decodeFloat (5e-324 :: Double), decodeFloat (1.5 :: Float), significand 8, exponent 8)
  print (2 ** 0.5, logBase 2 1024, 1.1 ^ 10, 2 ^^ (-3), [atan2 y x | y <- [1, -0.0], x <- [0, -1]])
