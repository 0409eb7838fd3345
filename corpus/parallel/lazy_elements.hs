-- Strict elements, captured thunks, and failures as exceptions.
import Control.Exception
import qualified Par

data Stats = Stats { count :: Int, best :: Int } deriving Show

merge :: Stats -> Stats -> Stats
merge (Stats c b) (Stats c' b')
  | c < 0 || c' < 0 = error "negative"
  | otherwise = Stats (c + c') (max b b')

escape :: Double -> Double -> Int
escape cx cy = go 0 0 0
  where
    go x y n
      | n == 50 || x * x + y * y > 4 = n
      | otherwise = go (x * x - y * y + cx) (2 * x * y + cy) (n + 1)

attempt :: Show a => a -> IO ()
attempt x = try (evaluate x) >>= putStrLn . either (\e -> head (lines (show (e :: SomeException)))) show

main :: IO ()
main = do
  let table = Par.fromList [0 .. 99 :: Int]
      at i = fromIntegral (i :: Int) / 32
      endless = length [1 :: Integer ..]
      keys = Par.init 3000 (`mod` 3)
      stats bad = Par.init 3000 (\i -> Stats (if i == bad then -1 else 1) (i * i `mod` 97))
  print (Par.reduce (+) 0 (Par.init 4096 (\i -> escape (at (i `mod` 64) - 1.5) (at (i `div` 64) - 1))))
  print (Par.scan (+) 0 (Par.init 3000 (\i -> if i < 0 then endless else maxBound - table Par.! (i `mod` 100))) Par.! 2999)
  attempt (Par.length (Par.init 3000 (\i -> (i, if i > 2000 then error (show i) else 9 `div` (i - 2500)))))
  mapM_ (\bad -> attempt (Par.hist merge (Stats 0 0) 2 keys (stats bad) Par.! 1)) [1500, -1]
