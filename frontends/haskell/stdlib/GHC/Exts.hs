-- | The list functions among GHC's extensions.
module GHC.Exts (IsString (..), Down (..), sortWith, groupWith, the) where

import Data.Function (on)
import Data.List (groupBy, sortBy)
import Data.Ord
import Data.String

sortWith :: Ord b => (a -> b) -> [a] -> [a]
sortWith key = sortBy (comparing key)

groupWith :: Ord b => (a -> b) -> [a] -> [[a]]
groupWith key = groupBy ((==) `on` key) . sortWith key

the :: Eq a => [a] -> a
the [] = errorWithoutStackTrace "GHC.Exts.the: empty list"
the (x : others) = if all (== x) others then x else errorWithoutStackTrace "GHC.Exts.the: non-identical list"
