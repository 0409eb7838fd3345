-- | Finite sequences, with fast access to both ends, and logarithmic joining, splitting and indexing.
module Data.Sequence
  ( Seq (Empty, (:<|), (:|>)), ViewL (..), ViewR (..), viewl, viewr
  , empty, singleton, (<|), (|>), (><), fromList, fromFunction
  , replicate, replicateA, replicateM, cycleTaking, iterateN, unfoldr, unfoldl
  , null, length, lookup, (!?), index, adjust, adjust', update, insertAt, deleteAt
  , take, drop, splitAt, tails, inits, chunksOf, scanl, scanl1, scanr, scanr1
  , takeWhileL, takeWhileR, dropWhileL, dropWhileR, spanl, spanr, breakl, breakr, partition, filter
  , sort, sortBy, sortOn, unstableSort, unstableSortBy, unstableSortOn
  , elemIndexL, elemIndexR, elemIndicesL, elemIndicesR, findIndexL, findIndexR, findIndicesL, findIndicesR
  , foldMapWithIndex, foldlWithIndex, foldrWithIndex, mapWithIndex, traverseWithIndex, reverse, intersperse
  , zip, zip3, zip4, zipWith, zipWith3, zipWith4, unzip, unzipWith
  ) where

import Base.Alternative (MonadPlus)
import qualified Base.Alternative as Alternative
import Base.FingerTree
import Base.Foldable (foldl', toList)
import qualified Base.Foldable as Foldable
import Base.FromList
import qualified Data.List as List
import Data.Maybe (fromMaybe, listToMaybe)
import Prelude hiding
  ( drop, filter, length, lookup, null, replicate, reverse, scanl, scanl1, scanr, scanr1, splitAt, take
  , unzip, zip, zip3, zipWith, zipWith3
  )

-- The frontend declares the patterns, in `lower/view.rs`.
infixr 5 <|, ><, :<, :<|
infixl 5 |>, :>, :|>

-- * Building

empty :: Seq a
empty = Nil

singleton :: a -> Seq a
singleton x = Single (Element x)

(<|) :: a -> Seq a -> Seq a
x <| s = pushFront (Element x) s

(|>) :: Seq a -> a -> Seq a
s |> x = pushBack s (Element x)

(><) :: Seq a -> Seq a -> Seq a
s >< t = glue s [] t

fromList :: [a] -> Seq a
fromList xs = foldl' (|>) Nil xs

fromFunction :: Int -> (Int -> a) -> Seq a
fromFunction n f
  | n < 0 = error "Data.Sequence.fromFunction called with negative len"
  | otherwise = mapWithIndex (\i _ -> f i) (replicate n ())

replicate :: Int -> a -> Seq a
replicate n x
  | n < 0 = error "replicate takes a nonnegative integer argument"
  | otherwise = copies n (Element x)

replicateA, replicateM :: Applicative f => Int -> f a -> f (Seq a)
replicateA n action = sequenceA (replicate n action)
replicateM n action = replicateA n action

cycleTaking :: Int -> Seq a -> Seq a
cycleTaking n s
  | n <= 0 = Nil
  | null s = error "cycleTaking cannot take a positive number of elements from an empty cycle."
  | n <= size s = take n s
  | otherwise = cycleTaking n (s >< s)

iterateN :: Int -> (a -> a) -> a -> Seq a
iterateN n f x
  | n < 0 = error "iterateN takes a nonnegative integer argument"
  | otherwise = fromList (List.take n (iterate f x))

unfoldr :: (b -> Maybe (a, b)) -> b -> Seq a
unfoldr f seed = fromList (List.unfoldr f seed)

unfoldl :: (b -> Maybe (b, a)) -> b -> Seq a
unfoldl f seed = reverse (unfoldr (fmap (\(next, x) -> (x, next)) . f) seed)

-- * The ends

data ViewL a = EmptyL | a :< (Seq a)
  deriving (Eq, Ord, Show, Functor, Foldable, Traversable)

data ViewR a = EmptyR | (Seq a) :> a
  deriving (Eq, Ord, Show, Functor, Foldable, Traversable)

viewl :: Seq a -> ViewL a
viewl s = case popFront s of
  View (Element x) rest -> x :< rest
  _ -> EmptyL

viewr :: Seq a -> ViewR a
viewr s = case popBack s of
  View (Element x) rest -> rest :> x
  _ -> EmptyR

-- * Positions

null :: Seq a -> Bool
null Nil = True
null _ = False

length :: Seq a -> Int
length s = size s

holds :: Seq a -> Int -> Bool
holds s i = i >= 0 && i < size s

lookup :: Int -> Seq a -> Maybe a
lookup i s = if holds s i then case locate i s of Place _ (Element x) -> Just x else Nothing

(!?) :: Seq a -> Int -> Maybe a
s !? i = lookup i s

index :: Seq a -> Int -> a
index s i = fromMaybe (error ("index out of bounds in call to: Data.Sequence.index " ++ show i)) (lookup i s)

update, insertAt :: Int -> a -> Seq a -> Seq a
update i x s = if holds s i then replace x i s else s
insertAt i x s = case splitAt i s of (before, after) -> glue before [Element x] after

adjust, adjust' :: (a -> a) -> Int -> Seq a -> Seq a
adjust f i s = maybe s (\x -> replace (f x) i s) (lookup i s)
adjust' f i s = maybe s (\x -> let !y = f x in replace y i s) (lookup i s)

deleteAt, take, drop :: Int -> Seq a -> Seq a
deleteAt i s = if holds s i then case splitTree i s of Split before _ after -> before >< after else s
take i s = fst (splitAt i s)
drop i s = snd (splitAt i s)

splitAt :: Int -> Seq a -> (Seq a, Seq a)
splitAt i s
  | i <= 0 = (Nil, s)
  | i >= size s = (s, Nil)
  | otherwise = case splitTree i s of Split before x after -> (before, pushFront x after)

tails, inits :: Seq a -> Seq (Seq a)
tails s = fromFunction (size s + 1) (`drop` s)
inits s = fromFunction (size s + 1) (`take` s)

chunksOf :: Int -> Seq a -> Seq (Seq a)
chunksOf n s
  | null s = Nil
  | n <= 0 = error "chunksOf: A non-empty sequence can only be broken up into positively-sized chunks."
  | otherwise = fromFunction ((size s - 1) `quot` n + 1) (\i -> take n (drop (i * n) s))

-- * Searching

backwards :: Seq a -> [a]
backwards s = case viewr s of
  rest :> x -> x : backwards rest
  EmptyR -> []

findIndicesL, findIndicesR :: (a -> Bool) -> Seq a -> [Int]
findIndicesL test s = List.findIndices test (toList s)
findIndicesR test s = map (size s - 1 -) (List.findIndices test (backwards s))

findIndexL, findIndexR :: (a -> Bool) -> Seq a -> Maybe Int
findIndexL test s = listToMaybe (findIndicesL test s)
findIndexR test s = listToMaybe (findIndicesR test s)

elemIndicesL, elemIndicesR :: Eq a => a -> Seq a -> [Int]
elemIndicesL x s = findIndicesL (x ==) s
elemIndicesR x s = findIndicesR (x ==) s

elemIndexL, elemIndexR :: Eq a => a -> Seq a -> Maybe Int
elemIndexL x s = findIndexL (x ==) s
elemIndexR x s = findIndexR (x ==) s

breakl, breakr, spanl, spanr, partition :: (a -> Bool) -> Seq a -> (Seq a, Seq a)
breakl test s = splitAt (fromMaybe (size s) (findIndexL test s)) s
breakr test s = case splitAt (maybe 0 (+ 1) (findIndexR test s)) s of (before, after) -> (after, before)
spanl test s = breakl (not . test) s
spanr test s = breakr (not . test) s
partition test s = case List.partition test (toList s) of (yes, no) -> (fromList yes, fromList no)

takeWhileL, takeWhileR, dropWhileL, dropWhileR, filter :: (a -> Bool) -> Seq a -> Seq a
takeWhileL test s = fst (spanl test s)
takeWhileR test s = fst (spanr test s)
dropWhileL test s = snd (spanl test s)
dropWhileR test s = snd (spanr test s)
filter test s = asList (List.filter test) s

-- * Every element

asList :: ([a] -> [b]) -> Seq a -> Seq b
asList f s = fromList (f (toList s))

mapWithIndex :: (Int -> a -> b) -> Seq a -> Seq b
mapWithIndex f s = mapFrom 0 f s

traverseWithIndex :: Applicative f => (Int -> a -> f b) -> Seq a -> f (Seq b)
traverseWithIndex f s = sequenceA (mapWithIndex f s)

foldMapWithIndex :: Monoid m => (Int -> a -> m) -> Seq a -> m
foldMapWithIndex f s = foldMap id (mapWithIndex f s)

foldlWithIndex :: (b -> Int -> a -> b) -> b -> Seq a -> b
foldlWithIndex f start s = foldl (\total (i, x) -> f total i x) start (mapWithIndex (,) s)

foldrWithIndex :: (Int -> a -> b -> b) -> b -> Seq a -> b
foldrWithIndex f end s = foldr ($) end (mapWithIndex f s)

reverse :: Seq a -> Seq a
reverse s = foldl' (flip (<|)) Nil s

intersperse :: a -> Seq a -> Seq a
intersperse x s = asList (List.intersperse x) s

scanl :: (b -> a -> b) -> b -> Seq a -> Seq b
scanl f start s = asList (List.scanl f start) s

scanr :: (a -> b -> b) -> b -> Seq a -> Seq b
scanr f end s = asList (List.scanr f end) s

scanl1, scanr1 :: (a -> a -> a) -> Seq a -> Seq a
scanl1 f s = if null s then error "scanl1 takes a nonempty sequence as an argument" else asList (List.scanl1 f) s
scanr1 f s = if null s then error "scanr1 takes a nonempty sequence as an argument" else asList (List.scanr1 f) s

sort, unstableSort :: Ord a => Seq a -> Seq a
sort s = asList List.sort s
unstableSort s = sort s

sortBy, unstableSortBy :: (a -> a -> Ordering) -> Seq a -> Seq a
sortBy order s = asList (List.sortBy order) s
unstableSortBy order s = sortBy order s

sortOn, unstableSortOn :: Ord b => (a -> b) -> Seq a -> Seq a
sortOn key s = asList (List.sortOn key) s
unstableSortOn key s = sortOn key s

zipWith :: (a -> b -> c) -> Seq a -> Seq b -> Seq c
zipWith f s t = fromList (List.zipWith f (toList s) (toList t))

zipWith3 :: (a -> b -> c -> d) -> Seq a -> Seq b -> Seq c -> Seq d
zipWith3 f s t u = zipWith ($) (zipWith f s t) u

zipWith4 :: (a -> b -> c -> d -> e) -> Seq a -> Seq b -> Seq c -> Seq d -> Seq e
zipWith4 f s t u v = zipWith ($) (zipWith3 f s t u) v

zip :: Seq a -> Seq b -> Seq (a, b)
zip = zipWith (,)

zip3 :: Seq a -> Seq b -> Seq c -> Seq (a, b, c)
zip3 = zipWith3 (,,)

zip4 :: Seq a -> Seq b -> Seq c -> Seq d -> Seq (a, b, c, d)
zip4 = zipWith4 (,,,)

unzip :: Seq (a, b) -> (Seq a, Seq b)
unzip s = (fmap fst s, fmap snd s)

unzipWith :: (a -> (b, c)) -> Seq a -> (Seq b, Seq c)
unzipWith f s = unzip (fmap f s)

instance Eq a => Eq (Seq a) where
  s == t = size s == size t && toList s == toList t

instance Ord a => Ord (Seq a) where
  compare s t = compare (toList s) (toList t)

instance Show a => Show (Seq a) where
  showsPrec precedence s = showsFromList precedence (toList s)

instance Read a => Read (Seq a) where
  readsPrec precedence = readsFromList fromList precedence

instance Semigroup (Seq a) where
  (<>) = (><)

instance Monoid (Seq a) where
  mempty = Nil

instance Functor Seq where
  fmap f s = mapWithIndex (\_ x -> f x) s

instance Foldable.Foldable Seq where
  foldr = foldNodes
  length = size

instance Traversable Seq where
  traverse f s = fromList <$> traverse f (toList s)

instance Applicative Seq where
  pure = singleton
  fs <*> s = fs >>= (<$> s)

instance Monad Seq where
  s >>= f = foldl' (\joined x -> joined >< f x) Nil s

instance MonadFail Seq where
  fail _ = Nil

instance Alternative.Alternative Seq where
  empty = Nil
  (<|>) = (><)

instance MonadPlus Seq
