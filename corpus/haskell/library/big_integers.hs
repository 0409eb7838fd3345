import Data.Bits

main :: IO ()
main = do
  let top = toInteger (maxBound :: Int)
      edges = [top, top + 1, negate top - 1, negate top - 2]
  print [(n + 1, n - 1, negate n, n * n, n `div` (-1), fromInteger n :: Int) | n <- edges]
  print [(quotRem n d, divMod n d) | n <- [10 ^ 25, -10 ^ 25, 7], d <- [3 ^ 45, -7]]
  print (product [1 .. 25], gcd (2 ^ 70) (6 ^ 30), lcm (2 ^ 70) 6, Just (-2 ^ 64))
  print ((-1) ^ (2 ^ 64 + 1), gcd (-6 ^ 90) (10 ^ 70 * 81), gcd 0 (-2 ^ 63))
  print (123456789012345678901234567890 - 123456789012345678901234567889 == 1)
  print [(n .&. m, n .|. m, xor n m) | n <- [2 ^ 65 + 5, -2 ^ 65 :: Integer], m <- [-3, 2 ^ 66 - 1]]
  print (shiftL 3 62 :: Integer, shiftR (-2 ^ 70 - 1) 69 :: Integer, popCount (1 - 2 ^ 70 :: Integer))
