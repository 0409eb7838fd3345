main = putStrLn "hello
