-- A guard that fails goes on to the next guard, and then to the next equation.
classify :: Int -> [Int] -> String
classify 0 [] = "nothing"
classify n (x : _)
  | n == x = "head"
  | total > 10, even total = "large"
  | Just m <- lookup x table, let twice = 2 * m, twice > n = "table " ++ show twice
  where
    total = n + x
    table = [(1, 10), (2, 1)]
classify (-1) _ = "minus one"
classify n xs
  | null xs = "empty " ++ show n
classify _ _ = "other"

sign :: Double -> String
sign x = case x of
  0 -> "zero"
  0.5 -> "half"
  y | y < 0 -> "negative"
  _ -> "positive"

greet :: String -> Char
greet "" = '0'
greet "hi" = 'h'
greet ('h' : _) = 'H'
greet _ = '?'

main :: IO ()
main = do
  mapM_ (putStrLn . uncurry classify)
    [(0, []), (3, [3]), (5, [7]), (4, [1]), (4, [2]), (-1, []), (-1, [5]), (9, [])]
  print (map sign [0, 0.5, -2, 2])
  putStrLn (map greet ["", "hi", "hit", "h", "x"])
