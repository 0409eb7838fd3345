import Data.Complex
import Data.Fixed (divMod', mod')
import Data.Ratio

main :: IO ()
main = do
  print (3 % (-6), 1 % 2 + 1 % 3, recip (-2 % 3), 1.25 :: Rational, approxRational pi 0.001)
  print (map round [5 % 2, 7 % 2, -5 % 2], floor (-1 % 3), compare (1 % 3) (2 % 7))
  print ((1 :+ 2) * (3 :+ 4), (1 :+ 2) / (3 :+ 4), abs (3 :+ 4), signum (3 :+ 4))
  print (sqrt (-4) :: Complex Double, sqrt (3 :+ (-4)), (0 :+ 1) ** 2, polar (0 :+ 2))
  print (5.5 `mod'` 2, (-5.5) `divMod'` 2)
