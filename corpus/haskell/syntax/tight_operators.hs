import Data.Char (toUpper)

(#), (→) :: Int -> Int -> Int
a # b = a * 10 + b
a → b = a - b

main :: IO ()
main = do
  print [x|x<-"ab"]
  print ['|', 'c']
  print $(1, 2)
  putStrLn.map toUpper$do "a"
                          "bc"
  print (map (.succ) [negate] <*> [1])
  print (1
    #2→3)
