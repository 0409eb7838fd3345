-- | Types that can be folded in two arguments.
module Data.Bifoldable
  ( Bifoldable (..), biList, binull, bilength, bielem, bisum, biproduct, bimaximum, biminimum
  , biconcat, biconcatMap, biand, bior, biany, biall, bitraverse_, bifor_
  ) where

class Bifoldable p where
  bifold :: Monoid m => p m m -> m
  bifoldMap :: Monoid m => (a -> m) -> (b -> m) -> p a b -> m
  bifoldr :: (a -> c -> c) -> (b -> c -> c) -> c -> p a b -> c
  bifoldl :: (c -> a -> c) -> (c -> b -> c) -> c -> p a b -> c
  bifold = bifoldMap id id
  bifoldMap f g = bifoldr (mappend . f) (mappend . g) mempty
  bifoldr f g end p = foldr (either f g) end (elements p)
  bifoldl f g start p = foldl (\total -> either (f total) (g total)) start (elements p)

elements :: Bifoldable p => p a b -> [Either a b]
elements = bifoldMap (\a -> [Left a]) (\b -> [Right b])

instance Bifoldable (,) where
  bifoldMap f g ~(a, b) = f a <> g b

instance Bifoldable Either where
  bifoldMap = either

biList :: Bifoldable p => p a a -> [a]
biList = bifoldr (:) (:) []

binull :: Bifoldable p => p a b -> Bool
binull = null . elements

bilength :: Bifoldable p => p a b -> Int
bilength = length . elements

bielem :: (Bifoldable p, Eq a) => a -> p a a -> Bool
bielem x = elem x . biList

bisum, biproduct :: (Bifoldable p, Num a) => p a a -> a
bisum = sum . biList
biproduct = product . biList

bimaximum, biminimum :: (Bifoldable p, Ord a) => p a a -> a
bimaximum = maximum . biList
biminimum = minimum . biList

biconcat :: Bifoldable p => p [a] [a] -> [a]
biconcat = bifold

biconcatMap :: Bifoldable p => (a -> [c]) -> (b -> [c]) -> p a b -> [c]
biconcatMap = bifoldMap

biand, bior :: Bifoldable p => p Bool Bool -> Bool
biand = and . biList
bior = or . biList

biany, biall :: Bifoldable p => (a -> Bool) -> (b -> Bool) -> p a b -> Bool
biany f g = any (either f g) . elements
biall f g = all (either f g) . elements

bitraverse_ :: (Bifoldable p, Applicative f) => (a -> f c) -> (b -> f d) -> p a b -> f ()
bitraverse_ f g = bifoldr ((*>) . f) ((*>) . g) (pure ())

bifor_ :: (Bifoldable p, Applicative f) => p a b -> (a -> f c) -> (b -> f d) -> f ()
bifor_ p f g = bitraverse_ f g p
