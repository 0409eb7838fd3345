-- | The numeric classes, enumerations and ratios, with their instances for 'Int' and 'Integer'.
module Base.Number where

import Base.Core
import Base.Integer
import Base.Machine
import Base.Show

infixr 8 ^, ^^, **
infixl 7 *, /, `quot`, `rem`, `div`, `mod`, %, :%
infixl 6 +, -

-- * Classes

class Num a where
  (+), (-), (*) :: a -> a -> a
  negate, abs, signum :: a -> a
  fromInteger :: Integer -> a
  x - y = x + negate y
  negate x = 0 - x

class Bounded a where
  minBound, maxBound :: a

class Enum a where
  succ, pred :: a -> a
  toEnum :: Int -> a
  fromEnum :: a -> Int
  enumFrom :: a -> [a]
  enumFromThen, enumFromTo :: a -> a -> [a]
  enumFromThenTo :: a -> a -> a -> [a]
  succ x = toEnum (fromEnum x + 1)
  pred x = toEnum (fromEnum x - 1)
  enumFrom x = map toEnum (enumFrom (fromEnum x))
  enumFromThen x y = map toEnum (enumFromThen (fromEnum x) (fromEnum y))
  enumFromTo x z = map toEnum (enumFromTo (fromEnum x) (fromEnum z))
  enumFromThenTo x y z = map toEnum (enumFromThenTo (fromEnum x) (fromEnum y) (fromEnum z))

class (Num a, Ord a) => Real a where
  toRational :: a -> Rational

  -- | 'realToFrac', as a hidden method so that an instance can avoid building a ratio.
  toFractional :: Fractional b => a -> b
  toFractional x = fromRational (toRational x)

class (Real a, Enum a) => Integral a where
  quot, rem, div, mod :: a -> a -> a
  quotRem, divMod :: a -> a -> (a, a)
  toInteger :: a -> Integer
  quot n d = case quotRem n d of (q, _) -> q
  rem n d = case quotRem n d of (_, r) -> r
  div n d = case divMod n d of (q, _) -> q
  mod n d = case divMod n d of (_, r) -> r
  divMod n d = case quotRem n d of
    (q, r) -> if signum r == negate (signum d) then (q - 1, r + d) else (q, r)

  -- | 'gcd' of absolute values, as a hidden method so that 'Integer' can do better than Euclid.
  positiveGcd :: a -> a -> a
  positiveGcd a b = euclid a b

class Num a => Fractional a where
  (/) :: a -> a -> a
  recip :: a -> a
  fromRational :: Rational -> a
  x / y = x * recip y
  recip x = 1 / x

  -- | A literal, from its digits, its power of ten and the 'Double' nearest to it. Hidden.
  fromDecimal :: Integer -> Int -> Double -> a
  fromDecimal digits power _ = fromRational (decimalRational digits power)

  -- | A value given both as a 'Double' and as a ratio, of which one is evaluated. Hidden.
  fromDoubleOr :: Double -> Rational -> a
  fromDoubleOr _ exact = fromRational exact

class Fractional a => Floating a where
  pi :: a
  exp, log, sqrt, sin, cos, tan, asin, acos, atan, sinh, cosh, tanh, asinh, acosh, atanh :: a -> a
  (**), logBase :: a -> a -> a
  log1p, expm1 :: a -> a
  x ** y = exp (log x * y)
  logBase base x = log x / log base
  sqrt x = x ** 0.5
  tan x = sin x / cos x
  tanh x = sinh x / cosh x
  log1p x = log (1 + x)
  expm1 x = exp x - 1

class (Real a, Fractional a) => RealFrac a where
  properFraction :: Integral b => a -> (b, a)
  truncate, round, ceiling, floor :: Integral b => a -> b
  truncate x = case properFraction x of (n, _) -> n
  ceiling x = case properFraction x of (n, r) -> if r > 0 then n + 1 else n
  floor x = case properFraction x of (n, r) -> if r < 0 then n - 1 else n
  round x = case properFraction x of
    (n, r)
      | abs r < 0.5 || (abs r == 0.5 && even n) -> n
      | r < 0 -> n - 1
      | otherwise -> n + 1

class (RealFrac a, Floating a) => RealFloat a where
  floatRadix :: a -> Integer
  floatDigits, exponent :: a -> Int
  floatRange :: a -> (Int, Int)
  decodeFloat :: a -> (Integer, Int)
  encodeFloat :: Integer -> Int -> a
  significand :: a -> a
  scaleFloat :: Int -> a -> a
  isNaN, isInfinite, isDenormalized, isNegativeZero, isIEEE :: a -> Bool
  atan2 :: a -> a -> a
  exponent x = case decodeFloat x of (m, e) -> if m == 0 then 0 else e + floatDigits x
  significand x = case decodeFloat x of (m, _) -> encodeFloat m (negate (floatDigits x))
  scaleFloat k x
    | x == 0 || isNaN x || isInfinite x = x
    | otherwise = case decodeFloat x of (m, e) -> encodeFloat m (e + max (-100000) (min 100000 k))
  atan2 y x
    | isNaN x || isNaN y = x + y
    | x > 0 = atan (y / x)
    | y < 0 || isNegativeZero y = negate (atan2 (negate y) x)
    | x < 0 = pi + atan (y / x)
    | y > 0 = pi / 2
    | isNegativeZero x = pi
    | otherwise = y

