-- | Computations with an input and an output.
module Control.Arrow (module Control.Arrow, (<<<), (>>>)) where

import Base.Alternative
import Control.Category (Category, (<<<), (>>>))
import qualified Control.Category as Category
import Prelude

infixr 5 <+>
infixr 3 ***, &&&
infixr 2 +++, |||
infixr 1 ^>>, >>^, <<^, ^<<

class Category a => Arrow a where
  arr :: (b -> c) -> a b c
  first :: a b c -> a (b, d) (c, d)
  second :: a b c -> a (d, b) (d, c)
  (***) :: a b c -> a d e -> a (b, d) (c, e)
  (&&&) :: a b c -> a b d -> a b (c, d)
  first f = f *** Category.id
  second f = Category.id *** f
  f *** g = first f >>> arr swap >>> first g >>> arr swap
    where
      swap ~(x, y) = (y, x)
  f &&& g = arr (\x -> (x, x)) >>> f *** g

class Arrow a => ArrowZero a where
  zeroArrow :: a b c

class ArrowZero a => ArrowPlus a where
  (<+>) :: a b c -> a b c -> a b c

class Arrow a => ArrowChoice a where
  left :: a b c -> a (Either b d) (Either c d)
  right :: a b c -> a (Either d b) (Either d c)
  (+++) :: a b c -> a d e -> a (Either b d) (Either c e)
  (|||) :: a b d -> a c d -> a (Either b c) d
  left f = f +++ Category.id
  right f = Category.id +++ f
  f +++ g = left f >>> arr (either Right Left) >>> left g >>> arr (either Right Left)
  f ||| g = f +++ g >>> arr (either id id)

class Arrow a => ArrowApply a where
  app :: a (a b c, b) c

class Arrow a => ArrowLoop a where
  loop :: a (b, d) (c, d) -> a b c

returnA :: Arrow a => a b b
returnA = arr id

(^>>) :: Arrow a => (b -> c) -> a c d -> a b d
f ^>> a = arr f >>> a

(>>^) :: Arrow a => a b c -> (c -> d) -> a b d
a >>^ f = a >>> arr f

(<<^) :: Arrow a => a c d -> (b -> c) -> a b d
a <<^ f = a <<< arr f

(^<<) :: Arrow a => (c -> d) -> a b c -> a b d
f ^<< a = arr f <<< a

instance Arrow (->) where
  arr f = f
  first f ~(x, y) = (f x, y)
  second f ~(x, y) = (x, f y)
  (***) f g ~(x, y) = (f x, g y)
  (&&&) f g x = (f x, g x)

instance ArrowChoice (->) where
  f +++ g = either (Left . f) (Right . g)
  (|||) = either

instance ArrowApply (->) where
  app (f, x) = f x

instance ArrowLoop (->) where
  loop f x = let (y, feedback) = f (x, feedback) in y

newtype Kleisli m a b = Kleisli {runKleisli :: a -> m b}

instance Functor m => Functor (Kleisli m a) where
  fmap f (Kleisli g) = Kleisli (fmap f . g)

instance Applicative m => Applicative (Kleisli m a) where
  pure x = Kleisli (\_ -> pure x)
  Kleisli f <*> Kleisli g = Kleisli (\x -> f x <*> g x)

instance Monad m => Monad (Kleisli m a) where
  Kleisli f >>= next = Kleisli (\x -> f x >>= \y -> runKleisli (next y) x)

instance Monad m => Category.Category (Kleisli m) where
  id = Kleisli return
  (.) (Kleisli f) (Kleisli g) = Kleisli (\x -> g x >>= f)

instance Monad m => Arrow (Kleisli m) where
  arr f = Kleisli (return . f)
  first (Kleisli f) = Kleisli (\ ~(x, y) -> f x >>= \z -> return (z, y))

instance MonadPlus m => ArrowZero (Kleisli m) where
  zeroArrow = Kleisli (\_ -> mzero)

instance MonadPlus m => ArrowPlus (Kleisli m) where
  Kleisli f <+> Kleisli g = Kleisli (\x -> f x `mplus` g x)

instance Monad m => ArrowChoice (Kleisli m) where
  f +++ g = (f >>^ Left) ||| (g >>^ Right)
  Kleisli f ||| Kleisli g = Kleisli (either f g)

instance Monad m => ArrowApply (Kleisli m) where
  app = Kleisli (\(Kleisli f, x) -> f x)
