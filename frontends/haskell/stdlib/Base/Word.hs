-- | The numeric instances for 'Word'.
module Base.Word (pastBound, tagOutside) where

import Base.Core
import Base.Integer
import Base.Machine
import Base.Number
import Base.Show

foreign import prim "%i64.add" wordAdd :: Word -> Word -> Word
foreign import prim "%i64.sub" wordSubtract :: Word -> Word -> Word
foreign import prim "%i64.mul" wordMultiply :: Word -> Word -> Word
foreign import prim "%i64.udiv" wordQuot :: Word -> Word -> Word
foreign import prim "%i64.urem" wordRem :: Word -> Word -> Word

instance Num Word where
  a + b = wordAdd a b
  a - b = wordSubtract a b
  a * b = wordMultiply a b
  abs n = n
  signum n = min n 1
  fromInteger n = intToWord (integerToInt n)

instance Bounded Word where
  minBound = 0
  maxBound = intToWord (-1)

instance Real Word where
  toRational n = toInteger n :% 1

instance Integral Word where
  quot n d = wordQuot n d
  rem n d = wordRem n d
  div n d = wordQuot n d
  mod n d = wordRem n d
  quotRem n d = strictPair (wordQuot n d) (wordRem n d)
  divMod n d = quotRem n d
  toInteger n
    | wordToInt n >= 0 = Small (wordToInt n)
    | otherwise = Small (wordToInt n) + 18446744073709551616

instance Enum Word where
  succ n = if n == maxBound then pastBound "Word" "succ" "maxBound" else n + 1
  pred n = if n == minBound then pastBound "Word" "pred" "minBound" else n - 1
  toEnum n = if n >= 0 then intToWord n else tagOutside "Word" n (minBound, maxBound :: Word)
  fromEnum n
    | wordToInt n >= 0 = wordToInt n
    | otherwise =
        error $
          "Enum.fromEnum{Word}: value (" ++ show n ++ ") is outside of Int's bounds "
            ++ show (minBound :: Int, maxBound :: Int)
  enumFrom x = boundedEnumFrom x
  enumFromThen x y = boundedEnumFromThen x y
  enumFromTo x z = map uncentred (enumFromTo (centred x) (centred z))
  enumFromThenTo x y z = map uncentred (enumFromThenTo (centred x) (centred y) (centred z))

-- | Moves the words onto the 'Int's, keeping their order and distances.
centred :: Word -> Int
centred n = wordToInt n + minBound

uncentred :: Int -> Word
uncentred n = intToWord (n - minBound)

pastBound :: String -> String -> String -> a
pastBound name function bound =
  error ("Enum." ++ function ++ "{" ++ name ++ "}: tried to take `" ++ function ++ "' of " ++ bound)

tagOutside :: Show b => String -> Int -> (b, b) -> a
tagOutside name tag limits =
  error ("Enum.toEnum{" ++ name ++ "}: tag (" ++ show tag ++ ") is outside of bounds " ++ show limits)
