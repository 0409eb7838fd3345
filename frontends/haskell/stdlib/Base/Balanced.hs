-- | The weight-balanced search tree under maps and sets.
--
-- No subtree holds more than three times as many entries as its sibling, unless the two hold
-- just one between them.
module Base.Balanced where

import Base.Core (liftA2)
import Base.Machine (intAdd, intLess, intMultiply)
import Prelude

data Map k a = Tip | Bin !Int !k a !(Map k a) !(Map k a)

newtype Set a = Set (Map a ())

size :: Map k a -> Int
size Tip = (0 :: Int)
size (Bin n _ _ _ _) = n

leaf :: k -> a -> Map k a
leaf !k x = Bin (1 :: Int) k x Tip Tip

-- | A node over subtrees that are in balance.
node :: k -> a -> Map k a -> Map k a -> Map k a
node !k x !l !r = Bin (intAdd (intAdd (size l) (size r)) (1 :: Int)) k x l r

outweighs :: Map k a -> Map k a -> Bool
outweighs Tip !_ = False
outweighs (Bin n _ _ _ _) Tip = intLess (1 :: Int) n
outweighs (Bin n _ _ _ _) (Bin m _ _ _ _) = intLess (intMultiply (3 :: Int) m) n

-- | A node over subtrees that were in balance before one of them gained or lost an entry.
balance :: k -> a -> Map k a -> Map k a -> Map k a
balance !k x !l !r
  | outweighs r l = rotateLeft k x l r
  | outweighs l r = rotateRight k x l r
  | otherwise = node k x l r

rotateLeft, rotateRight :: k -> a -> Map k a -> Map k a -> Map k a
rotateLeft k x l (Bin _ k2 x2 inner outer) = case inner of
  Bin n k3 x3 a b | n >= 2 * size outer -> node k3 x3 (node k x l a) (node k2 x2 b outer)
  _ -> node k2 x2 (node k x l inner) outer
rotateRight k x (Bin _ k2 x2 outer inner) r = case inner of
  Bin n k3 x3 a b | n >= 2 * size outer -> node k3 x3 (node k2 x2 outer a) (node k x b r)
  _ -> node k2 x2 outer (node k x inner r)

-- | An entry between trees of any sizes.
link :: k -> a -> Map k a -> Map k a -> Map k a
link !k x !l !r
  | outweighs r l, Bin _ k2 x2 a b <- r = balance k2 x2 (link k x l a) b
  | outweighs l r, Bin _ k2 x2 a b <- l = balance k2 x2 a (link k x b r)
  | otherwise = node k x l r

-- | Trees of any sizes, side by side.
append :: Map k a -> Map k a -> Map k a
append Tip r = r
append l r = case leftmost r of
  Tip -> l
  Bin _ k x _ _ -> link k x l (withoutLeftmost r)

linkMaybe :: k -> Maybe a -> Map k a -> Map k a -> Map k a
linkMaybe k (Just x) l r = link k x l r
linkMaybe _ Nothing l r = append l r

-- | The node with the least or the greatest key.
leftmost, rightmost :: Map k a -> Map k a
leftmost (Bin _ _ _ l@Bin {} _) = leftmost l
leftmost t = t
rightmost (Bin _ _ _ _ r@Bin {}) = rightmost r
rightmost t = t

withoutLeftmost :: Map k a -> Map k a
withoutLeftmost Tip = Tip
withoutLeftmost (Bin _ _ _ Tip r) = r
withoutLeftmost (Bin _ k x l r) = balance k x (withoutLeftmost l) r

rootEntry :: Map k a -> Maybe (k, a)
rootEntry Tip = Nothing
rootEntry (Bin _ k x _ _) = Just (k, x)

data Split k a = Split !(Map k a) !(Maybe a) !(Map k a)

-- | The entries below a key, its own value, and the entries above it.
splitAround :: Ord k => k -> Map k a -> Split k a
splitAround !_ Tip = Split Tip Nothing Tip
splitAround key (Bin _ k x l r) = case compare key k of
  LT -> case splitAround key l of Split below found above -> Split below found (link k x above r)
  GT -> case splitAround key r of Split below found above -> Split (link k x l below) found above
  EQ -> Split l (Just x) r

-- | A tree of entries whose keys strictly ascend, in linear time.
fromSorted :: [(k, a)] -> Map k a
fromSorted entries = fst (build (length entries) entries)

build :: Int -> [(k, a)] -> (Map k a, [(k, a)])
build 0 entries = (Tip, entries)
build n entries = case build (n `quot` 2) entries of
  (l, (k, x) : later) -> case build ((n - 1) `quot` 2) later of
    (r, rest) -> let !t = Bin n k x l r in (t, rest)

-- | Builds in linear time for as long as the keys ascend, and inserts from there on.
fromEntries :: Ord k => [(k, a)] -> Map k a
fromEntries entries = fromEntriesBy fromSorted put entries

