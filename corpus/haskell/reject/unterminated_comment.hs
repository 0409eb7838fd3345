main = print 1
{- never closed
x = 1
