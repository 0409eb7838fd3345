-- | Functors and monads with choice and failure.
module Base.Alternative (Alternative (..), MonadPlus (..)) where

import Base.Core
import Base.Exception

infixl 3 <|>

class Applicative f => Alternative f where
  empty :: f a
  (<|>) :: f a -> f a -> f a
  some, many :: f a -> f [a]
  some item = let several = liftA2 (:) item (several <|> pure []) in several
  many item = let any = liftA2 (:) item any <|> pure [] in any

class (Alternative m, Monad m) => MonadPlus m where
  mzero :: m a
  mplus :: m a -> m a -> m a
  mzero = empty
  mplus = (<|>)

instance Alternative [] where
  empty = []
  (<|>) = (++)

instance MonadPlus []

instance Alternative Maybe where
  empty = Nothing
  Nothing <|> other = other
  found <|> _ = found

instance MonadPlus Maybe

instance Alternative IO where
  empty = fail "mzero"
  action <|> other = action `catch` \(IOError _ _ _) -> other

instance MonadPlus IO
