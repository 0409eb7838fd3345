-- | The functions on maps that make no new value, which the lazy and strict interfaces share.
module Base.Map where

import Base.Balanced
import qualified Base.Foldable as Foldable
import Base.FromList
import Data.Maybe (fromMaybe, isJust)
import Prelude hiding (drop, filter, foldl, foldr, lookup, null, splitAt, take)

infixl 9 !, !?, \\

empty :: Map k a
empty = Tip

null :: Map k a -> Bool
null Tip = True
null _ = False

-- * Searching

lookup :: Ord k => k -> Map k a -> Maybe a
lookup !_ Tip = Nothing
lookup key (Bin _ k x l r) = case compare key k of
  LT -> lookup key l
  GT -> lookup key r
  EQ -> Just x

(!) :: Ord k => Map k a -> k -> a
m ! k = case lookup k m of
  Just x -> x
  Nothing -> error "Map.!: given key is not an element in the map"

(!?) :: Ord k => Map k a -> k -> Maybe a
m !? k = lookup k m

findWithDefault :: Ord k => a -> k -> Map k a -> a
findWithDefault absent k m = fromMaybe absent (lookup k m)

member, notMember :: Ord k => k -> Map k a -> Bool
member k m = isJust (lookup k m)
notMember k m = not (member k m)

lookupLT, lookupLE, lookupGT, lookupGE :: Ord k => k -> Map k a -> Maybe (k, a)
lookupLT !k m = fst (boundary (< k) m)
lookupLE !k m = fst (boundary (<= k) m)
lookupGT !k m = snd (boundary (<= k) m)
lookupGE !k m = snd (boundary (< k) m)

-- * Removing

delete :: Ord k => k -> Map k a -> Map k a
delete !_ Tip = Tip
delete key (Bin _ k x l r) = case compare key k of
  LT -> balance k x (delete key l) r
  GT -> balance k x l (delete key r)
  EQ -> append l r

filter :: (a -> Bool) -> Map k a -> Map k a
filter keep m = filterWithKey (\_ x -> keep x) m

filterWithKey :: (k -> a -> Bool) -> Map k a -> Map k a
filterWithKey keep m = transform (\k x -> if keep k x then Just x else Nothing) m

partition :: (a -> Bool) -> Map k a -> (Map k a, Map k a)
partition test m = partitionWithKey (\_ x -> test x) m

partitionWithKey :: (k -> a -> Bool) -> Map k a -> (Map k a, Map k a)
partitionWithKey test m = separate (\k x -> if test k x then Left x else Right x) m

split :: Ord k => k -> Map k a -> (Map k a, Map k a)
split k m = case splitAround k m of Split below _ above -> (below, above)

splitLookup :: Ord k => k -> Map k a -> (Map k a, Maybe a, Map k a)
splitLookup k m = case splitAround k m of Split below found above -> (below, found, above)

takeWhileAntitone, dropWhileAntitone :: (k -> Bool) -> Map k a -> Map k a
takeWhileAntitone test m = take (countWhile test m) m
dropWhileAntitone test m = drop (countWhile test m) m

spanAntitone :: (k -> Bool) -> Map k a -> (Map k a, Map k a)
spanAntitone test m = splitAt (countWhile test m) m

-- * Combining

union :: Ord k => Map k a -> Map k a -> Map k a
union m n = merge (\_ x _ -> Just x) id id m n

unions :: (Foldable f, Ord k) => f (Map k a) -> Map k a
unions ms = Foldable.foldl' union Tip ms

difference, (\\), intersection :: Ord k => Map k a -> Map k b -> Map k a
difference m n = merge (\_ _ _ -> Nothing) id (const Tip) m n
m \\ n = difference m n
intersection m n = merge (\_ x _ -> Just x) (const Tip) (const Tip) m n

restrictKeys, withoutKeys :: Ord k => Map k a -> Set k -> Map k a
restrictKeys m (Set s) = intersection m s
withoutKeys m (Set s) = difference m s

disjoint :: Ord k => Map k a -> Map k b -> Bool
disjoint m n = null (intersection m n)

compose :: Ord b => Map b c -> Map a b -> Map a c
compose outer inner = transform (\_ k -> lookup k outer) inner

