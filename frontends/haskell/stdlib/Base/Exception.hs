-- | Throwing and catching, and the exceptions that the Prelude and the runtime raise.
module Base.Exception
  ( SomeException (..), Exception (toException, fromException, displayException), castException
  , throw, throwIO, catch, catchRaised, describeRaised, exitCodeOf
  , ErrorCall (..), PatternMatchFail (..), ArithException (..), NonTermination (..)
  , AsyncException (..), ExitCode (..)
  , IOException (..), IOError, IOErrorType (..), ioError, userError
  ) where

import Base.Core
import Base.Show

data SomeException = forall e. Exception e => SomeException e

class Show e => Exception e where
  toException :: e -> SomeException
  fromException :: SomeException -> Maybe e
  displayException :: e -> String
  typeKey :: Key e
  toException e = SomeException e
  fromException (SomeException e) = castException e
  displayException e = show e
  typeKey = Key (newObject (1 :: Int63))

-- | Stands for a type at run time. No instance defines one, so each evaluates the default for
-- itself, once, and gets an object that no other has.
data Key e = Key !Bytes

foreign import prim "%string.make" newObject :: Int63 -> Bytes
foreign import prim "%same" sameObject :: Bytes -> Bytes -> Bool
foreign import prim "%cast" reinterpret :: a -> b
foreign import prim "runtime.control.catch" catchRaised :: (() -> a) -> (Raised -> a) -> a

castException :: (Exception a, Exception b) => a -> Maybe b
castException e = castBy typeKey typeKey e

castBy :: Key a -> Key b -> a -> Maybe b
castBy (Key from) (Key to) e = if sameObject from to then Just (reinterpret e) else Nothing

fromRaised :: Raised -> SomeException
fromRaised (RaisedError message) = SomeException (ErrorCall message)
fromRaised (RaisedPatternFailure message) = SomeException (PatternMatchFail message)
fromRaised (RaisedUserError message) = SomeException (userError message)
fromRaised (RaisedArithmetic e) = SomeException e
fromRaised RaisedStackOverflow = SomeException StackOverflow
fromRaised RaisedLoop = SomeException NonTermination
fromRaised (RaisedException e) = reinterpret e

-- | The same as `show . fromRaised`, without building any instance.
describeRaised :: Raised -> String
describeRaised (RaisedError message) = message
describeRaised (RaisedPatternFailure message) = message
describeRaised (RaisedUserError message) = show (userError message)
describeRaised (RaisedArithmetic e) = show e
describeRaised RaisedStackOverflow = show StackOverflow
describeRaised RaisedLoop = show NonTermination
describeRaised (RaisedException e) = show (reinterpret e :: SomeException)

exitCodeOf :: Raised -> Maybe ExitCode
exitCodeOf (RaisedException e) = fromException (reinterpret e)
exitCodeOf _ = Nothing

throw :: Exception e => e -> a
throw e = raise (RaisedException (toException e))

throwIO :: Exception e => e -> IO a
throwIO e = IO (\_ -> throw e)

catch :: Exception e => IO a -> (e -> IO a) -> IO a
catch action handler = IO (\w -> catchRaised (\v -> runIO action v) (recover w))
  where
    recover w raised = case fromException (fromRaised raised) of
      Just e -> runIO (handler e) w
      Nothing -> raise raised

instance Show SomeException where
  showsPrec precedence (SomeException e) = showsPrec precedence e

instance Exception SomeException where
  toException e = e
  fromException e = Just e
  displayException (SomeException e) = displayException e

newtype ErrorCall = ErrorCall String
  deriving (Eq, Ord)

instance Show ErrorCall where
  show (ErrorCall message) = message

instance Exception ErrorCall

newtype PatternMatchFail = PatternMatchFail String

instance Show PatternMatchFail where
  show (PatternMatchFail message) = message

instance Exception PatternMatchFail

foreign import prim "%i64.of-int" arithmeticRank :: ArithException -> Int

instance Eq ArithException where
  a == b = arithmeticRank a == arithmeticRank b

instance Ord ArithException where
  compare a b = compare (arithmeticRank a) (arithmeticRank b)

instance Show ArithException where
  show Overflow = "arithmetic overflow"
  show Underflow = "arithmetic underflow"
  show LossOfPrecision = "loss of precision"
  show DivideByZero = "divide by zero"
  show Denormal = "denormal"
  show RatioZeroDenominator = "Ratio has zero denominator"

instance Exception ArithException

data NonTermination = NonTermination

instance Show NonTermination where
  show _ = "<<loop>>"

instance Exception NonTermination

data AsyncException = StackOverflow | HeapOverflow | ThreadKilled | UserInterrupt
  deriving (Eq)

instance Show AsyncException where
  show StackOverflow = "stack overflow"
  show HeapOverflow = "heap overflow"
  show ThreadKilled = "thread killed"
  show UserInterrupt = "user interrupt"

instance Exception AsyncException

data ExitCode = ExitSuccess | ExitFailure Int
  deriving (Eq, Ord, Show)

instance Exception ExitCode

-- | Its kind, where it happened, and any details.
data IOException = IOError IOErrorType String String
  deriving (Eq)

type IOError = IOException

data IOErrorType = UserError | EndOfFile | IllegalOperation | InvalidArgument | NoSuchThing
  deriving (Eq)

instance Show IOErrorType where
  show UserError = "user error"
  show EndOfFile = "end of file"
  show IllegalOperation = "illegal operation"
  show InvalidArgument = "invalid argument"
  show NoSuchThing = "does not exist"

instance Show IOException where
  show (IOError kind place details) = around "" place ": " ++ show kind ++ around " (" details ")"
    where
      around _ [] _ = []
      around before text after = before ++ text ++ after

instance Exception IOException

ioError :: IOError -> IO a
ioError e = throwIO e

userError :: String -> IOError
userError message = IOError UserError "" message
