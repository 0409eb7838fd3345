-- | Structures that can be walked from left to right with an effect at each element.
module Data.Traversable (Traversable (..), for, forM, mapAccumL, mapAccumR, fmapDefault, foldMapDefault) where

import Base.Core
import Base.Foldable

for :: (Traversable t, Applicative f) => t a -> (a -> f b) -> f (t b)
for t f = traverse f t

forM :: (Traversable t, Monad m) => t a -> (a -> m b) -> m (t b)
forM t f = mapM f t

-- | A step that passes a state rightward, and its mirror image. Both are lazy in the state.
newtype Rightward s a = Rightward {rightward :: s -> (s, a)}

newtype Leftward s a = Leftward {leftward :: s -> (s, a)}

instance Functor (Rightward s) where
  fmap f step = pure f <*> step

instance Applicative (Rightward s) where
  pure x = Rightward (\s -> (s, x))
  a <*> b = liftA2 id a b
  liftA2 f (Rightward a) (Rightward b) = Rightward (inTurn f a b)

instance Functor (Leftward s) where
  fmap f step = pure f <*> step

instance Applicative (Leftward s) where
  pure x = Leftward (\s -> (s, x))
  a <*> b = liftA2 id a b
  liftA2 f (Leftward a) (Leftward b) = Leftward (inTurn (flip f) b a)

inTurn :: (a -> b -> c) -> (s -> (s, a)) -> (s -> (s, b)) -> s -> (s, c)
inTurn f first second s =
  let one = first s
      two = second (fst one)
   in (fst two, f (snd one) (snd two))

mapAccumL, mapAccumR :: Traversable t => (s -> a -> (s, b)) -> s -> t a -> (s, t b)
mapAccumL f start t = rightward (traverse (\x -> Rightward (\s -> f s x)) t) start
mapAccumR f start t = leftward (traverse (\x -> Leftward (\s -> f s x)) t) start

fmapDefault :: Traversable t => (a -> b) -> t a -> t b
fmapDefault f t = traverse (\x () -> f x) t ()

foldMapDefault :: (Traversable t, Monoid m) => (a -> m) -> t a -> m
foldMapDefault f t = fst (traverse (\x -> (f x, ())) t)
