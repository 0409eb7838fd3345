-- | Operations on lists.
module Data.List
  ( (++), head, last, tail, init, uncons, singleton, null, length
  , map, reverse, intersperse, intercalate, transpose, subsequences, permutations
  , foldl, foldl', foldl1, foldl1', foldr, foldr1
  , concat, concatMap, and, or, any, all, sum, product, maximum, minimum
  , scanl, scanl', scanl1, scanr, scanr1, mapAccumL, mapAccumR
  , iterate, iterate', repeat, replicate, cycle, unfoldr
  , take, drop, splitAt, takeWhile, dropWhile, dropWhileEnd, span, break, stripPrefix, group, inits, tails
  , isPrefixOf, isSuffixOf, isInfixOf, isSubsequenceOf, elem, notElem, lookup, find, filter, partition
  , (!!), elemIndex, elemIndices, findIndex, findIndices
  , zip, zip3, zip4, zip5, zip6, zip7, zipWith, zipWith3, zipWith4, zipWith5, zipWith6, zipWith7
  , unzip, unzip3, unzip4, unzip5, unzip6, unzip7, lines, words, unlines, unwords
  , nub, delete, (\\), union, intersect, sort, sortOn, insert
  , nubBy, deleteBy, deleteFirstsBy, unionBy, intersectBy, groupBy, sortBy, insertBy, maximumBy, minimumBy
  , genericLength, genericTake, genericDrop, genericSplitAt, genericIndex, genericReplicate
  ) where

