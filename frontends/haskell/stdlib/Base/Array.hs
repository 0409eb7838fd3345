-- | The one representation of all arrays, boxed or not, mutable or not.
module Base.Array where

import Base.Core (Result (..), runIO)
import Base.Store
import Data.Ix
import Prelude

-- | Its bounds, the number of its elements, and the elements.
data Array i e = Array !(i, i) !Int !(Store e)

-- | Makes a store of some size, whose elements are not yet set.
type Allocator e = Int -> IO (Store e)

boxed :: Allocator e
boxed n = newBoxed n (errorWithoutStackTrace "(Array.!): undefined array element")

allocate :: Ix i => Allocator e -> (i, i) -> IO (Array i e)
allocate new limits@(!_, !_)
  | n < 0 = errorWithoutStackTrace "Negative range size"
  | otherwise = new n >>= \store -> return $! Array limits n store
  where
    n = rangeSize limits

readAt :: Ix i => Array i e -> i -> IO e
readAt (Array limits _ store) i = let !offset = index limits i in readStore store offset

writeAt :: Ix i => Array i e -> i -> e -> IO ()
writeAt (Array limits _ store) i x = let !offset = index limits i in writeStore store offset x

-- | Sets the first elements, or all of them if the list is long enough.
fill :: [e] -> Array i e -> IO ()
fill values (Array _ n store) = go 0 values
  where
    go !i xs | i < n, x : rest <- xs = writeStore store i x >> go (i + 1) rest
    go _ _ = return ()

-- | A new array with a function of each element of another.
copyWith :: Allocator b -> (a -> b) -> Array i a -> IO (Array i b)
copyWith new f (Array limits n source) = new n >>= go 0
  where
    go !i target
      | i < n = readStore source i >>= \x -> writeStore target i (f x) >> go (i + 1) target
      | otherwise = return (Array limits n target)

copy :: Allocator e -> Array i e -> IO (Array i e)
copy new (Array limits n source) = new n >>= go 0
  where
    go !i target
      | i < n = readStore source i >>= writeStore target i >> go (i + 1) target
      | otherwise = return (Array limits n target)

-- | An immutable array: a new one, as an action leaves it.
create :: IO (Array i e) -> (Array i e -> IO ()) -> Array i e
create new prepare = case runIO (new >>= \a -> prepare a >> return a) () of Result a -> a

assign :: Ix i => [(i, e)] -> Array i e -> IO ()
assign entries a = mapM_ (\(i, x) -> writeAt a i x) entries

accumulate :: Ix i => (e -> x -> e) -> [(i, x)] -> Array i e -> IO ()
accumulate f entries a = mapM_ (\(i, x) -> readAt a i >>= \old -> writeAt a i $! f old x) entries

element :: Ix i => Array i e -> i -> e
element (Array limits _ store) i = case fetch store (index limits i) of Result x -> x

limitsOf :: Array i e -> (i, i)
limitsOf (Array limits _ _) = limits

elements :: Array i e -> [e]
elements (Array _ n store) = go 0
  where
    go !i = if i < n then case fetch store i of Result x -> x : go (i + 1) else []

entriesOf :: Ix i => Array i e -> [(i, e)]
entriesOf a = zip (range (limitsOf a)) (elements a)

instance (Ix i, Eq e) => Eq (Array i e) where
  a == b = if null a then null b else limitsOf a == limitsOf b && elements a == elements b

instance (Ix i, Ord e) => Ord (Array i e) where
  compare a b = compare (entriesOf a) (entriesOf b)

instance (Ix i, Show i, Show e) => Show (Array i e) where
  showsPrec precedence a =
    showParen (precedence > 10) $
      showString "array " . showsPrec 11 (limitsOf a) . showChar ' ' . showsPrec 11 (entriesOf a)

instance (Ix i, Read i, Read e) => Read (Array i e) where
  readsPrec precedence = readParen (precedence > 10) $ \text ->
    [ (create (allocate boxed limits) (assign entries), rest)
    | ("array", arguments) <- lex text
    , (limits, list) <- reads arguments
    , (entries, rest) <- reads list
    ]

instance Functor (Array i) where
  fmap f a = create (copyWith boxed f a) (\_ -> return ())

instance Foldable (Array i) where
  foldr f end a = foldr f end (elements a)
  length (Array _ n _) = n

instance Traversable (Array i) where
  traverse f a@(Array limits n _) = create (Array limits n <$> boxed n) . fill <$> traverse f (elements a)
