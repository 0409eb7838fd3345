-- | Structures whose elements can be folded into one value.
module Data.Foldable
  ( Foldable (..), foldrM, foldlM, traverse_, for_, sequenceA_, asum, mapM_, forM_, sequence_, msum
  , concat, concatMap, and, or, any, all, maximumBy, minimumBy, notElem, find
  ) where

import Base.Alternative
import Base.Core
import Base.Foldable
import Base.List

foldlM :: (Foldable t, Monad m) => (b -> a -> m b) -> b -> t a -> m b
foldlM f start t = go start (toList t)
  where
    go total [] = return total
    go total (x : xs) = f total x >>= \next -> go next xs

foldrM :: (Foldable t, Monad m) => (a -> b -> m b) -> b -> t a -> m b
foldrM f end t = foldlM (flip f) end (reverse (toList t))

traverse_ :: (Foldable t, Applicative f) => (a -> f b) -> t a -> f ()
traverse_ f t = foldr (\x rest -> f x *> rest) (pure ()) t

for_ :: (Foldable t, Applicative f) => t a -> (a -> f b) -> f ()
for_ t f = traverse_ f t

forM_ :: (Foldable t, Monad m) => t a -> (a -> m b) -> m ()
forM_ t f = mapM_ f t

sequenceA_ :: (Foldable t, Applicative f) => t (f a) -> f ()
sequenceA_ t = traverse_ id t

asum :: (Foldable t, Alternative f) => t (f a) -> f a
asum t = foldr (<|>) empty t

msum :: (Foldable t, MonadPlus m) => t (m a) -> m a
msum t = asum t

-- | Among equals, the last is the greatest and the first is the least.
maximumBy, minimumBy :: Foldable t => (a -> a -> Ordering) -> t a -> a
maximumBy order t = choose "maximumBy" (\x y -> case order x y of { GT -> x; _ -> y }) (toList t)
minimumBy order t = choose "minimumBy" (\x y -> case order x y of { GT -> y; _ -> x }) (toList t)

choose :: String -> (a -> a -> a) -> [a] -> a
choose name _ [] = error (name ++ ": empty structure")
choose _ better (x : xs) = foldl' better x xs

find :: Foldable t => (a -> Bool) -> t a -> Maybe a
find wanted t = case filter wanted (toList t) of
  [] -> Nothing
  x : _ -> Just x
