module Geometry.Shape (Shape (Square, side), Area (..), circle, (<+>), main) where

infixr 5 <+>

data Shape = Square { side :: Int } | Circle Int

class Area a where
  area :: a -> Int
  describe :: a -> String
  describe x = "area " ++ show (area x)

instance Area Shape where
  area (Square n) = n * n
  area (Circle r) = 3 * r * r

circle :: Int -> Shape
circle = Circle

(<+>) :: Int -> Int -> Int
a <+> b = a - b

main :: IO ()
main = putStrLn "only the entry file's main runs"
