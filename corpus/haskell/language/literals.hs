main :: IO ()
main = do
  print (0x1F, 0o17, 0XFFFFFFFFFFFFFFFFFF, 9223372036854775807, 9223372036854775808)
  print (-9223372036854775808 :: Int, 18446744073709551617 :: Int, -0.0 :: Double)
  print (1.5e-3, 2E2, 0.1 :: Float, 1.25 :: Rational)
  print (map fromEnum "\SOH\SO\&H\1234\&5\^A\x41\o101\DEL\"\\λ\55296")
  print ('\'', '"', '\t', "one \
         \line")
