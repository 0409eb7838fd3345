-- | Lists with at least one element. Import it qualified.
module Data.List.NonEmpty
  ( NonEmpty (..), map, intersperse, scanl, scanr, scanl1, scanr1, transpose, sortBy, sortWith
  , length, head, tail, last, init, singleton, (<|), cons, uncons, unfoldr, sort, reverse, inits, tails
  , iterate, repeat, cycle, insert, some1, take, drop, splitAt, takeWhile, dropWhile, span, break
  , filter, partition, group, groupBy, groupWith, groupAllWith, group1, groupBy1, groupWith1, groupAllWith1
  , isPrefixOf, nub, nubBy, (!!), zip, zipWith, unzip, fromList, toList, nonEmpty, xor
  ) where

import Base.Alternative
import Base.Core hiding (map)
import Base.Foldable (Foldable (foldr), Traversable (..))
import qualified Base.Foldable as Foldable
import Base.Number ((+))
import Data.Function (on)
import qualified Data.List as List
import Prelude (Read, Show)

infixr 5 :|, <|
infixl 9 !!

data NonEmpty a = a :| [a]
  deriving (Eq, Ord, Show, Read)

instance Semigroup (NonEmpty a) where
  (x :| xs) <> ys = x :| (xs ++ toList ys)

instance Functor NonEmpty where
  fmap = map

instance Applicative NonEmpty where
  pure = singleton
  fs <*> xs = fs >>= \f -> map f xs

instance Monad NonEmpty where
  ~(x :| xs) >>= f = let ~(y :| ys) = f x in y :| (ys ++ (xs >>= toList . f))

instance Foldable NonEmpty where
  foldr f end xs = foldr f end (toList xs)

instance Traversable NonEmpty where
  traverse f ~(x :| xs) = liftA2 (:|) (f x) (traverse f xs)

toList :: NonEmpty a -> [a]
toList ~(x :| xs) = x : xs

fromList :: [a] -> NonEmpty a
fromList [] = error "NonEmpty.fromList: empty list"
fromList (x : xs) = x :| xs

nonEmpty :: [a] -> Maybe (NonEmpty a)
nonEmpty [] = Nothing
nonEmpty (x : xs) = Just (x :| xs)

-- | For list functions that never empty a list.
asList :: ([a] -> [b]) -> NonEmpty a -> NonEmpty b
asList f = fromList . f . toList

singleton, repeat :: a -> NonEmpty a
singleton x = x :| []
repeat x = x :| List.repeat x

(<|), cons, intersperse :: a -> NonEmpty a -> NonEmpty a
x <| xs = x :| toList xs
cons = (<|)
intersperse separator = asList (List.intersperse separator)

uncons :: NonEmpty a -> (a, Maybe (NonEmpty a))
uncons ~(x :| xs) = (x, nonEmpty xs)

head, last :: NonEmpty a -> a
head (x :| _) = x
last = List.last . toList

tail, init :: NonEmpty a -> [a]
tail (_ :| xs) = xs
init = List.init . toList

length :: NonEmpty a -> Int
length (_ :| xs) = List.length xs + 1

(!!) :: NonEmpty a -> Int -> a
xs !! index = toList xs List.!! index

xor :: NonEmpty Bool -> Bool
xor = Foldable.foldl' (/=) False

map :: (a -> b) -> NonEmpty a -> NonEmpty b
map f ~(x :| xs) = f x :| fmap f xs

reverse, cycle :: NonEmpty a -> NonEmpty a
reverse = asList List.reverse
cycle = asList List.cycle

transpose :: NonEmpty (NonEmpty a) -> NonEmpty (NonEmpty a)
transpose = map fromList . asList List.transpose . map toList

iterate :: (a -> a) -> a -> NonEmpty a
iterate f x = x :| List.iterate f (f x)

unfoldr :: (a -> (b, Maybe a)) -> a -> NonEmpty b
unfoldr step seed = case step seed of (x, next) -> x :| maybe [] (toList . unfoldr step) next

