-- | Maps from Int whose values are evaluated only when they are needed.
module Data.IntMap.Lazy (IntMap, Key, module Base.IntMap, module Data.IntMap.Lazy) where

import qualified Base.Foldable as Foldable
import Base.IntKeys
import Base.IntMap
import qualified Data.Map.Lazy as Map
import Prelude hiding (filter, foldl, foldr, lookup, map, null)

singleton :: Key -> a -> IntMap a
singleton k x = IntMap (Map.singleton k x)

fromSet :: (Key -> a) -> IntSet -> IntMap a
fromSet f (IntSet s) = IntMap (Map.fromSet f s)

-- * From lists

fromList :: [(Key, a)] -> IntMap a
fromList xs = IntMap (Map.fromList xs)

fromListWith :: (a -> a -> a) -> [(Key, a)] -> IntMap a
fromListWith f xs = IntMap (Map.fromListWith f xs)

fromListWithKey :: (Key -> a -> a -> a) -> [(Key, a)] -> IntMap a
fromListWithKey f xs = IntMap (Map.fromListWithKey f xs)

fromAscList :: [(Key, a)] -> IntMap a
fromAscList xs = IntMap (Map.fromAscList xs)

fromAscListWith :: (a -> a -> a) -> [(Key, a)] -> IntMap a
fromAscListWith f xs = IntMap (Map.fromAscListWith f xs)

fromAscListWithKey :: (Key -> a -> a -> a) -> [(Key, a)] -> IntMap a
fromAscListWithKey f xs = IntMap (Map.fromAscListWithKey f xs)

fromDistinctAscList :: [(Key, a)] -> IntMap a
fromDistinctAscList xs = IntMap (Map.fromDistinctAscList xs)

-- * At one key

insert :: Key -> a -> IntMap a -> IntMap a
insert k x (IntMap m) = IntMap (Map.insert k x m)

insertWith :: (a -> a -> a) -> Key -> a -> IntMap a -> IntMap a
insertWith f k x (IntMap m) = IntMap (Map.insertWith f k x m)

insertWithKey :: (Key -> a -> a -> a) -> Key -> a -> IntMap a -> IntMap a
insertWithKey f k x (IntMap m) = IntMap (Map.insertWithKey f k x m)

insertLookupWithKey :: (Key -> a -> a -> a) -> Key -> a -> IntMap a -> (Maybe a, IntMap a)
insertLookupWithKey f k x (IntMap m) = IntMap <$> Map.insertLookupWithKey f k x m

alter :: (Maybe a -> Maybe a) -> Key -> IntMap a -> IntMap a
alter f k (IntMap m) = IntMap (Map.alter f k m)

alterF :: Functor f => (Maybe a -> f (Maybe a)) -> Key -> IntMap a -> f (IntMap a)
alterF f k (IntMap m) = IntMap <$> Map.alterF f k m

adjust :: (a -> a) -> Key -> IntMap a -> IntMap a
adjust f k (IntMap m) = IntMap (Map.adjust f k m)

adjustWithKey :: (Key -> a -> a) -> Key -> IntMap a -> IntMap a
adjustWithKey f k (IntMap m) = IntMap (Map.adjustWithKey f k m)

update :: (a -> Maybe a) -> Key -> IntMap a -> IntMap a
update f k (IntMap m) = IntMap (Map.update f k m)

updateWithKey :: (Key -> a -> Maybe a) -> Key -> IntMap a -> IntMap a
updateWithKey f k (IntMap m) = IntMap (Map.updateWithKey f k m)

updateLookupWithKey :: (Key -> a -> Maybe a) -> Key -> IntMap a -> (Maybe a, IntMap a)
updateLookupWithKey f k m = let !changed = updateWithKey f k m in (lookup k m, changed)

updateMin, updateMax :: (a -> Maybe a) -> IntMap a -> IntMap a
updateMin f (IntMap m) = IntMap (Map.updateMin f m)
updateMax f (IntMap m) = IntMap (Map.updateMax f m)

updateMinWithKey, updateMaxWithKey :: (Key -> a -> Maybe a) -> IntMap a -> IntMap a
updateMinWithKey f (IntMap m) = IntMap (Map.updateMinWithKey f m)
updateMaxWithKey f (IntMap m) = IntMap (Map.updateMaxWithKey f m)

