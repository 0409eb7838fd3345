-- | The instances for 'Double', and the type 'Float'.
module Base.Float (Float (..), decimalValue, shortestDigits, positional, scientific) where

import Base.Core
import Base.Integer
import Base.Machine
import Base.Number
import Base.Show

foreign import prim "%float.single" roundToSingle :: Double -> Double
foreign import prim "%float.trunc" roundTowardZero :: Double -> Double
foreign import prim "%float.nearest" roundToEven :: Double -> Double
foreign import prim "%float.floor" roundDown :: Double -> Double
foreign import prim "%float.ceil" roundUp :: Double -> Double
foreign import prim "%float.sqrt" doubleSqrt :: Double -> Double
foreign import prim "runtime.math.pow" doublePower :: Double -> Double -> Double
foreign import prim "runtime.math.ldexp" doubleScale :: Double -> Int63 -> Double
foreign import prim "runtime.math.exp" doubleExp :: Double -> Double
foreign import prim "runtime.math.log" doubleLog :: Double -> Double
foreign import prim "runtime.math.sin" doubleSin :: Double -> Double
foreign import prim "runtime.math.cos" doubleCos :: Double -> Double
foreign import prim "runtime.math.tan" doubleTan :: Double -> Double
foreign import prim "runtime.math.asin" doubleAsin :: Double -> Double
foreign import prim "runtime.math.acos" doubleAcos :: Double -> Double
foreign import prim "runtime.math.atan" doubleAtan :: Double -> Double
foreign import prim "runtime.math.sinh" doubleSinh :: Double -> Double
foreign import prim "runtime.math.cosh" doubleCosh :: Double -> Double
foreign import prim "runtime.math.tanh" doubleTanh :: Double -> Double
foreign import prim "runtime.math.asinh" doubleAsinh :: Double -> Double
foreign import prim "runtime.math.acosh" doubleAcosh :: Double -> Double
foreign import prim "runtime.math.atanh" doubleAtanh :: Double -> Double
foreign import prim "runtime.math.log1p" doubleLog1p :: Double -> Double
foreign import prim "runtime.math.expm1" doubleExpm1 :: Double -> Double
foreign import prim "runtime.decimal.interior-digits"
  interiorDigits :: Int63 -> Int63 -> Double -> (Bytes, Int63)

-- * Conversions

-- | The nearest value that has so many bits, none of them below two to the given power.
nearestTo :: Int -> Int -> Rational -> Double
nearestTo precision least (n :% d)
  | n == 0 = 0
  | n < 0 = negate (nearestTo precision least (negate n :% d))
  | otherwise = attempt (max least (integerWidth n - integerWidth d - precision))
  where
    attempt :: Int -> Double
    attempt e
      | integerWidth q > precision = attempt (e + 1)
      | 2 * r > unit || (2 * r == unit && odd q) = encodeFloat (q + 1) e
      | otherwise = encodeFloat q e
      where
        unit = integerShiftLeft d (max 0 e)
        (q, r) = quotRem (integerShiftLeft n (max 0 (negate e))) unit

-- | Digits times a power of ten, which is first brought within reach of every floating-point type.
decimalValue :: Fractional a => Integer -> Int -> a
decimalValue digits power =
  fromRational (decimalRational digits (max (-400 - integerWidth digits) (min 400 power)))

-- | For a value without a fraction.
wholeToInteger :: Double -> Integer
wholeToInteger x
  | abs x < 9.0e18 = Small (doubleToInt x)
  | otherwise = case decodeFloat x of (m, e) -> integerShiftLeft m e

exactRatio :: (Integer, Int) -> Rational
exactRatio (m, e) = if e >= 0 then integerShiftLeft m e :% 1 else m % integerShiftLeft 1 (negate e)

-- * Text

-- | The fewest digits that identify a finite number's size, and how many come before the point.
shortestDigits :: Int -> (Int, Int) -> Double -> (String, Int)
shortestDigits precision (lowest, _) x =
  case interiorDigits (toInt63 precision) (toInt63 (lowest - precision)) x of
    (digits, point) -> (unpackString digits, fromInt63 point)

