-- | The types and classes that all else rests on, and the functions that syntax stands for.
--
-- There is no Num here yet, so every number is written with its type.
module Base.Core
  ( String, Maybe (..), Either (..), Ordering (..)
  , Eq (..), Ord (..), Semigroup (..), Monoid (..), IsString (..)
  , Functor (..), Applicative (..), Monad (..), MonadFail (..), (<$>), (=<<)
  , IO (..), Result (..), runIO, effect, runMain
  , Raised (..), ArithException (..), raise, error, errorWithoutStackTrace, undefined, patternFailure
  , seq, ($), ($!), (.), id, const, flip, asTypeOf, until
  , (&&), (||), not, otherwise, fst, snd, curry, uncurry, maybe, either, thenCompare
  , map, (++), foldrList, concatMapList, zipList
  , unpackString, unpackStringOnto, packString, stringEquals
  ) where

infixr 9 .
infixr 6 <>
infixr 5 ++
infix 4 ==, /=, <, <=, >, >=
infixl 4 <$>, <$, <*>, <*, *>
infixr 3 &&
infixr 2 ||
infixl 1 >>=, >>
infixr 1 =<<
infixr 0 $, $!, `seq`

type String = [Char]

data Maybe a = Nothing | Just a

data Either a b = Left a | Right b

data Ordering = LT | EQ | GT

-- Functions and truth values

seq :: a -> b -> b
seq !a b = b

($) :: (a -> b) -> a -> b
f $ x = f x

($!) :: (a -> b) -> a -> b
($!) f !x = f x

(.) :: (b -> c) -> (a -> b) -> a -> c
(.) f g = \x -> f (g x)

id :: a -> a
id x = x

const :: a -> b -> a
const x _ = x

flip :: (a -> b -> c) -> b -> a -> c
flip f x y = f y x

asTypeOf :: a -> a -> a
asTypeOf x _ = x

until :: (a -> Bool) -> (a -> a) -> a -> a
until done step x = if done x then x else until done step (step x)

(&&), (||) :: Bool -> Bool -> Bool
a && b = if a then b else False
a || b = if a then True else b

not :: Bool -> Bool
not a = if a then False else True

otherwise :: Bool
otherwise = True

fst :: (a, b) -> a
fst (a, _) = a

snd :: (a, b) -> b
snd (_, b) = b

curry :: ((a, b) -> c) -> a -> b -> c
curry f a b = f (a, b)

uncurry :: (a -> b -> c) -> (a, b) -> c
uncurry f pair = f (fst pair) (snd pair)

maybe :: b -> (a -> b) -> Maybe a -> b
maybe none _ Nothing = none
maybe _ some (Just x) = some x

either :: (a -> c) -> (b -> c) -> Either a b -> c
either left _ (Left a) = left a
either _ right (Right b) = right b

-- Lists

map :: (a -> b) -> [a] -> [b]
map _ [] = []
map f (x : xs) = f x : map f xs

(++) :: [a] -> [a] -> [a]
[] ++ ys = ys
(x : xs) ++ ys = x : (xs ++ ys)

foldrList :: (a -> b -> b) -> b -> [a] -> b
foldrList _ end [] = end
foldrList f end (x : xs) = f x (foldrList f end xs)

concatMapList :: (a -> [b]) -> [a] -> [b]
concatMapList f list = outer list
  where
    outer [] = []
    outer (x : xs) = inner (f x) xs
    inner [] xs = outer xs
    inner (y : ys) xs = y : inner ys xs

zipList :: [a] -> [b] -> [(a, b)]
zipList [] _ = []
zipList _ [] = []
zipList (x : xs) (y : ys) = (x, y) : zipList xs ys

-- Failure

-- | What travels up the stack. All but the last let the lowest modules fail before the class
-- Exception exists, and keep its instances out of programs that catch nothing. Base.Exception
-- turns them into the exceptions that programs see.
data Raised
  = RaisedError String
  | RaisedPatternFailure String
  | RaisedUserError String
  | RaisedArithmetic ArithException
  | RaisedStackOverflow
  | RaisedLoop
  | forall e. RaisedException e

