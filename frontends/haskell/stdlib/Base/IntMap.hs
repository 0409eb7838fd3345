-- | The functions on IntMap that the lazy and strict interfaces share.
module Base.IntMap where

import qualified Base.Balanced as Map (size)
import qualified Base.Foldable as Foldable
import Base.IntKeys
import qualified Base.Map as Map
import Data.Maybe (fromMaybe)
import Prelude hiding (filter, foldl, foldr, lookup, map, null)

infixl 9 !, !?, \\

size :: IntMap a -> Int
size (IntMap m) = Map.size m

empty :: IntMap a
empty = IntMap Map.empty

null :: IntMap a -> Bool
null (IntMap m) = Map.null m

-- * Searching

lookup :: Key -> IntMap a -> Maybe a
lookup k (IntMap m) = Map.lookup k m

(!) :: IntMap a -> Key -> a
m ! k = case lookup k m of
  Just x -> x
  Nothing -> error ("IntMap.!: key " ++ show k ++ " is not an element of the map")

(!?) :: IntMap a -> Key -> Maybe a
(IntMap m) !? k = m Map.!? k

findWithDefault :: a -> Key -> IntMap a -> a
findWithDefault x k (IntMap m) = Map.findWithDefault x k m

member, notMember :: Key -> IntMap a -> Bool
member k (IntMap m) = Map.member k m
notMember k (IntMap m) = Map.notMember k m

lookupLT, lookupLE, lookupGT, lookupGE :: Key -> IntMap a -> Maybe (Key, a)
lookupLT k (IntMap m) = Map.lookupLT k m
lookupLE k (IntMap m) = Map.lookupLE k m
lookupGT k (IntMap m) = Map.lookupGT k m
lookupGE k (IntMap m) = Map.lookupGE k m

-- * Removing

delete :: Key -> IntMap a -> IntMap a
delete k (IntMap m) = IntMap (Map.delete k m)

filter :: (a -> Bool) -> IntMap a -> IntMap a
filter f (IntMap m) = IntMap (Map.filter f m)

filterWithKey :: (Key -> a -> Bool) -> IntMap a -> IntMap a
filterWithKey f (IntMap m) = IntMap (Map.filterWithKey f m)

partition :: (a -> Bool) -> IntMap a -> (IntMap a, IntMap a)
partition f (IntMap m) = case Map.partition f m of (l, r) -> (IntMap l, IntMap r)

partitionWithKey :: (Key -> a -> Bool) -> IntMap a -> (IntMap a, IntMap a)
partitionWithKey f (IntMap m) = case Map.partitionWithKey f m of (l, r) -> (IntMap l, IntMap r)

split :: Key -> IntMap a -> (IntMap a, IntMap a)
split k (IntMap m) = case Map.split k m of (l, r) -> (IntMap l, IntMap r)

splitLookup :: Key -> IntMap a -> (IntMap a, Maybe a, IntMap a)
splitLookup k (IntMap m) = case Map.splitLookup k m of (l, found, r) -> (IntMap l, found, IntMap r)

-- * Combining

union :: IntMap a -> IntMap a -> IntMap a
union (IntMap m) (IntMap n) = IntMap (Map.union m n)

unions :: Foldable f => f (IntMap a) -> IntMap a
unions ms = Foldable.foldl' union empty ms

difference, (\\), intersection :: IntMap a -> IntMap b -> IntMap a
difference (IntMap m) (IntMap n) = IntMap (Map.difference m n)
(IntMap m) \\ (IntMap n) = IntMap (m Map.\\ n)
intersection (IntMap m) (IntMap n) = IntMap (Map.intersection m n)

restrictKeys, withoutKeys :: IntMap a -> IntSet -> IntMap a
restrictKeys (IntMap m) (IntSet s) = IntMap (Map.restrictKeys m s)
withoutKeys (IntMap m) (IntSet s) = IntMap (Map.withoutKeys m s)

disjoint :: IntMap a -> IntMap b -> Bool
disjoint (IntMap m) (IntMap n) = Map.disjoint m n

compose :: IntMap c -> IntMap Key -> IntMap c
compose (IntMap m) (IntMap n) = IntMap (Map.compose m n)

