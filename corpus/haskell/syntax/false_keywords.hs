pattern :: Int -> Int
pattern rec = rec + 1

main :: IO ()
main = do
  rec <- return 1
  let mdo = 2
      cases = 3
  print ((\cases -> cases + mdo) (pattern rec) + cases)
