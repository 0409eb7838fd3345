-- | The type with no values.
module Data.Void (Void, absurd, vacuous) where

data Void

absurd :: Void -> a
absurd !_ = error "absurd"

vacuous :: Functor f => f Void -> f a
vacuous = fmap absurd

instance Eq Void where
  _ == _ = True

instance Ord Void where
  compare _ _ = EQ

instance Show Void where
  show = absurd
