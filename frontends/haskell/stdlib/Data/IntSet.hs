-- | Sets of Int.
module Data.IntSet (IntSet, Key, module Data.IntSet) where

import qualified Base.Foldable as Foldable
import Base.IntKeys
import qualified Data.Set as Set
import Prelude hiding (filter, foldl, foldr, lookup, map, null)

infixl 9 \\

empty :: IntSet
empty = IntSet Set.empty

singleton :: Key -> IntSet
singleton k = IntSet (Set.singleton k)

fromList :: [Key] -> IntSet
fromList xs = IntSet (Set.fromList xs)

fromAscList :: [Key] -> IntSet
fromAscList xs = IntSet (Set.fromAscList xs)

fromDistinctAscList :: [Key] -> IntSet
fromDistinctAscList xs = IntSet (Set.fromDistinctAscList xs)

insert, delete :: Key -> IntSet -> IntSet
insert k (IntSet s) = IntSet (Set.insert k s)
delete k (IntSet s) = IntSet (Set.delete k s)

alterF :: Functor f => (Bool -> f Bool) -> Key -> IntSet -> f IntSet
alterF f k (IntSet s) = IntSet <$> Set.alterF f k s

-- * Questions

null :: IntSet -> Bool
null (IntSet s) = Set.null s

size :: IntSet -> Int
size (IntSet s) = Set.size s

member, notMember :: Key -> IntSet -> Bool
member k (IntSet s) = Set.member k s
notMember k (IntSet s) = Set.notMember k s

lookupLT, lookupLE, lookupGT, lookupGE :: Key -> IntSet -> Maybe Key
lookupLT k (IntSet s) = Set.lookupLT k s
lookupLE k (IntSet s) = Set.lookupLE k s
lookupGT k (IntSet s) = Set.lookupGT k s
lookupGE k (IntSet s) = Set.lookupGE k s

isSubsetOf, isProperSubsetOf, disjoint :: IntSet -> IntSet -> Bool
isSubsetOf (IntSet s) (IntSet t) = Set.isSubsetOf s t
isProperSubsetOf (IntSet s) (IntSet t) = Set.isProperSubsetOf s t
disjoint (IntSet s) (IntSet t) = Set.disjoint s t

-- * Combining

union, difference, (\\), intersection :: IntSet -> IntSet -> IntSet
union (IntSet s) (IntSet t) = IntSet (Set.union s t)
difference (IntSet s) (IntSet t) = IntSet (Set.difference s t)
(IntSet s) \\ (IntSet t) = IntSet (s Set.\\ t)
intersection (IntSet s) (IntSet t) = IntSet (Set.intersection s t)

unions :: Foldable f => f IntSet -> IntSet
unions sets = Foldable.foldl' union empty sets

-- * Parts

filter :: (Key -> Bool) -> IntSet -> IntSet
filter f (IntSet s) = IntSet (Set.filter f s)

partition :: (Key -> Bool) -> IntSet -> (IntSet, IntSet)
partition f (IntSet s) = case Set.partition f s of (l, r) -> (IntSet l, IntSet r)

split :: Key -> IntSet -> (IntSet, IntSet)
split k (IntSet s) = case Set.split k s of (l, r) -> (IntSet l, IntSet r)

splitMember :: Key -> IntSet -> (IntSet, Bool, IntSet)
splitMember k (IntSet s) = case Set.splitMember k s of (l, found, r) -> (IntSet l, found, IntSet r)

-- * Every element

map :: (Key -> Key) -> IntSet -> IntSet
map f (IntSet s) = IntSet (Set.map f s)

mapMonotonic :: (Key -> Key) -> IntSet -> IntSet
mapMonotonic f (IntSet s) = IntSet (Set.mapMonotonic f s)

foldr, foldr', fold :: (Key -> b -> b) -> b -> IntSet -> b
foldr f x (IntSet s) = Set.foldr f x s
foldr' f x (IntSet s) = Set.foldr' f x s
fold f x (IntSet s) = Set.fold f x s

foldl, foldl' :: (b -> Key -> b) -> b -> IntSet -> b
foldl f x (IntSet s) = Set.foldl f x s
foldl' f x (IntSet s) = Set.foldl' f x s

toList, toAscList, toDescList, elems :: IntSet -> [Key]
toList (IntSet s) = Set.toList s
toAscList (IntSet s) = Set.toAscList s
toDescList (IntSet s) = Set.toDescList s
elems (IntSet s) = Set.elems s

-- * The ends

findMin, findMax :: IntSet -> Key
findMin (IntSet s) = Set.findMin s
findMax (IntSet s) = Set.findMax s

deleteMin, deleteMax :: IntSet -> IntSet
deleteMin (IntSet s) = IntSet (Set.deleteMin s)
deleteMax (IntSet s) = IntSet (Set.deleteMax s)

deleteFindMin, deleteFindMax :: IntSet -> (Key, IntSet)
deleteFindMin (IntSet s) = IntSet <$> Set.deleteFindMin s
deleteFindMax (IntSet s) = IntSet <$> Set.deleteFindMax s

minView, maxView :: IntSet -> Maybe (Key, IntSet)
minView (IntSet s) = fmap IntSet <$> Set.minView s
maxView (IntSet s) = fmap IntSet <$> Set.maxView s
