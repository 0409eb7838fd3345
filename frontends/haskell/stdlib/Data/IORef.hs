-- | Mutable references in IO.
module Data.IORef
  ( IORef, newIORef, readIORef, writeIORef, modifyIORef, modifyIORef'
  , atomicModifyIORef, atomicModifyIORef', atomicWriteIORef
  ) where

import Base.Core
import Base.Store

newIORef :: a -> IO (IORef a)
newIORef x = effect (\_ -> IORef (makeCells (1 :: Int63) (Result x)))

readIORef :: IORef a -> IO a
readIORef (IORef cell) = IO (\_ -> getCell cell (0 :: Int63))

writeIORef, atomicWriteIORef :: IORef a -> a -> IO ()
writeIORef (IORef cell) x = effect (\_ -> setCell cell (0 :: Int63) (Result x))
atomicWriteIORef ref x = writeIORef ref x

modifyIORef, modifyIORef' :: IORef a -> (a -> a) -> IO ()
modifyIORef ref f = readIORef ref >>= \x -> writeIORef ref (f x)
modifyIORef' ref f = readIORef ref >>= \x -> let !new = f x in writeIORef ref new

atomicModifyIORef, atomicModifyIORef' :: IORef a -> (a -> (a, b)) -> IO b
atomicModifyIORef ref f = do
  old <- readIORef ref
  let outcome = f old
  writeIORef ref (fst outcome)
  case outcome of (_, result) -> return result
atomicModifyIORef' ref f = do
  result <- atomicModifyIORef ref (\old -> case f old of outcome@(!_, _) -> outcome)
  return $! result
