-- # Primes, lazily
--
-- This page is a [Haskell](../haskell.md) program, [`primes.hs`](primes.hs), as
-- [`frontdoor literate`](../literate.md) writes it.

import Data.List (group)
import qualified Data.Map as Map

-- A number is prime if it is its own only factor, and finding factors takes the list of primes.
-- Laziness lets each be defined by the other.

primes :: [Int]
primes = 2 : filter isPrime [3, 5 ..]

isPrime :: Int -> Bool
isPrime n = factors n == [n]

factors :: Int -> [Int]
factors = go primes
  where
    go (p : ps) n
      | p * p > n = [n | n > 1]
      | n `mod` p == 0 = p : go (p : ps) (n `div` p)
      | otherwise = go ps n
    go [] _ = []

-- Directives see the file's imports, and print with `show`. They all share one list of primes, so
-- no part of it is computed twice.

-- > take 12 primes
-- > primes !! 9999
-- > Map.fromList [(head run, length run) | run <- group (factors 360360)]
-- > :type \n -> takeWhile (< n) primes

-- An action is run, and what it prints is kept.

-- > mapM_ (\n -> putStrLn (show n ++ " = " ++ unwords (map show (factors n)))) [2021 .. 2024]

-- ## How many there are
--
-- About *n* / ln *n* of the numbers up to *n* are prime.

counted, estimated :: [Int] -> [(Int, Double)]
counted ns = [(n, fromIntegral (length (takeWhile (<= n) primes))) | n <- ns]
estimated ns = [(n, x / log x) | n <- ns, let x = fromIntegral n]

-- > :plot2d let ns = [10, 20 .. 2000] in [("primes up to n", counted ns), ("n / ln n", estimated ns)]

-- ## Ulam's spiral
--
-- Write the numbers in a square spiral, and the primes gather on diagonals.

spiral :: Int -> Int -> Int
spiral x y
  | y == ring = corner - (ring - x)
  | x == -ring = corner - 2 * ring - (ring - y)
  | y == -ring = corner - 4 * ring - (ring + x)
  | otherwise = corner - 6 * ring - (ring + y)
  where
    ring = max (abs x) (abs y)
    corner = (2 * ring + 1) ^ 2

-- > [[spiral x y | x <- [-1 .. 1]] | y <- [-1 .. 1]]

-- An integer is a colour, as ARGB. The function that chooses it is written in the directive, and is
-- called from compiled code.

plane :: Int -> (Int -> Int) -> [[Int]]
plane radius colour = [[colour (spiral x y) | x <- axis] | y <- axis]
  where
    axis = concatMap (replicate 2) [-radius .. radius]

-- > :img plane 90 (\n -> if isPrime n then 0xff14467d else 0xfff7f3e8)
