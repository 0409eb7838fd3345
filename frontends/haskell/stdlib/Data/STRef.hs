-- | Mutable references in a state thread.
module Data.STRef (STRef, newSTRef, readSTRef, writeSTRef, modifySTRef, modifySTRef') where

import Base.Core
import Base.ST
import Data.IORef

newtype STRef s a = STRef (IORef a)

instance Eq (STRef s a) where
  STRef a == STRef b = a == b

newSTRef :: a -> ST s (STRef s a)
newSTRef x = ST (fmap STRef (newIORef x))

readSTRef :: STRef s a -> ST s a
readSTRef (STRef ref) = ST (readIORef ref)

writeSTRef :: STRef s a -> a -> ST s ()
writeSTRef (STRef ref) x = ST (writeIORef ref x)

modifySTRef, modifySTRef' :: STRef s a -> (a -> a) -> ST s ()
modifySTRef (STRef ref) f = ST (modifyIORef ref f)
modifySTRef' (STRef ref) f = ST (modifyIORef' ref f)
