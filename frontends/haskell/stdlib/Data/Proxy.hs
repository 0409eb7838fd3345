-- | A value that only carries a type, which here must be of the kind of values.
module Data.Proxy (Proxy (..), asProxyTypeOf) where

data Proxy t = Proxy
  deriving (Eq, Ord, Show, Read, Enum, Bounded, Functor)

asProxyTypeOf :: a -> proxy a -> a
asProxyTypeOf x _ = x
