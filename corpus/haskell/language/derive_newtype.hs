{-# LANGUAGE GeneralizedNewtypeDeriving #-}
class Describe a where
  describe :: Show b => a -> b -> [a] -> String

instance Describe Int where
  describe n extra others = show (n, extra, others)

newtype Age = Age Int deriving (Show, Eq, Ord, Num, Enum, Real, Integral, Describe)
newtype Log a = Log [a] deriving (Show, Semigroup, Monoid)
newtype Checked e a = Checked (Either e a) deriving (Show, Functor, Applicative, Monad)

main :: IO ()
main = do
  print (Age 3 + 4, [Age 1 .. 3], Age 7 `divMod` 2, realToFrac (Age 2) :: Double)
  putStrLn (describe (Age 1) 'x' [2])
  print (mconcat [Log "a", mempty, Log "b"])
  print (do { x <- pure 1; y <- Checked (Right 2); return (x + y) } :: Checked String Int)
