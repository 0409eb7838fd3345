-- | Ordered sets: maps with nothing but keys.
module Data.Set (Set, module Data.Set) where

import Base.Balanced (Map (..), Set (..))
import qualified Base.Balanced as Tree
import qualified Base.Foldable as Foldable
import qualified Base.Map as Map
import Data.Maybe (fromMaybe, isJust)
import Prelude hiding (drop, filter, foldl, foldr, map, null, splitAt, take)

infixl 9 \\

empty :: Set a
empty = Set Tip

singleton :: a -> Set a
singleton x = Set (Tree.leaf x ())

fromList :: Ord a => [a] -> Set a
fromList xs = Set (Tree.fromEntries [(x, ()) | x <- xs])

fromAscList, fromDescList :: Eq a => [a] -> Set a
fromAscList xs = fromDistinctAscList (Tree.withoutRepeats xs)
fromDescList xs = fromDistinctDescList (Tree.withoutRepeats xs)

fromDistinctAscList, fromDistinctDescList :: [a] -> Set a
fromDistinctAscList xs = Set (Tree.fromSorted [(x, ()) | x <- xs])
fromDistinctDescList xs = fromDistinctAscList (reverse xs)

insert, delete :: Ord a => a -> Set a -> Set a
insert !x (Set s) = Set (Tree.put x () s)
delete !x (Set s) = Set (Map.delete x s)

alterF :: (Ord a, Functor f) => (Bool -> f Bool) -> a -> Set a -> f (Set a)
alterF f x s = fmap (\present -> if present then union s (singleton x) else delete x s) (f (member x s))

-- * Questions

null :: Set a -> Bool
null (Set s) = Map.null s

size :: Set a -> Int
size (Set s) = Tree.size s

member, notMember :: Ord a => a -> Set a -> Bool
member !x (Set s) = Map.member x s
notMember !x (Set s) = Map.notMember x s

lookupLT, lookupLE, lookupGT, lookupGE :: Ord a => a -> Set a -> Maybe a
lookupLT x (Set s) = fst <$> Map.lookupLT x s
lookupLE x (Set s) = fst <$> Map.lookupLE x s
lookupGT x (Set s) = fst <$> Map.lookupGT x s
lookupGE x (Set s) = fst <$> Map.lookupGE x s

isSubsetOf, isProperSubsetOf, disjoint :: Ord a => Set a -> Set a -> Bool
isSubsetOf (Set s) (Set t) = Map.isSubmapOf s t
isProperSubsetOf (Set s) (Set t) = Map.isProperSubmapOf s t
disjoint (Set s) (Set t) = Map.disjoint s t

valid :: Ord a => Set a -> Bool
valid (Set s) = Map.valid s

-- * Combining

union, difference, (\\), intersection :: Ord a => Set a -> Set a -> Set a
union (Set s) (Set t) = Set (Map.union s t)
difference (Set s) (Set t) = Set (Map.difference s t)
s \\ t = difference s t
intersection (Set s) (Set t) = Set (Map.intersection s t)

unions :: (Foldable f, Ord a) => f (Set a) -> Set a
unions sets = Foldable.foldl' union empty sets

cartesianProduct :: Set a -> Set b -> Set (a, b)
cartesianProduct s t = fromDistinctAscList [(x, y) | x <- toList s, y <- toList t]

disjointUnion :: Set a -> Set b -> Set (Either a b)
disjointUnion s t = fromDistinctAscList (fmap Left (toList s) ++ fmap Right (toList t))

powerSet :: Set a -> Set (Set a)
powerSet s = fromDistinctAscList (empty : fmap Set (foldr extend [] s))
  where
    -- From the non-empty subsets of the greater elements, in order, to those that may also hold x.
    extend x subsets = fmap (Tree.link x () Tip) (Tip : subsets) ++ subsets

-- * Parts

filter :: (a -> Bool) -> Set a -> Set a
filter keep (Set s) = Set (Map.filterWithKey (\x _ -> keep x) s)