-- | Its instances are in "Data.Ix".
class Ord a => Ix a where
  range :: (a, a) -> [a]
  index :: (a, a) -> a -> Int
  inRange :: (a, a) -> a -> Bool
  rangeSize :: (a, a) -> Int

  -- | 'index', for a value that is known to be in range.
  unsafeIndex :: (a, a) -> a -> Int
  unsafeIndex limits i = index limits i
  index limits i = if inRange limits i then unsafeIndex limits i else error "Error in array index"
  rangeSize limits@(_, high) = if inRange limits high then unsafeIndex limits high + 1 else 0

-- * Functions of any number

subtract :: Num a => a -> a -> a
subtract x y = y - x

even, odd :: Integral a => a -> Bool
even n = n `rem` 2 == 0
odd n = n `rem` 2 /= 0

gcd, lcm :: Integral a => a -> a -> a
gcd x y = positiveGcd (abs x) (abs y)
lcm x y = if y == 0 || x == 0 then 0 else abs ((x `quot` gcd x y) * y)

euclid :: Integral a => a -> a -> a
euclid !a b = if b == 0 then a else euclid b (a `rem` b)

(^) :: (Num a, Integral b) => a -> b -> a
x ^ n = case toInteger n of
  Small count -> if intEqual count (2 :: Int) then x * x else smallPower x count
  count -> largePower x count

-- Floating-point results depend on the order of the multiplications: lowest bit first.
smallPower :: Num a => a -> Int -> a
smallPower x !n
  | n < (0 :: Int) = errorWithoutStackTrace "Negative exponent"
  | n == (0 :: Int) = 1
  | n == (1 :: Int) = x
  | lowBitClear n = smallPower (x * x) $! halved n
  | otherwise = powerTimes (x * x) x $! halved n

powerTimes :: Num a => a -> a -> Int -> a
powerTimes x done !n
  | n == (1 :: Int) = x * done
  | lowBitClear n = powerTimes (x * x) done $! halved n
  | otherwise = powerTimes (x * x) (x * done) $! halved n

largePower :: Num a => a -> Integer -> a
largePower x n
  | n < 0 = errorWithoutStackTrace "Negative exponent"
  | even n = (x * x) ^ (n `quot` 2)
  | otherwise = (x * x) ^ (n `quot` 2) * x

lowBitClear :: Int -> Bool
lowBitClear n = intEqual (intAnd n (1 :: Int)) (0 :: Int)

halved :: Int -> Int
halved n = intShiftRight n (1 :: Int63)

(^^) :: (Fractional a, Integral b) => a -> b -> a
x ^^ n = if n >= 0 then x ^ n else recip (x ^ negate n)

fromIntegral :: (Integral a, Num b) => a -> b
fromIntegral n = fromInteger (toInteger n)

realToFrac :: (Real a, Fractional b) => a -> b
realToFrac x = toFractional x

-- * Enumerations

-- | From a value in equal steps, without end.
stepsFrom :: Num a => a -> a -> [a]
stepsFrom !x step = x : stepsFrom (x + step) step

boundedEnumFrom :: (Enum a, Bounded a) => a -> [a]
boundedEnumFrom x = enumFromTo x maxBound

boundedEnumFromThen :: (Enum a, Bounded a, Ord a) => a -> a -> [a]
boundedEnumFromThen x y = enumFromThenTo x y (if y >= x then maxBound else minBound)

-- A fractional sequence multiplies its step, so that rounding errors do not add up, and ends half
-- a step past its limit.

fractionalSteps :: Fractional a => a -> a -> [a]
fractionalSteps start step = from 0
  where
    from !count = let !x = start + count * step in x : from (count + 1)

fractionalFromTo :: (Fractional a, Ord a) => a -> a -> [a]
fractionalFromTo x z = prefixWhere (<= z + 1 / 2) (fractionalSteps x 1)

fractionalFromThenTo :: (Fractional a, Ord a) => a -> a -> a -> [a]
fractionalFromThenTo x y z =
  prefixWhere (if y >= x then (<= limit) else (>= limit)) (fractionalSteps x (y - x))
  where
    limit = z + (y - x) / 2

prefixWhere :: (a -> Bool) -> [a] -> [a]
prefixWhere keep (x : rest) | keep x = x : prefixWhere keep rest
prefixWhere _ _ = []

