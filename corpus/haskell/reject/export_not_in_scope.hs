module Main (main,
             helper) where
main = return ()
