-- | Ordered maps that evaluate each value before they store it.
module Data.Map.Strict (Map, size, module Base.Map, module Data.Map.Strict) where

import Base.Balanced
import qualified Base.Foldable as Foldable
import Base.Map
import Data.Traversable (mapAccumL, mapAccumR)
import Prelude hiding (drop, filter, foldl, foldr, lookup, map, null, splitAt, take)

singleton :: k -> a -> Map k a
singleton k !x = leaf k x

fromSet :: (k -> a) -> Set k -> Map k a
fromSet f (Set s) = mapWithKey (\k _ -> f k) s

-- * From lists

fromList :: Ord k => [(k, a)] -> Map k a
fromList entries = fromEntriesBy fromDistinctAscList insert entries

fromListWith :: Ord k => (a -> a -> a) -> [(k, a)] -> Map k a
fromListWith f entries = fromEntriesBy fromDistinctAscList (insertWith f) entries

fromListWithKey :: Ord k => (k -> a -> a -> a) -> [(k, a)] -> Map k a
fromListWithKey f entries = fromEntriesBy fromDistinctAscList (insertWithKey f) entries

fromAscList, fromDescList :: Eq k => [(k, a)] -> Map k a
fromAscList entries = fromAscListWith const entries
fromDescList entries = fromDescListWith const entries

fromAscListWith, fromDescListWith :: Eq k => (a -> a -> a) -> [(k, a)] -> Map k a
fromAscListWith f entries = fromAscListWithKey (const f) entries
fromDescListWith f entries = fromDescListWithKey (const f) entries

fromAscListWithKey, fromDescListWithKey :: Eq k => (k -> a -> a -> a) -> [(k, a)] -> Map k a
fromAscListWithKey f entries = fromDistinctAscList (combineRuns f entries)
fromDescListWithKey f entries = fromDistinctDescList (combineRuns f entries)

fromDistinctAscList, fromDistinctDescList :: [(k, a)] -> Map k a
fromDistinctAscList entries = forceValues (fromSorted entries)
fromDistinctDescList entries = fromDistinctAscList (reverse entries)

-- * At one key

insert :: Ord k => k -> a -> Map k a -> Map k a
insert !k !x !m = put k x m

insertWith :: Ord k => (a -> a -> a) -> k -> a -> Map k a -> Map k a
insertWith _ !key new Tip = singleton key new
insertWith f key new (Bin n k x l r) = case compare key k of
  LT -> balance k x (insertWith f key new l) r
  GT -> balance k x l (insertWith f key new r)
  EQ -> let !combined = f new x in Bin n key combined l r

insertWithKey :: Ord k => (k -> a -> a -> a) -> k -> a -> Map k a -> Map k a
insertWithKey f k x m = insertWith (f k) k x m

insertLookupWithKey :: Ord k => (k -> a -> a -> a) -> k -> a -> Map k a -> (Maybe a, Map k a)
insertLookupWithKey f k x m = let !changed = insertWithKey f k x m in (lookup k m, changed)

alter :: Ord k => (Maybe a -> Maybe a) -> k -> Map k a -> Map k a
alter f k m = change (forceJust . f) k m

alterF :: (Ord k, Functor f) => (Maybe a -> f (Maybe a)) -> k -> Map k a -> f (Map k a)
alterF f k m = fmap (\new -> alter (const new) k m) (f (lookup k m))

adjust :: Ord k => (a -> a) -> k -> Map k a -> Map k a
adjust f k m = alter (fmap f) k m

adjustWithKey :: Ord k => (k -> a -> a) -> k -> Map k a -> Map k a
adjustWithKey f k m = adjust (f k) k m

update :: Ord k => (a -> Maybe a) -> k -> Map k a -> Map k a
update f k m = alter (>>= f) k m

updateWithKey :: Ord k => (k -> a -> Maybe a) -> k -> Map k a -> Map k a
updateWithKey f k m = update (f k) k m

-- | Gives the new value, or the old one if the entry is deleted.
updateLookupWithKey :: Ord k => (k -> a -> Maybe a) -> k -> Map k a -> (Maybe a, Map k a)
updateLookupWithKey f k m =
  let !changed = updateWithKey f k m in (maybe (lookup k m) Just (lookup k changed), changed)

updateAt :: (k -> a -> Maybe a) -> Int -> Map k a -> Map k a
updateAt f i m = changeAt "updateAt" (\k -> forceJust . f k) i m