import Data.Foldable (find, foldl', maximumBy, minimumBy)
import Data.Maybe (listToMaybe)
import Data.Traversable (mapAccumL, mapAccumR)

infix 5 \\

uncons :: [a] -> Maybe (a, [a])
uncons [] = Nothing
uncons (x : xs) = Just (x, xs)

singleton :: a -> [a]
singleton x = [x]

-- Rearranging

intersperse :: a -> [a] -> [a]
intersperse _ [] = []
intersperse separator (x : xs) = x : foldr (\y rest -> separator : y : rest) [] xs

intercalate :: [a] -> [[a]] -> [a]
intercalate separator parts = concat (intersperse separator parts)

transpose :: [[a]] -> [[a]]
transpose [] = []
transpose ([] : rows) = transpose rows
transpose rows = [x | x : _ <- rows] : transpose [xs | _ : xs <- rows]

-- | Those of each prefix come before any that need the next element.
subsequences :: [a] -> [[a]]
subsequences list = [] : nonEmpty list
  where
    nonEmpty [] = []
    nonEmpty (x : xs) = [x] : concatMap (\later -> [later, x : later]) (nonEmpty xs)

-- | Those that move only a prefix come before any that move the next element.
permutations :: [a] -> [[a]]
permutations list = list : moving [] list
  where
    moving _ [] = []
    moving passed (x : after) =
      concatMap (placings x after) (permutations passed) ++ moving (x : passed) after
    placings _ _ [] = []
    placings x after front@(y : ys) = (x : front ++ after) : map (y :) (placings x after ys)

-- Folding and unfolding

foldl1' :: (a -> a -> a) -> [a] -> a
foldl1' _ [] = error "Prelude.foldl1': empty list"
foldl1' f (x : xs) = foldl' f x xs

scanl' :: (b -> a -> b) -> b -> [a] -> [b]
scanl' f !total list = total : case list of
  [] -> []
  x : xs -> scanl' f (f total x) xs

iterate' :: (a -> a) -> a -> [a]
iterate' f x = let !next = f x in x : iterate' f next

unfoldr :: (b -> Maybe (a, b)) -> b -> [a]
unfoldr step seed = case step seed of
  Nothing -> []
  Just (x, next) -> x : unfoldr step next

-- Sublists

dropWhileEnd :: (a -> Bool) -> [a] -> [a]
dropWhileEnd unwanted = foldr (\x rest -> if unwanted x && null rest then [] else x : rest) []

stripPrefix :: Eq a => [a] -> [a] -> Maybe [a]
stripPrefix [] rest = Just rest
stripPrefix (x : xs) (y : ys) | x == y = stripPrefix xs ys
stripPrefix _ _ = Nothing

group :: Eq a => [a] -> [[a]]
group = groupBy (==)

groupBy :: (a -> a -> Bool) -> [a] -> [[a]]
groupBy _ [] = []
groupBy same (x : xs) = let parts = span (same x) xs in (x : fst parts) : groupBy same (snd parts)

inits, tails :: [a] -> [[a]]
inits list = [] : zipWith (\count _ -> take count list) [1 ..] list
tails list = list : case list of
  [] -> []
  _ : xs -> tails xs

isPrefixOf, isSuffixOf, isInfixOf, isSubsequenceOf :: Eq a => [a] -> [a] -> Bool
isPrefixOf [] _ = True
isPrefixOf _ [] = False
isPrefixOf (x : xs) (y : ys) = x == y && isPrefixOf xs ys
isSuffixOf suffix list = maybe False (\lead -> suffix == skip lead list) (excess suffix list)
  where
    excess [] ys = Just ys
    excess _ [] = Nothing
    excess (_ : xs) (_ : ys) = excess xs ys
    skip (_ : xs) (_ : ys) = skip xs ys
    skip _ ys = ys
isInfixOf part list = any (isPrefixOf part) (tails list)
isSubsequenceOf [] _ = True
isSubsequenceOf _ [] = False
isSubsequenceOf wanted@(x : xs) (y : ys) = isSubsequenceOf (if x == y then xs else wanted) ys

-- Searching

partition :: (a -> Bool) -> [a] -> ([a], [a])
partition _ [] = ([], [])
partition wanted (x : xs) =
  let rest = partition wanted xs
   in if wanted x then (x : fst rest, snd rest) else (fst rest, x : snd rest)

elemIndex :: Eq a => a -> [a] -> Maybe Int
elemIndex x = findIndex (x ==)

elemIndices :: Eq a => a -> [a] -> [Int]
elemIndices x = findIndices (x ==)

findIndex :: (a -> Bool) -> [a] -> Maybe Int
findIndex wanted list = listToMaybe (findIndices wanted list)

findIndices :: (a -> Bool) -> [a] -> [Int]
findIndices wanted = go (0 :: Int)
  where
    go !_ [] = []
    go !index (x : xs) = if wanted x then index : go (index + 1) xs else go (index + 1) xs

-- Zips

zip4 :: [a] -> [b] -> [c] -> [d] -> [(a, b, c, d)]
zip4 = zipWith4 (,,,)

zipWith4 :: (a -> b -> c -> d -> r) -> [a] -> [b] -> [c] -> [d] -> [r]
zipWith4 make as bs cs = zipWith id (zipWith3 make as bs cs)

unzip4 :: [(a, b, c, d)] -> ([a], [b], [c], [d])
unzip4 = foldr add ([], [], [], [])
  where
    add (a, b, c, d) ~(as, bs, cs, ds) = (a : as, b : bs, c : cs, d : ds)

zip5 :: [a] -> [b] -> [c] -> [d] -> [e] -> [(a, b, c, d, e)]
zip5 = zipWith5 (,,,,)

zipWith5 :: (a -> b -> c -> d -> e -> r) -> [a] -> [b] -> [c] -> [d] -> [e] -> [r]
zipWith5 make as bs cs ds = zipWith id (zipWith4 make as bs cs ds)

unzip5 :: [(a, b, c, d, e)] -> ([a], [b], [c], [d], [e])
unzip5 = foldr add ([], [], [], [], [])
  where
    add (a, b, c, d, e) ~(as, bs, cs, ds, es) = (a : as, b : bs, c : cs, d : ds, e : es)

zip6 :: [a] -> [b] -> [c] -> [d] -> [e] -> [f] -> [(a, b, c, d, e, f)]
zip6 = zipWith6 (,,,,,)

zipWith6 :: (a -> b -> c -> d -> e -> f -> r)
  -> [a] -> [b] -> [c] -> [d] -> [e] -> [f] -> [r]
zipWith6 make as bs cs ds es = zipWith id (zipWith5 make as bs cs ds es)

unzip6 :: [(a, b, c, d, e, f)] -> ([a], [b], [c], [d], [e], [f])
unzip6 = foldr add ([], [], [], [], [], [])
  where
    add (a, b, c, d, e, f) ~(as, bs, cs, ds, es, fs) =
      (a : as, b : bs, c : cs, d : ds, e : es, f : fs)

zip7 :: [a] -> [b] -> [c] -> [d] -> [e] -> [f] -> [g] -> [(a, b, c, d, e, f, g)]
zip7 = zipWith7 (,,,,,,)

zipWith7 :: (a -> b -> c -> d -> e -> f -> g -> r)
  -> [a] -> [b] -> [c] -> [d] -> [e] -> [f] -> [g] -> [r]
zipWith7 make as bs cs ds es fs = zipWith id (zipWith6 make as bs cs ds es fs)

unzip7 :: [(a, b, c, d, e, f, g)] -> ([a], [b], [c], [d], [e], [f], [g])
unzip7 = foldr add ([], [], [], [], [], [], [])
  where
    add (a, b, c, d, e, f, g) ~(as, bs, cs, ds, es, fs, gs) =
      (a : as, b : bs, c : cs, d : ds, e : es, f : fs, g : gs)

-- Lists as sets

nub :: Eq a => [a] -> [a]
nub = nubBy (==)

nubBy :: (a -> a -> Bool) -> [a] -> [a]
nubBy same = go []
  where
    go _ [] = []
    go seen (x : xs) = if any (`same` x) seen then go seen xs else x : go (x : seen) xs

delete :: Eq a => a -> [a] -> [a]
delete = deleteBy (==)

deleteBy :: (a -> a -> Bool) -> a -> [a] -> [a]
deleteBy _ _ [] = []
deleteBy same x (y : ys) = if same x y then ys else y : deleteBy same x ys

(\\), union, intersect :: Eq a => [a] -> [a] -> [a]
(\\) = deleteFirstsBy (==)
union = unionBy (==)
intersect = intersectBy (==)

deleteFirstsBy, unionBy, intersectBy :: (a -> a -> Bool) -> [a] -> [a] -> [a]
deleteFirstsBy same xs ys = foldl (flip (deleteBy same)) xs ys
unionBy same xs ys = xs ++ deleteFirstsBy same (nubBy same ys) xs
intersectBy _ [] _ = []
intersectBy _ _ [] = []
intersectBy same xs ys = filter (\x -> any (same x) ys) xs

-- Ordered lists

sort :: Ord a => [a] -> [a]
sort = sortBy compare

-- | Computes each key once.
sortOn :: Ord b => (a -> b) -> [a] -> [a]
sortOn key list = map snd (sortBy (\a b -> compare (fst a) (fst b)) (map decorate list))
  where
    decorate x = let !k = key x in (k, x)

-- | A stable merge of the runs that are already in order, or strictly against it. It takes linear
-- time on a sorted list, and to find the first element of any.
sortBy :: (a -> a -> Ordering) -> [a] -> [a]
sortBy order list = mergeAll (runs list)
  where
    after x y = case order x y of { GT -> True; _ -> False }
    runs (x : y : rest) = if after x y then falling [x] y rest else rising [x] y rest
    runs short = [short]
    falling run x (y : rest) | after x y = falling (x : run) y rest
    falling run x rest = (x : run) : runs rest
    rising run x (y : rest) | not (after x y) = rising (x : run) y rest
    rising run x rest = reverse (x : run) : runs rest
    mergeAll [sorted] = sorted
    mergeAll several = mergeAll (mergePairs several)
    mergePairs (xs : ys : rest) = let !merged = merge xs ys in merged : mergePairs rest
    mergePairs short = short
    merge [] right = right
    merge left [] = left
    merge left@(x : xs) right@(y : ys) = if after x y then y : merge left ys else x : merge xs right

insert :: Ord a => a -> [a] -> [a]
insert = insertBy compare

insertBy :: (a -> a -> Ordering) -> a -> [a] -> [a]
insertBy order x (y : ys) | GT <- order x y = y : insertBy order x ys
insertBy _ x list = x : list

-- Counting in any type of number

genericLength :: Num i => [a] -> i
genericLength [] = 0
genericLength (_ : xs) = 1 + genericLength xs

genericTake, genericDrop :: Integral i => i -> [a] -> [a]
genericTake n list
  | n > 0, x : xs <- list = x : genericTake (n - 1) xs
  | otherwise = []
genericDrop n list
  | n > 0, _ : xs <- list = genericDrop (n - 1) xs
  | otherwise = list

genericSplitAt :: Integral i => i -> [a] -> ([a], [a])
genericSplitAt n list = (genericTake n list, genericDrop n list)

genericIndex :: Integral i => [a] -> i -> a
genericIndex list n
  | n < 0 = error "List.genericIndex: negative argument."
  | x : _ <- genericDrop n list = x
  | otherwise = error "List.genericIndex: index too large."

genericReplicate :: Integral i => i -> a -> [a]
genericReplicate n x = genericTake n (repeat x)
