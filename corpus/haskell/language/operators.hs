{-# LANGUAGE TupleSections, LambdaCase, MultiWayIf #-}
infixr 5 :+
infixl 6 <+>

data Chain = Int :+ Chain | End

(<+>) :: String -> String -> String
a <+> b = "(" ++ a ++ b ++ ")"

(f `after` g) x = f (g x)

two :: Chain -> Int
two (a :+ b :+ _) = a * b
two _ = 0

main :: IO ()
main = do
  print (10 - 3 - 2, 2 ^ 3 ^ 2, - 2 ^ 2, - 7 `mod` 3, 1 == - 1, 2 * 3 + 4 * 5)
  putStrLn ("a" <+> "b" <+> "c")
  putStrLn (let { infixr 6 <+>; a <+> b = "[" ++ a ++ b ++ "]" } in "a" <+> "b" <+> "c")
  print (map ($ 12) [(`div` 2 ^ 2), (100 - 1 -), subtract 1, (2 * 3 +), (negate `after` succ)])
  print (two (2 :+ 3 :+ End), (show.succ.length) "ab", zipWith (,) [1, 2] "ab", map (: []) "ab")
  print (map (, 'x', ) [1, 2] <*> [True])
  print (map (\case { Just n | n > 0 -> n; _ -> 0 }) [Just 1, Just (-1), Nothing])
  putStrLn $ if | two End > 0 -> "positive"
                | otherwise -> "zero"
