{-# LANGUAGE RankNTypes, ExistentialQuantification, ScopedTypeVariables, GADTs, InstanceSigs, OverloadedStrings #-}
-- Refined types, hidden types and polymorphic parameters survive falling through to later equations.
import Data.String

data Term a where
  Number :: Int -> Term Int
  Truth :: Bool -> Term Bool
  If :: Term Bool -> Term a -> Term a -> Term a

evaluate :: Term a -> Int -> a
evaluate (Number 0) _ = 0
evaluate (Number n) sign | sign < 0 = -n
evaluate (Number n) _ = n
evaluate (Truth b) 0 = b
evaluate (Truth b) _ = not b
evaluate (If c a b) sign = evaluate (if evaluate c sign then a else b) sign

data Shown = forall a. Show a => Shown a

shout :: Shown -> Int -> String
shout (Shown x) 0 = show x
shout (Shown x) n | n > 1 = show x ++ "!"
shout _ _ = ""

both :: (forall a. a -> a) -> [Int] -> Bool -> (Int, Bool)
both f [] True = (f 1, f True)
both g (x : _) b = (g x, g b)

newtype Name = Name String deriving Eq

instance IsString Name where
  fromString :: String -> Name
  fromString = Name

isRoot :: Name -> Bool
isRoot "root" = True
isRoot _ = False

showAll :: forall a. Show a => [a] -> String
showAll = go
  where
    go :: [a] -> String
    go [] = ""
    go ((y :: a) : ys) = show y ++ go ys

data Applied f a = Applied (f a) deriving (Eq, Show)

main :: IO ()
main = do
  print (map (evaluate (If (Truth True) (Number 1) (Number 2))) [0, -1, 1], both id [5] False)
  putStrLn (concat [shout s n | s <- [Shown 'x', Shown ()], n <- [0, 1, 2]])
  Shown three <- return $ Shown (3 :: Int)
  print (three, isRoot "root", isRoot "leaf", Applied (Just 1))
  putStrLn (showAll [1, 2])