positional, scientific :: String -> Int -> String
positional digits point
  | point <= 0 = "0." ++ leadingZeros point
  | otherwise = whole point digits
  where
    leadingZeros :: Int -> String
    leadingZeros n = if n == 0 then digits else '0' : leadingZeros (n + 1)
    whole :: Int -> String -> String
    whole 0 rest = '.' : orZero rest
    whole n [] = '0' : whole (n - 1) []
    whole n (d : rest) = d : whole (n - 1) rest
scientific digits point = positional digits 1 ++ 'e' : show (point - 1)

orZero :: String -> String
orZero [] = "0"
orZero digits = digits

showsFloating :: Int -> (Int, Int) -> Int -> Double -> ShowS
showsFloating precision limits precedence x
  | isNaN x = showString "NaN"
  | x < 0 || isNegativeZero x = showParen (precedence > 6) (showChar '-' . showString size)
  | otherwise = showString size
  where
    size :: String
    size
      | isInfinite x = "Infinity"
      | otherwise = case shortestDigits precision limits x of
          (digits, point) -> (if point < 0 || point > 7 then scientific else positional) digits point

-- * Double

instance Eq Double where
  x == y = doubleEqual x y
  x /= y = not (doubleEqual x y)

instance Ord Double where
  compare x y = if doubleLess x y then LT else if doubleEqual x y then EQ else GT
  x < y = doubleLess x y
  x <= y = doubleAtMost x y
  x > y = doubleLess y x
  x >= y = doubleAtMost y x

instance Show Double where
  showsPrec precedence x = showsFloating (floatDigits x) (floatRange x) precedence x

instance Num Double where
  x + y = doubleAdd x y
  x - y = doubleSubtract x y
  x * y = doubleMultiply x y
  negate x = doubleNegate x
  abs x = doubleAbs x
  signum x = if x > 0 then 1 else if x < 0 then -1 else x
  fromInteger (Small n) = intToDouble n
  fromInteger n = encodeFloat n 0

instance Fractional Double where
  x / y = doubleDivide x y
  fromRational r = nearestTo 53 (-1074) r
  fromDecimal _ _ nearest = nearest
  fromDoubleOr x _ = x

instance Floating Double where
  pi = 3.141592653589793
  sqrt x = doubleSqrt x
  x ** y = doublePower x y
  exp x = doubleExp x
  log x = doubleLog x
  sin x = doubleSin x
  cos x = doubleCos x
  tan x = doubleTan x
  asin x = doubleAsin x
  acos x = doubleAcos x
  atan x = doubleAtan x
  sinh x = doubleSinh x
  cosh x = doubleCosh x
  tanh x = doubleTanh x
  asinh x = doubleAsinh x
  acosh x = doubleAcosh x
  atanh x = doubleAtanh x
  log1p x = doubleLog1p x
  expm1 x = doubleExpm1 x

instance Real Double where
  toRational x = exactRatio (decodeFloat x)
  toFractional x = fromDoubleOr x (toRational x)

instance RealFrac Double where
  properFraction x = (truncate x, if abs x < 9.0e18 then x - roundTowardZero x else 0)
  truncate x = fromInteger (wholeToInteger (roundTowardZero x))
  round x = fromInteger (wholeToInteger (roundToEven x))
  floor x = fromInteger (wholeToInteger (roundDown x))
  ceiling x = fromInteger (wholeToInteger (roundUp x))

instance RealFloat Double where
  floatRadix _ = 2
  floatDigits _ = 53
  floatRange _ = (-1021, 1024)
  isIEEE _ = True
  isNaN x = x /= x
  isInfinite x = abs x > 1.7976931348623157e308
  isDenormalized x = x /= 0 && abs x < 2.2250738585072014e-308
  isNegativeZero x = doubleToBits x == minBound

  decodeFloat x
    | x == 0 = (0, 0)
    | isDenormalized x = case decodeFloat (x * 4503599627370496.0) of (m, e) -> (m, e - 52)
    | otherwise =
        let !bits = doubleToBits x
            !m = intAnd bits 0xfffffffffffff + 0x10000000000000
            !e = intAnd (intShiftRight bits (52 :: Int63)) 0x7ff - 1075
         in (Small (if bits < 0 then negate m else m), e)

  -- As in GHC, an integer beyond 'Int' is cut short and not rounded.
  encodeFloat (Small m) e = doubleScale (intToDouble m) (toInt63 (max (-5000) (min 5000 e)))
  encodeFloat m e = encodeFloat (signum m * integerShiftRight (abs m) excess) (min 5000 e + excess)
    where
      excess = integerWidth m - 53

