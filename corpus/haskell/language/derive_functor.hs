{-# LANGUAGE DeriveTraversable #-}
data Rose k a = Tip k | Rose a [Rose k a] (Int, Maybe a)
  deriving (Show, Functor, Foldable, Traversable)

newtype Continuation r a = Continuation ((a -> r) -> r) deriving Functor
newtype Both f g a = Both (f (g a)) deriving (Functor, Foldable)

main :: IO ()
main = do
  let rose = Rose 1 [Tip 'k', Rose 2 [] (0, Nothing)] (9, Just 3)
  print (fmap (* 2) rose)
  print (foldr (:) [] rose, sum rose, length rose)
  traverse (\x -> print x >> return (show x)) rose >>= print
  let Continuation run = fmap (+ 1) (Continuation ($ 41))
  putStrLn (run show)
  print (sum (fmap length (Both [Just "ab", Nothing, Just "c"])))