updateMin, updateMax :: (a -> Maybe a) -> Map k a -> Map k a
updateMin f m = updateMinWithKey (const f) m
updateMax f m = updateMaxWithKey (const f) m

updateMinWithKey, updateMaxWithKey :: (k -> a -> Maybe a) -> Map k a -> Map k a
updateMinWithKey f m = if null m then m else updateAt f 0 m
updateMaxWithKey f m = if null m then m else updateAt f (size m - 1) m

-- * Combining

mergeWithKey ::
  Ord k =>
  (k -> a -> b -> Maybe c) -> (Map k a -> Map k c) -> (Map k b -> Map k c) -> Map k a -> Map k b -> Map k c
mergeWithKey both onlyFirst onlySecond m n = merge (\k x -> forceJust . both k x) onlyFirst onlySecond m n

unionWith :: Ord k => (a -> a -> a) -> Map k a -> Map k a -> Map k a
unionWith f m n = unionWithKey (const f) m n

unionWithKey :: Ord k => (k -> a -> a -> a) -> Map k a -> Map k a -> Map k a
unionWithKey f m n = mergeWithKey (\k x y -> Just (f k x y)) id id m n

unionsWith :: (Foldable f, Ord k) => (a -> a -> a) -> f (Map k a) -> Map k a
unionsWith f ms = Foldable.foldl' (unionWith f) Tip ms

differenceWith :: Ord k => (a -> b -> Maybe a) -> Map k a -> Map k b -> Map k a
differenceWith f m n = differenceWithKey (const f) m n

differenceWithKey :: Ord k => (k -> a -> b -> Maybe a) -> Map k a -> Map k b -> Map k a
differenceWithKey f m n = mergeWithKey f id (const Tip) m n

intersectionWith :: Ord k => (a -> b -> c) -> Map k a -> Map k b -> Map k c
intersectionWith f m n = intersectionWithKey (const f) m n

intersectionWithKey :: Ord k => (k -> a -> b -> c) -> Map k a -> Map k b -> Map k c
intersectionWithKey f m n = mergeWithKey (\k x y -> Just (f k x y)) (const Tip) (const Tip) m n

-- * At every key

map :: (a -> b) -> Map k a -> Map k b
map f m = mapWithKey (\_ x -> f x) m

mapWithKey :: (k -> a -> b) -> Map k a -> Map k b
mapWithKey f m = forceValues (mapEntries f m)

traverseWithKey :: Applicative t => (k -> a -> t b) -> Map k a -> t (Map k b)
traverseWithKey f m = forceValues <$> traverseEntries f m

traverseMaybeWithKey :: Applicative t => (k -> a -> t (Maybe b)) -> Map k a -> t (Map k b)
traverseMaybeWithKey f m = mapMaybe id <$> traverseEntries f m

mapAccum :: (s -> a -> (s, b)) -> s -> Map k a -> (s, Map k b)
mapAccum f start m = mapAccumWithKey (\s _ x -> f s x) start m

mapAccumWithKey, mapAccumRWithKey :: (s -> k -> a -> (s, b)) -> s -> Map k a -> (s, Map k b)
mapAccumWithKey f start m = forceValues <$> mapAccumL (\s (k, x) -> f s k x) start (mapEntries (,) m)
mapAccumRWithKey f start m = forceValues <$> mapAccumR (\s (k, x) -> f s k x) start (mapEntries (,) m)

mapKeysWith :: Ord j => (a -> a -> a) -> (k -> j) -> Map k a -> Map j a
mapKeysWith combine f m = fromListWith combine [(f k, x) | (k, x) <- toList m]

mapMaybe :: (a -> Maybe b) -> Map k a -> Map k b
mapMaybe f m = mapMaybeWithKey (\_ x -> f x) m

mapMaybeWithKey :: (k -> a -> Maybe b) -> Map k a -> Map k b
mapMaybeWithKey f m = forceValues (transform f m)

mapEither :: (a -> Either b c) -> Map k a -> (Map k b, Map k c)
mapEither f m = mapEitherWithKey (\_ x -> f x) m

mapEitherWithKey :: (k -> a -> Either b c) -> Map k a -> (Map k b, Map k c)
mapEitherWithKey f m = separate (\k -> either (Left $!) (Right $!) . f k) m
