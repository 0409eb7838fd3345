-- | Values of one type or another.
module Data.Either
  ( Either (..), either, lefts, rights, partitionEithers, isLeft, isRight, fromLeft, fromRight
  ) where

lefts :: [Either a b] -> [a]
lefts list = [x | Left x <- list]

rights :: [Either a b] -> [b]
rights list = [x | Right x <- list]

partitionEithers :: [Either a b] -> ([a], [b])
partitionEithers = foldr (either left right) ([], [])
  where
    left x ~(ls, rs) = (x : ls, rs)
    right x ~(ls, rs) = (ls, x : rs)

isLeft, isRight :: Either a b -> Bool
isLeft = either (const True) (const False)
isRight = either (const False) (const True)

fromLeft :: a -> Either a b -> a
fromLeft fallback = either id (const fallback)

fromRight :: b -> Either a b -> b
fromRight fallback = either (const fallback) id