fromEntriesBy :: Ord k => ([(k, a)] -> Map k a) -> (k -> a -> Map k a -> Map k a) -> [(k, a)] -> Map k a
fromEntriesBy fromAscending insert = ascending []
  where
    ascending seen@((before, _) : _) rest@((k, _) : _) | k <= before = inserting (finish seen) rest
    ascending seen (entry : rest) = ascending (entry : seen) rest
    ascending seen [] = finish seen
    finish seen = fromAscending (reverse seen)
    inserting !t [] = t
    inserting !t ((k, x) : rest) = inserting (insert k x t) rest

-- | Evaluates every value.
forceValues :: Map k a -> Map k a
forceValues t = force t `seq` t
  where
    force Tip = ()
    force (Bin _ _ x l r) = force l `seq` x `seq` force r

-- * What the interfaces are built from

put :: Ord k => k -> a -> Map k a -> Map k a
put !key new Tip = leaf key new
put key new (Bin n k x l r) = case compare key k of
  LT -> balance k x (put key new l) r
  GT -> balance k x l (put key new r)
  EQ -> Bin n key new l r

-- | Inserts, replaces or deletes at one key.
change :: Ord k => (Maybe a -> Maybe a) -> k -> Map k a -> Map k a
change f !key Tip = maybe Tip (leaf key) (f Nothing)
change f key (Bin n k x l r) = case compare key k of
  LT -> balance k x (change f key l) r
  GT -> balance k x l (change f key r)
  EQ -> case f (Just x) of
    Just new -> Bin n k new l r
    Nothing -> append l r

changeAt :: String -> (k -> a -> Maybe a) -> Int -> Map k a -> Map k a
changeAt name _ !_ Tip = error ("Map." ++ name ++ ": index out of range")
changeAt name f i (Bin _ k x l r) = case compare i (size l) of
  LT -> balance k x (changeAt name f i l) r
  GT -> balance k x l (changeAt name f (i - size l - 1) r)
  EQ -> linkMaybe k (f k x) l r

mapEntries :: (k -> a -> b) -> Map k a -> Map k b
mapEntries _ Tip = Tip
mapEntries f (Bin n k x l r) = Bin n k (f k x) (mapEntries f l) (mapEntries f r)

traverseEntries :: Applicative t => (k -> a -> t b) -> Map k a -> t (Map k b)
traverseEntries _ Tip = pure Tip
traverseEntries f (Bin 1 k x _ _) = fmap (leaf k) (f k x)
traverseEntries f (Bin n k x l r) =
  liftA2 (\left y -> Bin n k y left) (traverseEntries f l) (f k x) <*> traverseEntries f r

-- | Replaces or deletes every entry.
transform :: (k -> a -> Maybe b) -> Map k a -> Map k b
transform _ Tip = Tip
transform f (Bin _ k x l r) = linkMaybe k (f k x) (transform f l) (transform f r)

separate :: (k -> a -> Either b c) -> Map k a -> (Map k b, Map k c)
separate f t = (transform (\_ -> either Just none) sides, transform (\_ -> either none Just) sides)
  where
    sides = mapEntries f t
    none _ = Nothing

-- | Combines the values of shared keys, and hands whole subtrees that only one side has to a function.
merge ::
  Ord k =>
  (k -> a -> b -> Maybe c) -> (Map k a -> Map k c) -> (Map k b -> Map k c) -> Map k a -> Map k b -> Map k c
merge both onlyFirst onlySecond = go
  where
    go Tip second = onlySecond second
    go first Tip = onlyFirst first
    go (Bin _ k x l r) second = case splitAround k second of
      Split below found above ->
        let !value = maybe (fmap snd (rootEntry (onlyFirst (leaf k x)))) (both k x) found
         in linkMaybe k value (go l below) (go r above)

-- | How many keys pass a test that holds up to some point in their order.
countWhile :: (k -> Bool) -> Map k a -> Int
countWhile _ Tip = 0
countWhile test (Bin _ k _ l r) = if test k then size l + 1 + countWhile test r else countWhile test l

-- | The entries on either side of that point.
boundary :: (k -> Bool) -> Map k a -> (Maybe (k, a), Maybe (k, a))
boundary test = go Tip Tip
  where
    go below above Tip = (rootEntry below, rootEntry above)
    go below above t@(Bin _ k _ l r) = if test k then go t above r else go below t l

-- | Makes one entry of each run of equal keys.
combineRuns :: Eq k => (k -> a -> a -> a) -> [(k, a)] -> [(k, a)]
combineRuns f ((j, old) : (k, new) : rest) | j == k = combineRuns f ((k, f k new old) : rest)
combineRuns f (entry : rest) = entry : combineRuns f rest
combineRuns _ [] = []

withoutRepeats :: Eq a => [a] -> [a]
withoutRepeats [] = []
withoutRepeats (x : xs) = x : withoutRepeats (dropWhile (== x) xs)

forceJust :: Maybe a -> Maybe a
forceJust value@(Just !_) = value
forceJust Nothing = Nothing
