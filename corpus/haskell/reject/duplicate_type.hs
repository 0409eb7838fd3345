data T = A
data T = B
main = return ()