partition :: (a -> Bool) -> Set a -> (Set a, Set a)
partition test (Set s) = case Map.partitionWithKey (\x _ -> test x) s of (yes, no) -> (Set yes, Set no)

split :: Ord a => a -> Set a -> (Set a, Set a)
split x (Set s) = case Map.split x s of (below, above) -> (Set below, Set above)

splitMember :: Ord a => a -> Set a -> (Set a, Bool, Set a)
splitMember x (Set s) = case Map.splitLookup x s of
  (below, found, above) -> (Set below, isJust found, Set above)

takeWhileAntitone, dropWhileAntitone :: (a -> Bool) -> Set a -> Set a
takeWhileAntitone test (Set s) = Set (Map.takeWhileAntitone test s)
dropWhileAntitone test (Set s) = Set (Map.dropWhileAntitone test s)

spanAntitone :: (a -> Bool) -> Set a -> (Set a, Set a)
spanAntitone test s = (takeWhileAntitone test s, dropWhileAntitone test s)

-- * Positions

lookupIndex :: Ord a => a -> Set a -> Maybe Int
lookupIndex x (Set s) = Map.lookupIndex x s

findIndex :: Ord a => a -> Set a -> Int
findIndex x s = fromMaybe (error "Set.findIndex: element is not in the set") (lookupIndex x s)

elemAt :: Int -> Set a -> a
elemAt i (Set s)
  | i < 0 || i >= Tree.size s = error "Set.elemAt: index out of range"
  | otherwise = fst (Map.elemAt i s)

deleteAt, take, drop :: Int -> Set a -> Set a
deleteAt i (Set s) = Set (Map.deleteAt i s)
take n (Set s) = Set (Map.take n s)
drop n (Set s) = Set (Map.drop n s)

splitAt :: Int -> Set a -> (Set a, Set a)
splitAt n s = (take n s, drop n s)

-- * Every element

map :: Ord b => (a -> b) -> Set a -> Set b
map f s = fromList (fmap f (toList s))

mapMonotonic :: (a -> b) -> Set a -> Set b
mapMonotonic f (Set s) = Set (Map.mapKeysMonotonic f s)

foldr, foldr', fold :: (a -> b -> b) -> b -> Set a -> b
foldr f end (Set s) = Map.foldrWithKey (\x _ rest -> f x rest) end s
foldr' f end (Set s) = Map.foldrWithKey' (\x _ rest -> f x rest) end s
fold f end s = foldr f end s

foldl, foldl' :: (b -> a -> b) -> b -> Set a -> b
foldl f start (Set s) = Map.foldlWithKey (\total x _ -> f total x) start s
foldl' f start (Set s) = Map.foldlWithKey' (\total x _ -> f total x) start s

toList, toAscList, toDescList, elems :: Set a -> [a]
toList (Set s) = Map.keys s
toAscList s = toList s
toDescList s = foldl (flip (:)) [] s
elems s = toList s

-- * The ends

lookupMin, lookupMax :: Set a -> Maybe a
lookupMin (Set s) = fst <$> Map.lookupMin s
lookupMax (Set s) = fst <$> Map.lookupMax s

findMin, findMax :: Set a -> a
findMin s = fromMaybe (error "Set.findMin: empty set has no minimal element") (lookupMin s)
findMax s = fromMaybe (error "Set.findMax: empty set has no maximal element") (lookupMax s)

deleteMin, deleteMax :: Set a -> Set a
deleteMin (Set s) = Set (Map.deleteMin s)
deleteMax (Set s) = Set (Map.deleteMax s)

deleteFindMin, deleteFindMax :: Set a -> (a, Set a)
deleteFindMin s = (findMin s, deleteMin s)
deleteFindMax s = (findMax s, deleteMax s)

minView, maxView :: Set a -> Maybe (a, Set a)
minView s = fmap (\x -> (x, deleteMin s)) (lookupMin s)
maxView s = fmap (\x -> (x, deleteMax s)) (lookupMax s)
