-- | Foldable and Traversable, and the Prelude's functions over them.
module Base.Foldable
  ( Foldable (..), Traversable (..)
  , concat, concatMap, and, or, any, all, notElem, mapM_, sequence_
  ) where

import Base.Core
import Base.List
import Base.Number

infix 4 `elem`, `notElem`

-- | An instance defines foldr or foldMap. Every other default goes through the list of elements.
class Foldable t where
  fold :: Monoid m => t m -> m
  foldMap, foldMap' :: Monoid m => (a -> m) -> t a -> m
  foldr, foldr' :: (a -> b -> b) -> b -> t a -> b
  foldl, foldl' :: (b -> a -> b) -> b -> t a -> b
  foldr1, foldl1 :: (a -> a -> a) -> t a -> a
  toList :: t a -> [a]
  null :: t a -> Bool
  length :: t a -> Int
  elem :: Eq a => a -> t a -> Bool
  maximum, minimum :: Ord a => t a -> a
  sum, product :: Num a => t a -> a
  fold t = foldMap id t
  foldMap f t = foldr (\x rest -> f x `mappend` rest) mempty t
  foldMap' f t = foldl' (\total x -> total <> f x) mempty t
  foldr f end t = case foldMap (\x -> Composed (f x)) t of Composed whole -> whole end
  foldr' f end t = strictFold (flip f) end (reverse (toList t))
  foldl f start t = lazyFold f start (toList t)
  foldl' f start t = strictFold f start (toList t)
  foldr1 f t = foldr1 f (elementsFor "foldr1" t)
  foldl1 f t = foldl1 f (elementsFor "foldl1" t)
  toList t = foldr (:) [] t
  null t = foldr (\_ _ -> False) True t
  length t = foldl' (\count _ -> count + 1) 0 t
  elem x t = any (== x) t
  maximum t = maximum (elementsFor "maximum" t)
  minimum t = minimum (elementsFor "minimum" t)
  sum t = foldl' (+) 0 t
  product t = foldl' (*) 1 t

newtype Composed a = Composed (a -> a)

instance Semigroup (Composed a) where
  Composed f <> Composed g = Composed (f . g)

instance Monoid (Composed a) where
  mempty = Composed id

elementsFor :: Foldable t => String -> t a -> [a]
elementsFor name t = case toList t of
  [] -> error (name ++ ": empty structure")
  elements -> elements

lazyFold, strictFold :: (b -> a -> b) -> b -> [a] -> b
lazyFold _ total [] = total
lazyFold f total (x : xs) = lazyFold f (f total x) xs
strictFold _ !total [] = total
strictFold f !total (x : xs) = strictFold f (f total x) xs

countFrom :: Int -> [a] -> Int
countFrom !count [] = count
countFrom !count (_ : xs) = countFrom (count + 1) xs

instance Foldable [] where
  foldr = foldrList
  foldl = lazyFold
  foldl' = strictFold
  foldr1 _ [] = emptyList "foldr1"
  foldr1 _ [x] = x
  foldr1 f (x : xs) = f x (foldr1 f xs)
  foldl1 _ [] = emptyList "foldl1"
  foldl1 f (x : xs) = lazyFold f x xs
  toList xs = xs
  null [] = True
  null _ = False
  length xs = countFrom 0 xs
  elem _ [] = False
  elem wanted (x : xs) = if wanted == x then True else elem wanted xs
  maximum [] = emptyList "maximum"
  maximum (x : xs) = strictFold max x xs
  minimum [] = emptyList "minimum"
  minimum (x : xs) = strictFold min x xs
  sum xs = strictFold (+) 0 xs
  product xs = strictFold (*) 1 xs

instance Foldable Maybe where
  foldr f end = maybe end (\x -> f x end)

instance Foldable (Either e) where
  foldr f end = either (const end) (\x -> f x end)

instance Foldable ((,) w) where
  foldr f end (_, x) = f x end

concat :: Foldable t => t [a] -> [a]
concat t = concatMapList id (toList t)

concatMap :: Foldable t => (a -> [b]) -> t a -> [b]
concatMap f t = concatMapList f (toList t)

and, or :: Foldable t => t Bool -> Bool
and t = all id t
or t = any id t

any, all :: Foldable t => (a -> Bool) -> t a -> Bool
any holds t = go (toList t)
  where
    go [] = False
    go (x : xs) = if holds x then True else go xs
all holds t = go (toList t)
  where
    go [] = True
    go (x : xs) = if holds x then go xs else False

notElem :: (Foldable t, Eq a) => a -> t a -> Bool
notElem x t = not (elem x t)

-- | The rest of the walk lies under a lambda, so an action that is kept does not keep every
-- action that it has run.
mapM_ :: (Foldable t, Monad m) => (a -> m b) -> t a -> m ()
mapM_ f t = go (toList t)
  where
    go [] = return ()
    go (x : xs) = f x >>= \_ -> go xs

sequence_ :: (Foldable t, Monad m) => t (m a) -> m ()
sequence_ t = mapM_ id t

class (Functor t, Foldable t) => Traversable t where
  traverse :: Applicative f => (a -> f b) -> t a -> f (t b)
  sequenceA :: Applicative f => t (f a) -> f (t a)
  mapM :: Monad m => (a -> m b) -> t a -> m (t b)
  sequence :: Monad m => t (m a) -> m (t a)
  traverse f t = sequenceA (fmap f t)
  sequenceA t = traverse id t
  mapM f t = traverse f t
  sequence t = sequenceA t

instance Traversable [] where
  traverse f = foldrList (\x rest -> liftA2 (:) (f x) rest) (pure [])

instance Traversable Maybe where
  traverse _ Nothing = pure Nothing
  traverse f (Just x) = fmap Just (f x)

instance Traversable (Either e) where
  traverse _ (Left e) = pure (Left e)
  traverse f (Right x) = fmap Right (f x)

instance Traversable ((,) w) where
  traverse f (w, x) = fmap (\y -> (w, y)) (f x)
