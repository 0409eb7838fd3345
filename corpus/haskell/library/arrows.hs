import Control.Arrow

main :: IO ()
main = do
  print ((sum &&& length >>> first (* 2) >>> show *** negate) [1, 2, 3 :: Int])
  print (map (length +++ not >>> show ||| show) [Left "ab", Right True], left succ (Left 'a' :: Either Char ()))
  print (fst ((const 'l' *** id) undefined), loop (\(n, xs) -> (take n xs, 'o' : xs)) 3)
  let spread = Kleisli (\x -> [x, x * 10]) :: Kleisli [] Int Int
  print (runKleisli (spread &&& (arr negate <+> returnA) >>^ uncurry (+)) 2)
