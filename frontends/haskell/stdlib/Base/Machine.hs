-- | The engine's arithmetic, under the names that the numeric instances are built from.
module Base.Machine where

foreign import prim "%i64.add" intAdd :: Int -> Int -> Int
foreign import prim "%i64.sub" intSubtract :: Int -> Int -> Int
foreign import prim "%i64.mul" intMultiply :: Int -> Int -> Int
foreign import prim "%i64.div" intQuot :: Int -> Int -> Int
foreign import prim "%i64.rem" intRem :: Int -> Int -> Int
foreign import prim "%i64.and" intAnd :: Int -> Int -> Int
foreign import prim "%i64.or" intOr :: Int -> Int -> Int
foreign import prim "%i64.xor" intXor :: Int -> Int -> Int
foreign import prim "%i64.eq" intEqual :: Int -> Int -> Bool
foreign import prim "%i64.lt" intLess :: Int -> Int -> Bool
foreign import prim "%i64.clz" intLeadingZeros :: Int -> Int63
foreign import prim "%i64.of-int" fromInt63 :: Int63 -> Int
foreign import prim "%i64.to-int" toInt63 :: Int -> Int63

-- These three take their count modulo 64.
foreign import prim "%i64.shl" intShiftLeft :: Int -> Int63 -> Int
foreign import prim "%i64.shr" intShiftRight :: Int -> Int63 -> Int
foreign import prim "%i64.ushr" intShiftRightUnsigned :: Int -> Int63 -> Int

foreign import prim "%cast" charToInt63 :: Char -> Int63
foreign import prim "%cast" int63ToChar :: Int63 -> Char
foreign import prim "%cast" wordToInt :: Word -> Int
foreign import prim "%cast" intToWord :: Int -> Word

foreign import prim "%float.add" doubleAdd :: Double -> Double -> Double
foreign import prim "%float.sub" doubleSubtract :: Double -> Double -> Double
foreign import prim "%float.mul" doubleMultiply :: Double -> Double -> Double
foreign import prim "%float.div" doubleDivide :: Double -> Double -> Double
foreign import prim "%float.neg" doubleNegate :: Double -> Double
foreign import prim "%float.abs" doubleAbs :: Double -> Double
foreign import prim "%float.eq" doubleEqual :: Double -> Double -> Bool
foreign import prim "%float.lt" doubleLess :: Double -> Double -> Bool
foreign import prim "%float.le" doubleAtMost :: Double -> Double -> Bool
foreign import prim "%float.of-i64" intToDouble :: Int -> Double
foreign import prim "%float.to-i64" doubleToInt :: Double -> Int
foreign import prim "%float.to-bits" doubleToBits :: Double -> Int

intNegative :: Int -> Bool
intNegative n = intLess n (0 :: Int)

intNegate :: Int -> Int
intNegate n = intSubtract (0 :: Int) n

-- | Whether a truncated division, with this remainder and divisor, gave more than the floor.
roundedUp :: Int -> Int -> Bool
roundedUp r d = if intEqual r (0 :: Int) then False else intNegative (intXor r d)

intDiv :: Int -> Int -> Int
intDiv n d = if roundedUp (intRem n d) d then intSubtract (intQuot n d) (1 :: Int) else intQuot n d

intMod :: Int -> Int -> Int
intMod n d = let !r = intRem n d in if roundedUp r d then intAdd r d else r
