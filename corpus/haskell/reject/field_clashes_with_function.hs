data T = T { size :: Int }
size = 3
main = return ()
