-- | The functor that ignores its argument.
module Data.Functor.Const (Const (..)) where

newtype Const a b = Const {getConst :: a}
  deriving (Eq, Ord, Bounded, Num, Semigroup, Monoid)

instance Show a => Show (Const a b) where
  showsPrec precedence (Const x) = showParen (precedence > 10) (showString "Const " . showsPrec 11 x)

instance Functor (Const a) where
  fmap _ (Const x) = Const x

instance Foldable (Const a) where
  foldr _ end _ = end

instance Traversable (Const a) where
  traverse _ (Const x) = pure (Const x)

instance Monoid a => Applicative (Const a) where
  pure _ = Const mempty
  Const x <*> Const y = Const (x <> y)
