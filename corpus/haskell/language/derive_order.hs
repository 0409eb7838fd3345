import Data.Ix
import Data.Ratio

data Suit = Clubs | Hearts | Spades deriving (Eq, Ord, Show, Enum, Bounded, Ix)
data Card = Card Suit Bool deriving (Eq, Ord, Show, Bounded, Ix)

-- Contexts are inferred: none for the phantom, Integral for the ratio, and through recursion.
data Tree phantom a = Leaf | Node (Forest phantom a) (Ratio a) deriving (Eq, Ord, Show)
newtype Forest phantom a = Forest [Tree phantom a] deriving (Eq, Ord, Show)

main :: IO ()
main = do
  print ([minBound .. maxBound :: Suit], [Hearts ..], [Spades, Hearts ..], succ Clubs, pred Spades)
  print (fromEnum Spades, toEnum 1 :: Suit, minBound :: Card, maxBound :: Card)
  print (compare (Card Hearts False) (Card Clubs undefined), Card Clubs undefined == Card Hearts True)
  print (range (Card Hearts False, maxBound), index (minBound, maxBound) (Card Spades False))
  print (inRange (Clubs, Hearts) Spades, rangeSize (Clubs, Spades))
  let tree = Node (Forest [Leaf]) (1 % 2) :: Tree (Int -> Int) Int
  print (tree, Leaf < tree, tree < Node (Forest [Leaf]) (2 % 3), max tree Leaf == tree)