instance Enum Double where
  succ x = x + 1
  pred x = x - 1
  toEnum n = intToDouble n
  fromEnum x = truncate x
  enumFrom x = fractionalSteps x 1
  enumFromThen x y = fractionalSteps x (y - x)
  enumFromTo x z = fractionalFromTo x z
  enumFromThenTo x y z = fractionalFromThenTo x y z

-- * Float

-- | A 'Double' that single precision can hold. Rounding twice does not change the result of the
-- arithmetic operations, since a 'Double' has over twice the bits.
newtype Float = Float Double

single :: Double -> Float
single x = Float (roundToSingle x)

instance Eq Float where
  Float x == Float y = x == y

instance Ord Float where
  compare (Float x) (Float y) = compare x y
  Float x < Float y = x < y
  Float x <= Float y = x <= y
  Float x > Float y = x > y
  Float x >= Float y = x >= y

instance Show Float where
  showsPrec precedence f@(Float x) = showsFloating (floatDigits f) (floatRange f) precedence x

instance Num Float where
  Float x + Float y = single (x + y)
  Float x - Float y = single (x - y)
  Float x * Float y = single (x * y)
  negate (Float x) = Float (negate x)
  abs (Float x) = Float (abs x)
  signum (Float x) = Float (signum x)
  fromInteger n = single (fromInteger n)

instance Fractional Float where
  Float x / Float y = single (x / y)
  fromRational r = single (nearestTo 24 (-149) r)
  fromDoubleOr x _ = single x

  -- Rounding twice goes wrong only by way of a halfway point, which has 25 bits at most.
  fromDecimal digits power nearest
    | roundToSingle nearest == nearest || intAnd (doubleToBits nearest) 0xfffffff /= 0 = single nearest
    | otherwise = decimalValue digits power

instance Floating Float where
  pi = single pi
  Float x ** Float y = single (x ** y)
  sqrt (Float x) = single (sqrt x)
  exp (Float x) = single (exp x)
  log (Float x) = single (log x)
  sin (Float x) = single (sin x)
  cos (Float x) = single (cos x)
  tan (Float x) = single (tan x)
  asin (Float x) = single (asin x)
  acos (Float x) = single (acos x)
  atan (Float x) = single (atan x)
  sinh (Float x) = single (sinh x)
  cosh (Float x) = single (cosh x)
  tanh (Float x) = single (tanh x)
  asinh (Float x) = single (asinh x)
  acosh (Float x) = single (acosh x)
  atanh (Float x) = single (atanh x)
  log1p (Float x) = single (log1p x)
  expm1 (Float x) = single (expm1 x)

instance Real Float where
  toRational (Float x) = toRational x
  toFractional (Float x) = toFractional x

instance RealFrac Float where
  properFraction (Float x) = case properFraction x of (n, r) -> (n, Float r)
  truncate (Float x) = truncate x
  round (Float x) = round x
  floor (Float x) = floor x
  ceiling (Float x) = ceiling x

instance RealFloat Float where
  floatRadix _ = 2
  floatDigits _ = 24
  floatRange _ = (-125, 128)
  isIEEE _ = True
  isNaN (Float x) = isNaN x
  isInfinite (Float x) = isInfinite x
  isDenormalized (Float x) = x /= 0 && abs x < 1.1754943508222875e-38
  isNegativeZero (Float x) = isNegativeZero x
  encodeFloat m e = single (encodeFloat m e)
  decodeFloat (Float x) = case decodeFloat x of
    (0, _) -> (0, 0)
    (m, e) -> (integerShiftRight m 29, min 105 (e + 29))

instance Enum Float where
  succ x = x + 1
  pred x = x - 1
  toEnum n = fromIntegral n
  fromEnum x = truncate x
  enumFrom x = fractionalSteps x 1
  enumFromThen x y = fractionalSteps x (y - x)
  enumFromTo x z = fractionalFromTo x z
  enumFromThenTo x y z = fractionalFromThenTo x y z
