main :: IO ()
main = do
  putStrLn "before"
  putStrLn (error "stop")
  putStrLn "after"
