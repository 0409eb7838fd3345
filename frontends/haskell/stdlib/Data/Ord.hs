-- | Orderings.
module Data.Ord (Ord (..), Ordering (..), comparing, Down (..)) where

comparing :: Ord a => (b -> a) -> b -> b -> Ordering
comparing key x y = compare (key x) (key y)

-- | Reverses the order of what it holds.
newtype Down a = Down {getDown :: a}
  deriving (Eq, Num, Semigroup, Monoid, Functor, Foldable, Traversable)

instance Ord a => Ord (Down a) where
  compare (Down x) (Down y) = compare y x

instance Bounded a => Bounded (Down a) where
  minBound = Down maxBound
  maxBound = Down minBound

instance Show a => Show (Down a) where
  showsPrec precedence (Down x) = showParen (precedence > 10) (showString "Down " . showsPrec 11 x)

instance Applicative Down where
  pure = Down
  Down f <*> Down x = Down (f x)

instance Monad Down where
  Down x >>= f = f x

instance Read a => Read (Down a) where
  readsPrec precedence = readParen (precedence > 10) $ \text ->
    [(Down x, end) | ("Down", rest) <- lex text, (x, end) <- readsPrec 11 rest]