-- * Int

instance Num Int where
  a + b = intAdd a b
  a - b = intSubtract a b
  a * b = intMultiply a b
  negate n = intNegate n
  abs n = if intNegative n then intNegate n else n
  signum n = if intNegative n then -1 else if n == 0 then 0 else 1
  fromInteger n = integerToInt n

instance Bounded Int where
  minBound = intShiftLeft (1 :: Int) (63 :: Int63)
  maxBound = (9223372036854775807 :: Int)

instance Enum Int where
  succ n
    | n == maxBound = error "Prelude.Enum.succ{Int}: tried to take `succ' of maxBound"
    | otherwise = n + 1
  pred n
    | n == minBound = error "Prelude.Enum.pred{Int}: tried to take `pred' of minBound"
    | otherwise = n - 1
  toEnum n = n
  fromEnum n = n
  enumFrom x = intsUpTo x maxBound
  enumFromThen x y = boundedEnumFromThen x y
  enumFromTo x z = if intLess z x then [] else intsUpTo x z
  enumFromThenTo x y z
    | y >= x = if z < x then [] else if z < y then [x] else up x
    | otherwise = if z > x then [] else if z > y then [x] else down x
    where
      -- Testing before each step keeps it from wrapping around.
      !step = y - x
      !lastStart = z - step
      up, down :: Int -> [Int]
      up !n = n : if n > lastStart then [] else up (n + step)
      down !n = n : if n < lastStart then [] else down (n + step)

intsUpTo :: Int -> Int -> [Int]
intsUpTo !n !limit = n : if intEqual n limit then [] else intsUpTo (intAdd n (1 :: Int)) limit

instance Real Int where
  toRational n = Small n :% 1
  toFractional n = fromDoubleOr (intToDouble n) (toRational n)

instance Integral Int where
  quot n d = if isMinusOne d then negatedQuotient n else intQuot n d
  div n d = if isMinusOne d then negatedQuotient n else intDiv n d
  rem n d = intRem n d
  mod n d = intMod n d
  quotRem n d = if isMinusOne d then (negatedQuotient n, 0) else strictPair (intQuot n d) (intRem n d)
  divMod n d = if isMinusOne d then (negatedQuotient n, 0) else strictPair (intDiv n d) (intMod n d)
  toInteger n = Small n

negatedQuotient :: Int -> Int
negatedQuotient n = if n == minBound then raise (RaisedArithmetic Overflow) else intNegate n

-- * Integer

instance Show Integer where
  showsPrec precedence n rest
    | precedence > 6 && integerNegative n = '(' : integerToString n ++ ')' : rest
    | otherwise = integerToString n ++ rest
  show n = integerToString n

instance Num Integer where
  a + b = integerAdd a b
  a - b = integerSubtract a b
  a * b = integerMultiply a b
  negate n = integerNegate n
  abs n = if integerNegative n then integerNegate n else n
  signum n = if integerNegative n then -1 else if n == 0 then 0 else 1
  fromInteger n = n

instance Enum Integer where
  succ n = n + 1
  pred n = n - 1
  toEnum n = Small n
  fromEnum n = integerToInt n
  enumFrom x = integersFrom x
  enumFromThen x y = stepsFrom x (y - x)
  enumFromTo x z = integersUpTo x z
  enumFromThenTo x y z = prefixWhere (if y >= x then (<= z) else (>= z)) (stepsFrom x (y - x))

integersFrom :: Integer -> [Integer]
integersFrom !n = n : integersFrom (n + 1)

integersUpTo :: Integer -> Integer -> [Integer]
integersUpTo n limit = if integerLess limit n then [] else n : integersUpTo (n + 1) limit

instance Real Integer where
  toRational n = n :% 1
  toFractional (Small n) = toFractional n
  toFractional n = fromRational (n :% 1)

instance Integral Integer where
  quot n d = integerQuot n d
  rem n d = integerRem n d
  div n d = integerDiv n d
  mod n d = integerMod n d
  quotRem n d = integerQuotRem n d
  divMod n d = integerDivMod n d
  toInteger n = n
  positiveGcd (Small a) (Small b) = Small (euclid a b)
  positiveGcd a b = viaBig bigGcd a b

-- * Ratio

-- | In lowest terms, with a positive denominator.
data Ratio a = !a :% !a

type Rational = Ratio Integer

(%) :: Integral a => a -> a -> Ratio a
n % d = lowestTerms (n * signum d) (abs d)

lowestTerms :: Integral a => a -> a -> Ratio a
lowestTerms n d
  | d == 0 = raise (RaisedArithmetic RatioZeroDenominator)
  | otherwise = let !common = gcd n d in (n `quot` common) :% (d `quot` common)

numerator, denominator :: Ratio a -> a
numerator (n :% _) = n
denominator (_ :% d) = d

