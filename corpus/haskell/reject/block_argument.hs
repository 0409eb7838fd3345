main = mapM_ print do [1]
