type Word = String
size :: Word -> Int
size = length
main = return ()