-- | The digits times ten to the power.
decimalRational :: Integer -> Int -> Rational
decimalRational digits power
  | power >= 0 = (digits * 10 ^ power) :% 1
  | otherwise = digits % 10 ^ negate power

instance Eq a => Eq (Ratio a) where
  (a :% b) == (c :% d) = a == c && b == d

instance Integral a => Ord (Ratio a) where
  compare (a :% b) (c :% d) = compare (a * d) (c * b)

instance Show a => Show (Ratio a) where
  showsPrec precedence (n :% d) =
    showParen (precedence > 7) (showsPrec 8 n . showString " % " . showsPrec 8 d)

instance Integral a => Num (Ratio a) where
  (a :% b) + (c :% d) = lowestTerms (a * d + c * b) (b * d)
  (a :% b) - (c :% d) = lowestTerms (a * d - c * b) (b * d)
  (a :% b) * (c :% d) = lowestTerms (a * c) (b * d)
  negate (n :% d) = negate n :% d
  abs (n :% d) = abs n :% d
  signum (n :% _) = signum n :% 1
  fromInteger n = fromInteger n :% 1

instance Integral a => Fractional (Ratio a) where
  (a :% b) / (c :% d) = (a * d) % (b * c)
  recip (n :% d)
    | n == 0 = raise (RaisedArithmetic RatioZeroDenominator)
    | n < 0 = negate d :% negate n
    | otherwise = d :% n
  fromRational (n :% d) = fromInteger n % fromInteger d

instance Integral a => Real (Ratio a) where
  toRational (n :% d) = toInteger n :% toInteger d

instance Integral a => RealFrac (Ratio a) where
  properFraction (n :% d) = case quotRem n d of (q, r) -> (fromIntegral q, r :% d)

instance Integral a => Enum (Ratio a) where
  succ x = x + 1
  pred x = x - 1
  toEnum n = fromIntegral n :% 1
  fromEnum x = truncate x
  enumFrom x = fractionalSteps x 1
  enumFromThen x y = fractionalSteps x (y - x)
  enumFromTo x z = fractionalFromTo x z
  enumFromThenTo x y z = fractionalFromThenTo x y z

-- * Other enumerations

instance Bounded Char where
  minBound = '\0'
  maxBound = '\1114111'

instance Enum Char where
  succ c = if c == maxBound then badArgument "Char.succ" else toEnum (fromEnum c + 1)
  pred c = if c == minBound then badArgument "Char.pred" else toEnum (fromEnum c - 1)
  toEnum n
    | n >= 0 && n <= 1114111 = int63ToChar (toInt63 n)
    | otherwise = error ("Prelude.chr: bad argument: " ++ showsPrec 9 n "")
  fromEnum c = fromInt63 (charToInt63 c)
  enumFrom x = boundedEnumFrom x
  enumFromThen x y = boundedEnumFromThen x y

instance Bounded () where
  minBound = ()
  maxBound = ()

instance Enum () where
  succ _ = badArgument "().succ"
  pred _ = badArgument "().pred"
  toEnum n = if n == 0 then () else badArgument "().toEnum"
  fromEnum () = 0
  enumFrom x = boundedEnumFrom x
  enumFromThen x y = boundedEnumFromThen x y

instance Bounded Bool where
  minBound = False
  maxBound = True

instance Enum Bool where
  succ b = if b then badArgument "Bool.succ" else True
  pred b = if b then False else badArgument "Bool.pred"
  toEnum 0 = False
  toEnum 1 = True
  toEnum _ = badArgument "Bool.toEnum"
  fromEnum b = if b then 1 else 0
  enumFrom x = boundedEnumFrom x
  enumFromThen x y = boundedEnumFromThen x y

instance Bounded Ordering where
  minBound = LT
  maxBound = GT

instance Enum Ordering where
  succ o = if o == GT then badArgument "Ordering.succ" else toEnum (fromEnum o + 1)
  pred o = if o == LT then badArgument "Ordering.pred" else toEnum (fromEnum o - 1)
  toEnum 0 = LT
  toEnum 1 = EQ
  toEnum 2 = GT
  toEnum _ = badArgument "Ordering.toEnum"
  fromEnum LT = 0
  fromEnum EQ = 1
  fromEnum GT = 2
  enumFrom x = boundedEnumFrom x
  enumFromThen x y = boundedEnumFromThen x y

badArgument :: String -> a
badArgument function = error ("Prelude.Enum." ++ function ++ ": bad argument")

instance (Bounded a, Bounded b) => Bounded (a, b) where
  minBound = (minBound, minBound)
  maxBound = (maxBound, maxBound)

instance (Bounded a, Bounded b, Bounded c) => Bounded (a, b, c) where
  minBound = (minBound, minBound, minBound)
  maxBound = (maxBound, maxBound, maxBound)
