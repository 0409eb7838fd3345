{-# LANGUAGE BangPatterns, ViewPatterns #-}
-- Patterns are tried left to right, and evaluate no more than they must.
data P = P { first :: Bool, second :: Bool }
newtype N = N Int

literalFirst :: Int -> [a] -> String
literalFirst 0 [] = "both"
literalFirst _ _ = "other"

nested :: (Integer, Maybe Int) -> Int
nested (1, Just 2) = 1
nested _ = 2

written :: P -> String
written P { second = True, first = True } = "both"
written _ = "second is false"

lateBang :: Bool -> Int -> Int
lateBang True !_ = 1
lateBang False _ = 2

lazily :: (Int, [Int]) -> Bool -> Int
lazily ~(0, x : _) use = if use then x else -1

viewed :: [Int] -> Int -> String
viewed (length -> 2) n@(even -> True) = "pair " ++ show n
viewed _ _ = "no"

main :: IO ()
main = do
  putStrLn (literalFirst 1 undefined)
  print (nested (0, undefined), nested (1, Just 2), nested (1, Just 3))
  putStrLn (written (P undefined False))
  print (lateBang False undefined)
  print (lazily undefined False, lazily (0, [7]) True)
  putStrLn (viewed [] undefined ++ ", " ++ viewed [1, 2] 4)
  putStrLn (case undefined of N _ -> "a newtype is not forced")
  putStrLn (case undefined of _ -> "nor is a wildcard")