some1 :: Alternative f => f a -> f (NonEmpty a)
some1 item = liftA2 (:|) item (many item)

scanl :: Foldable f => (b -> a -> b) -> b -> f a -> NonEmpty b
scanl f start = fromList . List.scanl f start . Foldable.toList

scanr :: Foldable f => (a -> b -> b) -> b -> f a -> NonEmpty b
scanr f end = fromList . List.scanr f end . Foldable.toList

scanl1, scanr1 :: (a -> a -> a) -> NonEmpty a -> NonEmpty a
scanl1 f = asList (List.scanl1 f)
scanr1 f = asList (List.scanr1 f)

inits, tails :: Foldable f => f a -> NonEmpty [a]
inits = fromList . List.inits . Foldable.toList
tails = fromList . List.tails . Foldable.toList

insert :: (Foldable f, Ord a) => a -> f a -> NonEmpty a
insert x = fromList . List.insert x . Foldable.toList

sort :: Ord a => NonEmpty a -> NonEmpty a
sort = asList List.sort

sortBy :: (a -> a -> Ordering) -> NonEmpty a -> NonEmpty a
sortBy order = asList (List.sortBy order)

sortWith :: Ord b => (a -> b) -> NonEmpty a -> NonEmpty a
sortWith key = sortBy (compare `on` key)

take, drop :: Int -> NonEmpty a -> [a]
take n = List.take n . toList
drop n = List.drop n . toList

splitAt :: Int -> NonEmpty a -> ([a], [a])
splitAt n = List.splitAt n . toList

takeWhile, dropWhile, filter :: (a -> Bool) -> NonEmpty a -> [a]
takeWhile test = List.takeWhile test . toList
dropWhile test = List.dropWhile test . toList
filter test = List.filter test . toList

span, break, partition :: (a -> Bool) -> NonEmpty a -> ([a], [a])
span test = List.span test . toList
break test = List.break test . toList
partition test = List.partition test . toList

group :: (Foldable f, Eq a) => f a -> [NonEmpty a]
group = groupBy (==)

groupBy :: Foldable f => (a -> a -> Bool) -> f a -> [NonEmpty a]
groupBy same = fmap fromList . List.groupBy same . Foldable.toList

groupWith :: (Foldable f, Eq b) => (a -> b) -> f a -> [NonEmpty a]
groupWith key = groupBy ((==) `on` key)

groupAllWith :: Ord b => (a -> b) -> [a] -> [NonEmpty a]
groupAllWith key = groupWith key . List.sortOn key

group1 :: Eq a => NonEmpty a -> NonEmpty (NonEmpty a)
group1 = fromList . group

groupBy1 :: (a -> a -> Bool) -> NonEmpty a -> NonEmpty (NonEmpty a)
groupBy1 same = fromList . groupBy same

groupWith1 :: Eq b => (a -> b) -> NonEmpty a -> NonEmpty (NonEmpty a)
groupWith1 key = fromList . groupWith key

groupAllWith1 :: Ord b => (a -> b) -> NonEmpty a -> NonEmpty (NonEmpty a)
groupAllWith1 key = groupWith1 key . sortWith key

isPrefixOf :: Eq a => [a] -> NonEmpty a -> Bool
isPrefixOf prefix = List.isPrefixOf prefix . toList

nub :: Eq a => NonEmpty a -> NonEmpty a
nub = asList List.nub

nubBy :: (a -> a -> Bool) -> NonEmpty a -> NonEmpty a
nubBy same = asList (List.nubBy same)

zip :: NonEmpty a -> NonEmpty b -> NonEmpty (a, b)
zip = zipWith (,)

zipWith :: (a -> b -> c) -> NonEmpty a -> NonEmpty b -> NonEmpty c
zipWith f ~(x :| xs) ~(y :| ys) = f x y :| List.zipWith f xs ys

unzip :: Functor f => f (a, b) -> (f a, f b)
unzip pairs = (fmap fst pairs, fmap snd pairs)