data ArithException
  = Overflow
  | Underflow
  | LossOfPrecision
  | DivideByZero
  | Denormal
  | RatioZeroDenominator

foreign import prim "runtime.control.throw" raise :: Raised -> a

error, errorWithoutStackTrace, patternFailure :: String -> a
error message = raise (RaisedError message)
errorWithoutStackTrace message = raise (RaisedError message)
patternFailure message = raise (RaisedPatternFailure message)

undefined :: a
undefined = error "Prelude.undefined"

-- Equality and order

class Eq a where
  (==), (/=) :: a -> a -> Bool
  x == y = not (x /= y)
  x /= y = not (x == y)

class Eq a => Ord a where
  compare :: a -> a -> Ordering
  (<), (<=), (>), (>=) :: a -> a -> Bool
  max, min :: a -> a -> a
  compare x y = if x == y then EQ else if x <= y then LT else GT
  x < y = case compare x y of { LT -> True; _ -> False }
  x <= y = case compare x y of { GT -> False; _ -> True }
  x > y = case compare x y of { GT -> True; _ -> False }
  x >= y = case compare x y of { LT -> False; _ -> True }
  max x y = if x <= y then y else x
  min x y = if x <= y then x else y

-- | Dictionary order: the second comparison only breaks ties.
thenCompare :: Ordering -> Ordering -> Ordering
thenCompare EQ second = second
thenCompare first _ = first

foreign import prim "%i64.eq" equalInt :: Int -> Int -> Bool
foreign import prim "%i64.lt" lessInt :: Int -> Int -> Bool

instance Eq Int where
  x == y = equalInt x y
  x /= y = not (equalInt x y)

instance Ord Int where
  compare x y = if lessInt x y then LT else if equalInt x y then EQ else GT
  x < y = lessInt x y
  x <= y = not (lessInt y x)
  x > y = lessInt y x
  x >= y = not (lessInt x y)

foreign import prim "%i64.eq" equalWord :: Word -> Word -> Bool
foreign import prim "%i64.ult" lessWord :: Word -> Word -> Bool

instance Eq Word where
  x == y = equalWord x y
  x /= y = not (equalWord x y)

instance Ord Word where
  compare x y = if lessWord x y then LT else if equalWord x y then EQ else GT
  x < y = lessWord x y
  x <= y = not (lessWord y x)
  x > y = lessWord y x
  x >= y = not (lessWord x y)

foreign import prim "%int.eq" equalChar :: Char -> Char -> Bool
foreign import prim "%int.lt" lessChar :: Char -> Char -> Bool

instance Eq Char where
  x == y = equalChar x y
  x /= y = not (equalChar x y)

instance Ord Char where
  compare x y = if lessChar x y then LT else if equalChar x y then EQ else GT
  x < y = lessChar x y
  x <= y = not (lessChar y x)
  x > y = lessChar y x
  x >= y = not (lessChar x y)

instance (Eq a, Eq b) => Eq (a, b) where
  (a, b) == (a', b') = a == a' && b == b'

instance (Ord a, Ord b) => Ord (a, b) where
  compare (a, b) (a', b') = compare a a' `thenCompare` compare b b'

