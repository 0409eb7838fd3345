import Control.Exception

main :: IO ()
main = do
  let x = x + 1 :: Int
  print x `catch` \e -> print (e :: NonTermination)
