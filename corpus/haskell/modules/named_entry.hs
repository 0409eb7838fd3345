module Tool where

main = putStrLn "a module need not be called Main"