isSubmapOf, isProperSubmapOf :: Eq a => IntMap a -> IntMap a -> Bool
isSubmapOf (IntMap m) (IntMap n) = Map.isSubmapOf m n
isProperSubmapOf (IntMap m) (IntMap n) = Map.isProperSubmapOf m n

isSubmapOfBy, isProperSubmapOfBy :: (a -> b -> Bool) -> IntMap a -> IntMap b -> Bool
isSubmapOfBy f (IntMap m) (IntMap n) = Map.isSubmapOfBy f m n
isProperSubmapOfBy f (IntMap m) (IntMap n) = Map.isProperSubmapOfBy f m n

-- * Keys

keysSet :: IntMap a -> IntSet
keysSet (IntMap m) = IntSet (Map.keysSet m)

mapKeys :: (Key -> Key) -> IntMap a -> IntMap a
mapKeys f (IntMap m) = IntMap (Map.mapKeys f m)

mapKeysMonotonic :: (Key -> Key) -> IntMap a -> IntMap a
mapKeysMonotonic f (IntMap m) = IntMap (Map.mapKeysMonotonic f m)

-- * Folds

foldr, foldr' :: (a -> b -> b) -> b -> IntMap a -> b
foldr f x (IntMap m) = Map.foldr f x m
foldr' f x (IntMap m) = Map.foldr' f x m

foldl, foldl' :: (b -> a -> b) -> b -> IntMap a -> b
foldl f x (IntMap m) = Map.foldl f x m
foldl' f x (IntMap m) = Map.foldl' f x m

foldrWithKey, foldrWithKey' :: (Key -> a -> b -> b) -> b -> IntMap a -> b
foldrWithKey f x (IntMap m) = Map.foldrWithKey f x m
foldrWithKey' f x (IntMap m) = Map.foldrWithKey' f x m

foldlWithKey, foldlWithKey' :: (b -> Key -> a -> b) -> b -> IntMap a -> b
foldlWithKey f x (IntMap m) = Map.foldlWithKey f x m
foldlWithKey' f x (IntMap m) = Map.foldlWithKey' f x m

foldMapWithKey :: Monoid m => (Key -> a -> m) -> IntMap a -> m
foldMapWithKey f (IntMap m) = Map.foldMapWithKey f m

elems :: IntMap a -> [a]
elems (IntMap m) = Map.elems m

keys :: IntMap a -> [Key]
keys (IntMap m) = Map.keys m

toList, toAscList, toDescList, assocs :: IntMap a -> [(Key, a)]
toList (IntMap m) = Map.toList m
toAscList (IntMap m) = Map.toAscList m
toDescList (IntMap m) = Map.toDescList m
assocs (IntMap m) = Map.assocs m

-- * The ends

lookupMin, lookupMax :: IntMap a -> Maybe (Key, a)
lookupMin (IntMap m) = Map.lookupMin m
lookupMax (IntMap m) = Map.lookupMax m

findMin, findMax :: IntMap a -> (Key, a)
findMin m = fromMaybe (error "findMin: empty map has no minimal element") (lookupMin m)
findMax m = fromMaybe (error "findMax: empty map has no maximal element") (lookupMax m)

deleteMin, deleteMax :: IntMap a -> IntMap a
deleteMin (IntMap m) = IntMap (Map.deleteMin m)
deleteMax (IntMap m) = IntMap (Map.deleteMax m)

deleteFindMin, deleteFindMax :: IntMap a -> ((Key, a), IntMap a)
deleteFindMin (IntMap m) = IntMap <$> Map.deleteFindMin m
deleteFindMax (IntMap m) = IntMap <$> Map.deleteFindMax m

minView, maxView :: IntMap a -> Maybe (a, IntMap a)
minView (IntMap m) = fmap IntMap <$> Map.minView m
maxView (IntMap m) = fmap IntMap <$> Map.maxView m

minViewWithKey, maxViewWithKey :: IntMap a -> Maybe ((Key, a), IntMap a)
minViewWithKey (IntMap m) = fmap IntMap <$> Map.minViewWithKey m
maxViewWithKey (IntMap m) = fmap IntMap <$> Map.maxViewWithKey m
