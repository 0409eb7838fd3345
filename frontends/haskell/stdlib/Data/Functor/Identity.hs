-- | The functor and monad with no effect.
module Data.Functor.Identity (Identity (..)) where

newtype Identity a = Identity {runIdentity :: a}
  deriving (Eq, Ord, Bounded, Num, Semigroup, Monoid, Functor, Foldable, Traversable)

instance Show a => Show (Identity a) where
  showsPrec precedence (Identity x) = showParen (precedence > 10) (showString "Identity " . showsPrec 11 x)

instance Applicative Identity where
  pure = Identity
  Identity f <*> Identity x = Identity (f x)

instance Monad Identity where
  m >>= f = f (runIdentity m)

instance Read a => Read (Identity a) where
  readsPrec precedence = readParen (precedence > 10) $ \text ->
    [(Identity x, end) | ("Identity", rest) <- lex text, (x, end) <- readsPrec 11 rest]
