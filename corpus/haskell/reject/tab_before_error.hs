main = do
	print 1
	print missing
