-- | The Prelude's functions that work on lists alone.
module Base.List where

import Base.Char (isSpace)
import Base.Core
import Base.Number

infixl 9 !!

emptyList :: String -> a
emptyList name = error ("Prelude." ++ name ++ ": empty list")

head, last :: [a] -> a
head [] = emptyList "head"
head (x : _) = x
last [] = emptyList "last"
last [x] = x
last (_ : xs) = last xs

tail, init :: [a] -> [a]
tail [] = emptyList "tail"
tail (_ : xs) = xs
init [] = emptyList "init"
init [_] = []
init (x : xs) = x : init xs

(!!) :: [a] -> Int -> a
list !! index = if index < 0 then error "Prelude.!!: negative index" else go list index
  where
    go :: [b] -> Int -> b
    go [] !_ = error "Prelude.!!: index too large"
    go (x : xs) !n = if n == 0 then x else go xs (n - 1)

filter :: (a -> Bool) -> [a] -> [a]
filter _ [] = []
filter keep (x : xs) = if keep x then x : filter keep xs else filter keep xs

reverse :: [a] -> [a]
reverse list = go [] list
  where
    go !done [] = done
    go !done (x : xs) = go (x : done) xs

lookup :: Eq a => a -> [(a, b)] -> Maybe b
lookup _ [] = Nothing
lookup wanted ((key, value) : rest) = if wanted == key then Just value else lookup wanted rest

-- Scans

scanl :: (b -> a -> b) -> b -> [a] -> [b]
scanl f total list = total : case list of
  [] -> []
  x : xs -> scanl f (f total x) xs

scanl1 :: (a -> a -> a) -> [a] -> [a]
scanl1 _ [] = []
scanl1 f (x : xs) = scanl f x xs

scanr :: (a -> b -> b) -> b -> [a] -> [b]
scanr _ end [] = [end]
scanr f end (x : xs) = let rest = scanr f end xs in f x (head rest) : rest

scanr1 :: (a -> a -> a) -> [a] -> [a]
scanr1 _ [] = []
scanr1 _ [x] = [x]
scanr1 f (x : xs) = let rest = scanr1 f xs in f x (head rest) : rest

-- Endless lists

iterate :: (a -> a) -> a -> [a]
iterate f x = x : iterate f (f x)

repeat :: a -> [a]
repeat x = let xs = x : xs in xs

replicate :: Int -> a -> [a]
replicate n x = if n <= 0 then [] else x : replicate (n - 1) x

cycle :: [a] -> [a]
cycle [] = emptyList "cycle"
cycle xs = let ring = xs ++ ring in ring

-- Sublists

take, drop :: Int -> [a] -> [a]
take n list
  | n <= 0 = []
  | otherwise = case list of
      [] -> []
      x : xs -> x : take (n - 1) xs
drop n list
  | n <= 0 = list
  | otherwise = case list of
      [] -> []
      _ : xs -> drop (n - 1) xs

splitAt :: Int -> [a] -> ([a], [a])
splitAt n list
  | n <= 0 = ([], list)
  | otherwise = case list of
      [] -> ([], [])
      x : xs -> let rest = splitAt (n - 1) xs in (x : fst rest, snd rest)

takeWhile, dropWhile :: (a -> Bool) -> [a] -> [a]
takeWhile _ [] = []
takeWhile wanted (x : xs) = if wanted x then x : takeWhile wanted xs else []
dropWhile _ [] = []
dropWhile unwanted list@(x : xs) = if unwanted x then dropWhile unwanted xs else list

span, break :: (a -> Bool) -> [a] -> ([a], [a])
span _ [] = ([], [])
span wanted list@(x : xs) =
  if wanted x then let rest = span wanted xs in (x : fst rest, snd rest) else ([], list)
break stop list = span (\x -> not (stop x)) list

-- Zips

zip :: [a] -> [b] -> [(a, b)]
zip = zipList

zip3 :: [a] -> [b] -> [c] -> [(a, b, c)]
zip3 = zipWith3 (\a b c -> (a, b, c))

zipWith :: (a -> b -> c) -> [a] -> [b] -> [c]
zipWith f (a : as) (b : bs) = f a b : zipWith f as bs
zipWith _ _ _ = []

zipWith3 :: (a -> b -> c -> d) -> [a] -> [b] -> [c] -> [d]
zipWith3 f (a : as) (b : bs) (c : cs) = f a b c : zipWith3 f as bs cs
zipWith3 _ _ _ _ = []

unzip :: [(a, b)] -> ([a], [b])
unzip [] = ([], [])
unzip ((a, b) : pairs) = let rest = unzip pairs in (a : fst rest, b : snd rest)

unzip3 :: [(a, b, c)] -> ([a], [b], [c])
unzip3 = foldrList (\(a, b, c) ~(as, bs, cs) -> (a : as, b : bs, c : cs)) ([], [], [])

-- Text

lines, words :: String -> [String]
lines [] = []
lines text = case break (== '\n') text of
  (line, rest) -> line : lines (drop 1 rest)
words text = case dropWhile isSpace text of
  [] -> []
  start -> case break isSpace start of (word, rest) -> word : words rest

unlines, unwords :: [String] -> String
unlines [] = []
unlines (line : rest) = line ++ '\n' : unlines rest
unwords [] = []
unwords (word : rest) = word ++ concatMapList (' ' :) rest
