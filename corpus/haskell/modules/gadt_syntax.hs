{-# LANGUAGE GADTs, KindSignatures, RankNTypes #-}

data Stack :: * -> * where
  Empty :: Stack b
  Push :: { top :: a, rest :: Stack a } -> Stack a

data Shown where
  Shown :: Show a => a -> Shown

newtype Identity = Identity { apply :: forall a. a -> a }

main :: IO ()
main = do
  print (top (rest (Push 1 (Push 2 Empty))))
  putStrLn (unwords [show x | Shown x <- [Shown 'a', Shown True]])
  print (apply (Identity id) 1, apply (Identity id) "a")
