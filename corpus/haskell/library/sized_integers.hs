import Data.Bits
import Data.Int
import Data.Word
import Numeric.Natural

describe :: (FiniteBits a, Integral a, Bounded a, Show a) => a -> IO ()
describe n = do
  print (minBound `asTypeOf` n, maxBound + n, n * n, n `divMod` 7, toInteger (complement n))
  print (shiftL n 3, shiftR n 2, shiftL n 64, rotateR n 3, popCount n, countLeadingZeros n)

main :: IO ()
main = do
  describe (-100 :: Int8)
  describe (-100 :: Int32)
  describe (-100 :: Int64)
  describe (200 :: Word8)
  describe (50000 :: Word16)
  describe (4000000000 :: Word32)
  describe (18000000000000000000 :: Word64)
  print ([253 :: Word8 ..], read "300" :: Word8, 2 ^ 70 - 1 :: Natural, [2, 1 :: Natural ..])
