-- | Trees with any number of children.
module Data.Tree
  ( Tree (..), Forest, flatten, levels, foldTree, drawTree, drawForest
  , unfoldTree, unfoldForest, unfoldTreeM, unfoldForestM
  ) where

data Tree a = Node {rootLabel :: a, subForest :: [Tree a]}
  deriving (Eq, Read, Show)

type Forest a = [Tree a]

instance Functor Tree where
  fmap f (Node x children) = Node (f x) (map (fmap f) children)

instance Applicative Tree where
  pure x = Node x []
  Node f fs <*> tree@(Node x xs) = Node (f x) (map (fmap f) xs ++ map (<*> tree) fs)

instance Monad Tree where
  Node x children >>= f = case f x of Node y ys -> Node y (ys ++ map (>>= f) children)

instance Foldable Tree where
  foldr f end (Node x children) = f x (foldr (\child rest -> foldr f rest child) end children)

instance Traversable Tree where
  traverse f (Node x children) = Node <$> f x <*> traverse (traverse f) children

flatten :: Tree a -> [a]
flatten tree = foldr (:) [] tree

levels :: Tree a -> [[a]]
levels tree = map (map rootLabel) (takeWhile (not . null) (iterate (concatMap subForest) [tree]))

foldTree :: (a -> [b] -> b) -> Tree a -> b
foldTree f (Node x children) = f x (map (foldTree f) children)

unfoldTree :: (b -> (a, [b])) -> b -> Tree a
unfoldTree f seed = let (x, seeds) = f seed in Node x (unfoldForest f seeds)

unfoldForest :: (b -> (a, [b])) -> [b] -> [Tree a]
unfoldForest f = map (unfoldTree f)

unfoldTreeM :: Monad m => (b -> m (a, [b])) -> b -> m (Tree a)
unfoldTreeM f seed = f seed >>= \(x, seeds) -> Node x <$> unfoldForestM f seeds

unfoldForestM :: Monad m => (b -> m (a, [b])) -> [b] -> m [Tree a]
unfoldForestM f = mapM (unfoldTreeM f)

drawTree :: Tree String -> String
drawTree tree = unlines (picture tree)

drawForest :: [Tree String] -> String
drawForest trees = unlines (map drawTree trees)

picture :: Tree String -> [String]
picture (Node label children) = lines label ++ branches children
  where
    branches [] = []
    branches [child] = branch "`- " "   " child
    branches (child : others) = branch "+- " "|  " child ++ branches others
    branch joint margin child = "|" : zipWith (++) (joint : repeat margin) (picture child)