instance (Eq a, Eq b, Eq c) => Eq (a, b, c) where
  (a, b, c) == (a', b', c') = a == a' && b == b' && c == c'

instance (Ord a, Ord b, Ord c) => Ord (a, b, c) where
  compare (a, b, c) (a', b', c') =
    compare a a' `thenCompare` compare b b' `thenCompare` compare c c'

instance (Eq a, Eq b, Eq c, Eq d) => Eq (a, b, c, d) where
  (a, b, c, d) == (a', b', c', d') = a == a' && b == b' && c == c' && d == d'

instance (Ord a, Ord b, Ord c, Ord d) => Ord (a, b, c, d) where
  compare (a, b, c, d) (a', b', c', d') =
    compare a a' `thenCompare` compare (b, c, d) (b', c', d')

instance (Eq a, Eq b, Eq c, Eq d, Eq e) => Eq (a, b, c, d, e) where
  (a, b, c, d, e) == (a', b', c', d', e') =
    a == a' && b == b' && c == c' && d == d' && e == e'

instance (Ord a, Ord b, Ord c, Ord d, Ord e) => Ord (a, b, c, d, e) where
  compare (a, b, c, d, e) (a', b', c', d', e') =
    compare a a' `thenCompare` compare (b, c, d, e) (b', c', d', e')

instance Eq () where
  () == () = True

instance Ord () where
  compare () () = EQ

instance Eq Bool where
  x == y = if x then y else not y

instance Ord Bool where
  compare x y = if x then (if y then EQ else GT) else (if y then LT else EQ)

instance Eq Ordering where
  x == y = rank x == rank y

instance Ord Ordering where
  compare x y = compare (rank x) (rank y)

rank :: Ordering -> Int
rank LT = (0 :: Int)
rank EQ = (1 :: Int)
rank GT = (2 :: Int)

instance Eq a => Eq [a] where
  [] == [] = True
  (x : xs) == (y : ys) = if x == y then xs == ys else False
  _ == _ = False

instance Ord a => Ord [a] where
  compare [] [] = EQ
  compare [] _ = LT
  compare _ [] = GT
  compare (x : xs) (y : ys) = case compare x y of { EQ -> compare xs ys; other -> other }

instance Eq a => Eq (Maybe a) where
  Nothing == Nothing = True
  Just x == Just y = x == y
  _ == _ = False

instance Ord a => Ord (Maybe a) where
  compare Nothing Nothing = EQ
  compare Nothing _ = LT
  compare _ Nothing = GT
  compare (Just x) (Just y) = compare x y

instance (Eq a, Eq b) => Eq (Either a b) where
  Left x == Left y = x == y
  Right x == Right y = x == y
  _ == _ = False

instance (Ord a, Ord b) => Ord (Either a b) where
  compare (Left x) (Left y) = compare x y
  compare (Left _) _ = LT
  compare _ (Left _) = GT
  compare (Right x) (Right y) = compare x y

-- Monoids

class Semigroup a where
  (<>) :: a -> a -> a

  -- | Hidden from programs: what `stimes 0` gives, for the instances where GHC allows that.
  noCopies :: Maybe a
  noCopies = Nothing

class Semigroup a => Monoid a where
  mempty :: a
  mappend :: a -> a -> a
  mconcat :: [a] -> a
  mappend = (<>)
  mconcat = foldrList mappend mempty

instance Semigroup [a] where
  (<>) = (++)
  noCopies = Just []

instance Monoid [a] where
  mempty = []

instance Semigroup Ordering where
  (<>) = thenCompare
  noCopies = Just EQ

instance Monoid Ordering where
  mempty = EQ

instance Semigroup () where
  _ <> _ = ()

instance Monoid () where
  mempty = ()

instance Semigroup a => Semigroup (Maybe a) where
  Nothing <> y = y
  x <> Nothing = x
  Just x <> Just y = Just (x <> y)
  noCopies = Just Nothing

instance Semigroup a => Monoid (Maybe a) where
  mempty = Nothing

instance Semigroup (Either a b) where
  Left _ <> y = y
  x <> _ = x

instance Semigroup b => Semigroup (a -> b) where
  f <> g = \x -> f x <> g x

instance Monoid b => Monoid (a -> b) where
  mempty = \_ -> mempty

instance (Semigroup a, Semigroup b) => Semigroup (a, b) where
  (a, b) <> (a', b') = (a <> a', b <> b')

instance (Monoid a, Monoid b) => Monoid (a, b) where
  mempty = (mempty, mempty)

instance (Semigroup a, Semigroup b, Semigroup c) => Semigroup (a, b, c) where
  (a, b, c) <> (a', b', c') = (a <> a', b <> b', c <> c')

instance (Monoid a, Monoid b, Monoid c) => Monoid (a, b, c) where
  mempty = (mempty, mempty, mempty)

instance (Semigroup a, Semigroup b, Semigroup c, Semigroup d) => Semigroup (a, b, c, d) where
  (a, b, c, d) <> (a', b', c', d') = (a <> a', b <> b', c <> c', d <> d')

instance (Monoid a, Monoid b, Monoid c, Monoid d) => Monoid (a, b, c, d) where
  mempty = (mempty, mempty, mempty, mempty)

instance (Semigroup a, Semigroup b, Semigroup c, Semigroup d, Semigroup e) => Semigroup (a, b, c, d, e) where
  (a, b, c, d, e) <> (a', b', c', d', e') = (a <> a', b <> b', c <> c', d <> d', e <> e')

instance (Monoid a, Monoid b, Monoid c, Monoid d, Monoid e) => Monoid (a, b, c, d, e) where
  mempty = (mempty, mempty, mempty, mempty, mempty)

instance Semigroup a => Semigroup (IO a) where
  (<>) = liftA2 (<>)

instance Monoid a => Monoid (IO a) where
  mempty = pure mempty

-- Functors and monads

class Functor f where
  fmap :: (a -> b) -> f a -> f b
  (<$) :: a -> f b -> f a
  x <$ m = fmap (const x) m

class Functor f => Applicative f where
  pure :: a -> f a
  (<*>) :: f (a -> b) -> f a -> f b
  liftA2 :: (a -> b -> c) -> f a -> f b -> f c
  (*>) :: f a -> f b -> f b
  (<*) :: f a -> f b -> f a
  (<*>) = liftA2 id
  liftA2 f a b = fmap f a <*> b
  a *> b = (id <$ a) <*> b
  a <* b = liftA2 const a b

class Applicative m => Monad m where
  (>>=) :: m a -> (a -> m b) -> m b
  (>>) :: m a -> m b -> m b
  return :: a -> m a
  a >> b = a >>= \_ -> b
  return = pure

class Monad m => MonadFail m where
  fail :: String -> m a

(<$>) :: Functor f => (a -> b) -> f a -> f b
(<$>) = fmap

(=<<) :: Monad m => (a -> m b) -> m a -> m b
f =<< m = m >>= f

instance Functor [] where
  fmap = map

instance Applicative [] where
  pure x = [x]
  fs <*> xs = concatMapList (\f -> map f xs) fs
  xs *> ys = concatMapList (\_ -> ys) xs

instance Monad [] where
  xs >>= f = concatMapList f xs

instance MonadFail [] where
  fail _ = []

instance Functor Maybe where
  fmap _ Nothing = Nothing
  fmap f (Just x) = Just (f x)

instance Applicative Maybe where
  pure = Just
  Nothing <*> _ = Nothing
  Just f <*> m = fmap f m
  Nothing *> _ = Nothing
  Just _ *> m = m

instance Monad Maybe where
  Nothing >>= _ = Nothing
  Just x >>= f = f x

instance MonadFail Maybe where
  fail _ = Nothing

instance Functor (Either e) where
  fmap _ (Left e) = Left e
  fmap f (Right x) = Right (f x)

instance Applicative (Either e) where
  pure = Right
  Left e <*> _ = Left e
  Right f <*> m = fmap f m
  Left e *> _ = Left e
  Right _ *> m = m

instance Monad (Either e) where
  Left e >>= _ = Left e
  Right x >>= f = f x

instance Functor ((->) r) where
  fmap = (.)

instance Applicative ((->) r) where
  pure = const
  f <*> g = \r -> f r (g r)
  liftA2 f g h = \r -> f (g r) (h r)

instance Monad ((->) r) where
  m >>= f = \r -> f (m r) r

instance Functor ((,) w) where
  fmap f (w, x) = (w, f x)

instance Monoid w => Applicative ((,) w) where
  pure x = (mempty, x)
  (v, f) <*> (w, x) = (v <> w, f x)

instance Monoid w => Monad ((,) w) where
  (v, x) >>= f = case f x of (w, y) -> (v <> w, y)

instance Functor ((,,) a b) where
  fmap f (a, b, x) = (a, b, f x)

-- Actions

-- | An action is a function, so that it happens anew each time it is applied.
newtype IO a = IO (() -> Result a)

-- | The box lets an action be run to its end without evaluating what it returns.
data Result a = Result a

runIO :: IO a -> () -> Result a
runIO (IO action) = action

-- | The action of a primitive, which does its work when its application is evaluated.
effect :: (() -> a) -> IO a
effect f = IO (\w -> case f w of !x -> Result x)

runMain :: IO a -> ()
runMain main = case runIO main () of Result _ -> ()

instance Functor IO where
  fmap f m = IO (\w -> case runIO m w of Result x -> Result (f x))

instance Applicative IO where
  pure x = IO (\_ -> Result x)
  a <*> b = liftA2 id a b
  liftA2 f a b = IO (\w -> case runIO a w of Result x -> case runIO b w of Result y -> Result (f x y))
  a *> b = IO (\w -> case runIO a w of Result _ -> runIO b w)

instance Monad IO where
  m >>= f = IO (\w -> case runIO m w of Result x -> runIO (f x) w)
  a >> b = IO (\w -> case runIO a w of Result _ -> runIO b w)

instance MonadFail IO where
  fail message = IO (\_ -> raise (RaisedUserError message))

-- Text

class IsString a where
  fromString :: String -> a

-- | Lets the instance for lists decide that their elements are characters.
class IsCharacter a where
  fromCharacters :: String -> [a]

instance IsCharacter Char where
  fromCharacters text = text

instance IsCharacter a => IsString [a] where
  fromString = fromCharacters

stringEquals :: String -> String -> Bool
stringEquals [] [] = True
stringEquals (x : xs) (y : ys) = if equalChar x y then stringEquals xs ys else False
stringEquals _ _ = False

foreign import prim "%int.add" addIndex :: Int63 -> Int63 -> Int63
foreign import prim "%int.lt" lessIndex :: Int63 -> Int63 -> Bool
foreign import prim "%string.length" byteCount :: Bytes -> Int63
foreign import prim "%string.make" newBytes :: Int63 -> Bytes
foreign import prim "runtime.utf8.width" encodedWidth :: Char -> Int63
foreign import prim "runtime.utf8.encode" encodeAt :: Bytes -> Int63 -> Char -> Int63
foreign import prim "runtime.utf8.decode" decodeAt :: Bytes -> Int63 -> Char
foreign import prim "runtime.utf8.next" indexAfter :: Bytes -> Int63 -> Int63

-- | Decodes UTF-8, lazily.
unpackString :: Bytes -> String
unpackString bytes = unpackStringOnto bytes []

unpackStringOnto :: Bytes -> String -> String
unpackStringOnto bytes rest = unpackFrom bytes (0 :: Int63) rest

unpackFrom :: Bytes -> Int63 -> String -> String
unpackFrom !bytes !index rest =
  if lessIndex index (byteCount bytes)
    then case decodeAt bytes index of !c -> c : unpackFrom bytes (indexAfter bytes index) rest
    else rest

-- | Encodes as UTF-8.
packString :: String -> Bytes
packString text = fill (newBytes (measure (0 :: Int63) text)) (0 :: Int63) text
  where
    measure !size [] = size
    measure !size (c : cs) = measure (addIndex size (encodedWidth c)) cs
    fill !bytes !_ [] = bytes
    fill !bytes !index (c : cs) = fill bytes (encodeAt bytes index c) cs
