import Data.Foldable
import Data.List.NonEmpty (NonEmpty (..))
import qualified Data.List.NonEmpty as NonEmpty
import Data.Monoid
import Data.Semigroup (Arg (..), Max (..), Min (..), sconcat, stimes)

data Tree a = Leaf | Node (Tree a) a (Tree a)

instance Foldable Tree where
  foldMap _ Leaf = mempty
  foldMap f (Node left x right) = foldMap f left <> f x <> foldMap f right

main :: IO ()
main = do
  let tree = Node (Node Leaf 1 Leaf) 2 (Node Leaf 3 Leaf) :: Tree Int
  print (toList tree, sum tree, maximum tree, length tree, foldl (-) 0 tree, foldr' (-) 0 tree, 2 `elem` tree)
  print (foldMap (\x -> (Sum x, Product x, Any (x > 2))) tree)
  print (foldMap (First . Just) tree, foldMap (Last . Just) tree, getDual (foldMap (Dual . show) tree))
  print (appEndo (foldMap (Endo . (+)) tree) 0, mconcat [EQ, GT, LT], Just "a" <> Nothing <> Just "b")
  print (sconcat (Max 1 :| [Max 3]), Min (Arg 1 'a') <> Min (Arg 1 'b'), stimes 3 "ab", stimes 0 "ab")
  print (NonEmpty.group "aab", NonEmpty.reverse (1 :| [2, 3]), traverse Just (1 :| [2]))
