-- | Throwing, catching and cleaning up. There is one thread, so masking has nothing to hold back.
module Control.Exception
  ( SomeException (..), Exception (toException, fromException, displayException), throw, throwIO, catch
  , ErrorCall (..), PatternMatchFail (..), ArithException (..), NonTermination (..), AsyncException (..)
  , IOException, ioError, module Control.Exception
  ) where

import Base.Core (effect)
import Base.Exception
import Prelude
import System.IO.Unsafe (unsafePerformIO)

newtype AssertionFailed = AssertionFailed String

instance Show AssertionFailed where
  show (AssertionFailed message) = message

instance Exception AssertionFailed

data ArrayException = IndexOutOfBounds String | UndefinedElement String
  deriving (Eq, Ord)

instance Show ArrayException where
  show e = case e of
    IndexOutOfBounds details -> "array index out of range" ++ after details
    UndefinedElement details -> "undefined array element" ++ after details
    where
      after details = if null details then "" else ": " ++ details

instance Exception ArrayException

assert :: Bool -> a -> a
assert holds x = if holds then x else throw (AssertionFailed "Assertion failed")

evaluate :: a -> IO a
evaluate x = effect (\_ -> x)

catchJust :: Exception e => (e -> Maybe b) -> IO a -> (b -> IO a) -> IO a
catchJust select action handler = action `catch` \e -> maybe (throwIO e) handler (select e)

handle :: Exception e => (e -> IO a) -> IO a -> IO a
handle handler action = catch action handler

handleJust :: Exception e => (e -> Maybe b) -> (b -> IO a) -> IO a -> IO a
handleJust select handler action = catchJust select action handler

try :: Exception e => IO a -> IO (Either e a)
try action = fmap Right action `catch` (return . Left)

tryJust :: Exception e => (e -> Maybe b) -> IO a -> IO (Either b a)
tryJust select action = catchJust select (fmap Right action) (return . Left)

data Handler a = forall e. Exception e => Handler (e -> IO a)

catches :: IO a -> [Handler a] -> IO a
catches action handlers = action `catch` \e -> offer e handlers
  where
    offer :: SomeException -> [Handler b] -> IO b
    offer e [] = throwIO e
    offer e (Handler handler : others) = maybe (offer e others) handler (fromException e)

mapException :: (Exception e, Exception f) => (e -> f) -> a -> a
mapException f x = unsafePerformIO (evaluate x `catch` (throwIO . f))

onException, finally :: IO a -> IO b -> IO a
onException action cleanUp = action `catch` \e -> cleanUp >> throwIO (e :: SomeException)
finally action cleanUp = (action `onException` cleanUp) <* cleanUp

bracket, bracketOnError :: IO a -> (a -> IO b) -> (a -> IO c) -> IO c
bracket acquire release use = acquire >>= \x -> use x `finally` release x
bracketOnError acquire release use = acquire >>= \x -> use x `onException` release x

bracket_ :: IO a -> IO b -> IO c -> IO c
bracket_ acquire release use = acquire >> (use `finally` release)

mask, uninterruptibleMask :: ((forall a. IO a -> IO a) -> IO b) -> IO b
mask action = action id
uninterruptibleMask action = action id

mask_, uninterruptibleMask_ :: IO a -> IO a
mask_ action = action
uninterruptibleMask_ action = action
