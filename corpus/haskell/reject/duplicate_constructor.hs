data T = A
data U = A
main = return ()
