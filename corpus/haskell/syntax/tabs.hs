main :: IO ()
main = do	print 1
		print x
                print y
  where	x = 2
        y = 3
