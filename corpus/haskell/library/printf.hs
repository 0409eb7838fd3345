import Data.Word
import Text.Printf

main :: IO ()
main = do
  printf "%d|%5d|%-5d|%05d|%+d|%.3d|100%%\n" (1 :: Int) (2 :: Int) (3 :: Int) (-4 :: Int) (5 :: Int) (2 ^ 70 :: Integer)
  printf "%x|%#X|%#o|%08b|%u\n" (-1 :: Int) (255 :: Int) (8 :: Int) (5 :: Word8) (-1 :: Int)
  printf "%s|%5s|%-5s|%.2s|%c|%v|%*d\n" "a" "b" "c" "xyz" 'd' 'e' (4 :: Int) (1 :: Int)
  mapM_ (\x -> printf "%f %.2f %.0f %e %.1E %g %+08.1f\n" x x x x x x x) [0.125, -12345678.9 :: Double]
  putStrLn (printf "%.1f%v" (0.25 :: Float) "!")