isSubmapOf, isProperSubmapOf :: (Ord k, Eq a) => Map k a -> Map k a -> Bool
isSubmapOf m n = isSubmapOfBy (==) m n
isProperSubmapOf m n = isProperSubmapOfBy (==) m n

isSubmapOfBy, isProperSubmapOfBy :: Ord k => (a -> b -> Bool) -> Map k a -> Map k b -> Bool
isSubmapOfBy _ Tip _ = True
isSubmapOfBy agree (Bin count k x l r) n = count <= size n && case splitAround k n of
  Split below found above ->
    maybe False (agree x) found && isSubmapOfBy agree l below && isSubmapOfBy agree r above
isProperSubmapOfBy agree m n = size m < size n && isSubmapOfBy agree m n

-- * Keys

keysSet :: Map k a -> Set k
keysSet m = Set (fmap (const ()) m)

mapKeys :: Ord j => (k -> j) -> Map k a -> Map j a
mapKeys f m = fromEntries [(f k, x) | (k, x) <- toList m]

mapKeysMonotonic :: (k -> j) -> Map k a -> Map j a
mapKeysMonotonic _ Tip = Tip
mapKeysMonotonic f (Bin n k x l r) = Bin n (f k) x (mapKeysMonotonic f l) (mapKeysMonotonic f r)

-- * Folds

foldr, foldr' :: (a -> b -> b) -> b -> Map k a -> b
foldr f end m = foldrWithKey (\_ x rest -> f x rest) end m
foldr' f end m = foldrWithKey' (\_ x rest -> f x rest) end m

foldl, foldl' :: (b -> a -> b) -> b -> Map k a -> b
foldl f start m = foldlWithKey (\total _ x -> f total x) start m
foldl' f start m = foldlWithKey' (\total _ x -> f total x) start m

