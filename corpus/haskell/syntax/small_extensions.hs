{-# LANGUAGE BlockArguments, EmptyCase, ImportQualifiedPost, StrictData, UnicodeSyntax #-}
{-# LANGUAGE FlexibleInstances, MultiParamTypeClasses, RankNTypes, TypeOperators #-}
{-# LANGUAGE UndecidableInstances #-}
import Control.Exception
import Control.Monad.State
import Data.Map qualified as M

data Never

never ∷ ∀ a. Never → a
never n = case n of {}

data a :*: b = a :*: b
type f ~> g = forall a. f a -> g a

first :: [] ~> Maybe
first = foldr (const . Just) Nothing

class Loud a where
  loud ∷ a → String

instance Show a ⇒ Loud a where
  loud x = show x ++ "!"

main :: IO ()
main = do
  forM_ (M.toList (M.singleton 1 'a')) \pair -> putStrLn (loud (pair :: (Int, Char)))
  when True do
    n ← execStateT (modify (+ 1)) 1
    print (n, first "ab")
  outcome <- try (evaluate (1 :*: error "strict" :: Int :*: Bool))
  putStrLn case outcome of
    Left (ErrorCall message) -> message
    Right _ -> "lazy"
