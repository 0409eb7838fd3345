main = do
  let size = case "ab" of
        [] -> 0
        _ -> 2
        :: Double
  case do
    Just size
    of Just n -> print n
  :: IO ()