foldrWithKey, foldrWithKey' :: (k -> a -> b -> b) -> b -> Map k a -> b
foldrWithKey _ end Tip = end
foldrWithKey f end (Bin _ k x l r) = foldrWithKey f (f k x (foldrWithKey f end r)) l
foldrWithKey' _ !end Tip = end
foldrWithKey' f !end (Bin _ k x l r) = foldrWithKey' f (f k x $! foldrWithKey' f end r) l

foldlWithKey, foldlWithKey' :: (b -> k -> a -> b) -> b -> Map k a -> b
foldlWithKey _ start Tip = start
foldlWithKey f start (Bin _ k x l r) = foldlWithKey f (f (foldlWithKey f start l) k x) r
foldlWithKey' _ !start Tip = start
foldlWithKey' f !start (Bin _ k x l r) =
  let !total = foldlWithKey' f start l in foldlWithKey' f (f total k x) r

foldMapWithKey :: Monoid m => (k -> a -> m) -> Map k a -> m
foldMapWithKey _ Tip = mempty
foldMapWithKey f (Bin 1 k x _ _) = f k x
foldMapWithKey f (Bin _ k x l r) = foldMapWithKey f l <> f k x <> foldMapWithKey f r

elems :: Map k a -> [a]
elems m = foldr (:) [] m

keys :: Map k a -> [k]
keys m = foldrWithKey (\k _ rest -> k : rest) [] m

toList, toAscList, toDescList, assocs :: Map k a -> [(k, a)]
toList m = foldrWithKey (\k x rest -> (k, x) : rest) [] m
toAscList m = toList m
toDescList m = foldlWithKey (\rest k x -> (k, x) : rest) [] m
assocs m = toList m

-- * Positions

lookupIndex :: Ord k => k -> Map k a -> Maybe Int
lookupIndex k m = if member k m then Just (countWhile (< k) m) else Nothing

findIndex :: Ord k => k -> Map k a -> Int
findIndex k m = fromMaybe (error "Map.findIndex: element is not in the map") (lookupIndex k m)

elemAt :: Int -> Map k a -> (k, a)
elemAt !_ Tip = error "Map.elemAt: index out of range"
elemAt i (Bin _ k x l r) = case compare i (size l) of
  LT -> elemAt i l
  GT -> elemAt (i - size l - 1) r
  EQ -> (k, x)

deleteAt, take, drop :: Int -> Map k a -> Map k a
deleteAt i m = changeAt "deleteAt" (\_ _ -> Nothing) i m
take n (Bin count k x l r)
  | n >= count = Bin count k x l r
  | n > size l = link k x l (take (n - size l - 1) r)
  | otherwise = take n l
take _ Tip = Tip
drop n (Bin count k x l r)
  | n <= 0 = Bin count k x l r
  | n > size l = drop (n - size l - 1) r
  | otherwise = link k x (drop n l) r
drop _ Tip = Tip

splitAt :: Int -> Map k a -> (Map k a, Map k a)
splitAt n m = (take n m, drop n m)

-- * The ends

lookupMin, lookupMax :: Map k a -> Maybe (k, a)
lookupMin m = rootEntry (leftmost m)
lookupMax m = rootEntry (rightmost m)

findMin, findMax :: Map k a -> (k, a)
findMin m = fromMaybe (error "Map.findMin: empty map has no minimal element") (lookupMin m)
findMax m = fromMaybe (error "Map.findMax: empty map has no maximal element") (lookupMax m)

deleteMin, deleteMax :: Map k a -> Map k a
deleteMin m = withoutLeftmost m
deleteMax Tip = Tip
deleteMax (Bin _ _ _ l Tip) = l
deleteMax (Bin _ k x l r) = balance k x l (deleteMax r)

deleteFindMin, deleteFindMax :: Map k a -> ((k, a), Map k a)
deleteFindMin m = (findMin m, deleteMin m)
deleteFindMax m = (findMax m, deleteMax m)

minView, maxView :: Map k a -> Maybe (a, Map k a)
minView m = fmap (\(_, x) -> (x, deleteMin m)) (lookupMin m)
maxView m = fmap (\(_, x) -> (x, deleteMax m)) (lookupMax m)

minViewWithKey, maxViewWithKey :: Map k a -> Maybe ((k, a), Map k a)
minViewWithKey m = fmap (\entry -> (entry, deleteMin m)) (lookupMin m)
maxViewWithKey m = fmap (\entry -> (entry, deleteMax m)) (lookupMax m)

-- | Whether the keys are in order and the tree is in balance.
valid :: Ord k => Map k a -> Bool
valid m = and (zipWith (<) (keys m) (tail (keys m))) && balanced m
  where
    balanced Tip = True
    balanced (Bin n _ _ l r) =
      n == size l + size r + 1 && not (outweighs l r || outweighs r l) && balanced l && balanced r

instance (Eq k, Eq a) => Eq (Map k a) where
  m == n = size m == size n && toList m == toList n

instance (Ord k, Ord a) => Ord (Map k a) where
  compare m n = compare (toList m) (toList n)

instance (Show k, Show a) => Show (Map k a) where
  showsPrec precedence m = showsFromList precedence (toList m)

instance (Ord k, Read k, Read a) => Read (Map k a) where
  readsPrec precedence = readsFromList fromEntries precedence

instance Ord k => Semigroup (Map k a) where
  (<>) = union

instance Ord k => Monoid (Map k a) where
  mempty = Tip
  mconcat = unions

instance Functor (Map k) where
  fmap f m = mapEntries (\_ x -> f x) m

instance Foldable.Foldable (Map k) where
  foldMap f m = foldMapWithKey (\_ x -> f x) m
  foldr = foldr
  foldl = foldl
  foldl' = foldl'
  length = size

instance Traversable (Map k) where
  traverse f m = traverseEntries (\_ x -> f x) m

-- Set's instances are here so that what `keysSet` gives has them.

instance Eq a => Eq (Set a) where
  Set s == Set t = size s == size t && keys s == keys t

instance Ord a => Ord (Set a) where
  compare (Set s) (Set t) = compare (keys s) (keys t)

instance Show a => Show (Set a) where
  showsPrec precedence (Set s) = showsFromList precedence (keys s)

instance (Ord a, Read a) => Read (Set a) where
  readsPrec precedence = readsFromList (\xs -> Set (fromEntries [(x, ()) | x <- xs])) precedence

instance Ord a => Semigroup (Set a) where
  Set s <> Set t = Set (union s t)

instance Ord a => Monoid (Set a) where
  mempty = Set Tip

instance Foldable.Foldable Set where
  foldr f end (Set s) = foldrWithKey (\x _ rest -> f x rest) end s
  length (Set s) = size s
  minimum (Set s) = fst (findMin s)
  maximum (Set s) = fst (findMax s)
