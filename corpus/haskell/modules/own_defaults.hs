default (Int, Double)

main :: IO ()
main = print (2 ^ 64, 1 / 4)