-- * Combining

mergeWithKey ::
  (Key -> a -> b -> Maybe c) -> (IntMap a -> IntMap c) -> (IntMap b -> IntMap c) -> IntMap a -> IntMap b -> IntMap c
mergeWithKey both onlyFirst onlySecond (IntMap m) (IntMap n) =
  IntMap (Map.mergeWithKey both (toMap . onlyFirst . IntMap) (toMap . onlySecond . IntMap) m n)

unionWith :: (a -> a -> a) -> IntMap a -> IntMap a -> IntMap a
unionWith f (IntMap m) (IntMap n) = IntMap (Map.unionWith f m n)

unionWithKey :: (Key -> a -> a -> a) -> IntMap a -> IntMap a -> IntMap a
unionWithKey f (IntMap m) (IntMap n) = IntMap (Map.unionWithKey f m n)

unionsWith :: Foldable f => (a -> a -> a) -> f (IntMap a) -> IntMap a
unionsWith f ms = Foldable.foldl' (unionWith f) empty ms

differenceWith :: (a -> b -> Maybe a) -> IntMap a -> IntMap b -> IntMap a
differenceWith f (IntMap m) (IntMap n) = IntMap (Map.differenceWith f m n)

differenceWithKey :: (Key -> a -> b -> Maybe a) -> IntMap a -> IntMap b -> IntMap a
differenceWithKey f (IntMap m) (IntMap n) = IntMap (Map.differenceWithKey f m n)

intersectionWith :: (a -> b -> c) -> IntMap a -> IntMap b -> IntMap c
intersectionWith f (IntMap m) (IntMap n) = IntMap (Map.intersectionWith f m n)

intersectionWithKey :: (Key -> a -> b -> c) -> IntMap a -> IntMap b -> IntMap c
intersectionWithKey f (IntMap m) (IntMap n) = IntMap (Map.intersectionWithKey f m n)

-- * At every key

map :: (a -> b) -> IntMap a -> IntMap b
map f (IntMap m) = IntMap (Map.map f m)

mapWithKey :: (Key -> a -> b) -> IntMap a -> IntMap b
mapWithKey f (IntMap m) = IntMap (Map.mapWithKey f m)

traverseWithKey :: Applicative t => (Key -> a -> t b) -> IntMap a -> t (IntMap b)
traverseWithKey f (IntMap m) = IntMap <$> Map.traverseWithKey f m

traverseMaybeWithKey :: Applicative t => (Key -> a -> t (Maybe b)) -> IntMap a -> t (IntMap b)
traverseMaybeWithKey f (IntMap m) = IntMap <$> Map.traverseMaybeWithKey f m

mapAccum :: (s -> a -> (s, b)) -> s -> IntMap a -> (s, IntMap b)
mapAccum f x (IntMap m) = IntMap <$> Map.mapAccum f x m

mapAccumWithKey, mapAccumRWithKey :: (s -> Key -> a -> (s, b)) -> s -> IntMap a -> (s, IntMap b)
mapAccumWithKey f x (IntMap m) = IntMap <$> Map.mapAccumWithKey f x m
mapAccumRWithKey f x (IntMap m) = IntMap <$> Map.mapAccumRWithKey f x m

mapKeysWith :: (a -> a -> a) -> (Key -> Key) -> IntMap a -> IntMap a
mapKeysWith f g (IntMap m) = IntMap (Map.mapKeysWith f g m)

mapMaybe :: (a -> Maybe b) -> IntMap a -> IntMap b
mapMaybe f (IntMap m) = IntMap (Map.mapMaybe f m)

mapMaybeWithKey :: (Key -> a -> Maybe b) -> IntMap a -> IntMap b
mapMaybeWithKey f (IntMap m) = IntMap (Map.mapMaybeWithKey f m)

mapEither :: (a -> Either b c) -> IntMap a -> (IntMap b, IntMap c)
mapEither f (IntMap m) = case Map.mapEither f m of (l, r) -> (IntMap l, IntMap r)

mapEitherWithKey :: (Key -> a -> Either b c) -> IntMap a -> (IntMap b, IntMap c)
mapEitherWithKey f (IntMap m) = case Map.mapEitherWithKey f m of (l, r) -> (IntMap l, IntMap r)
