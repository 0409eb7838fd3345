main = return ()
print 1
