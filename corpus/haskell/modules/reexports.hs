import Geometry
import qualified Geometry.Shape as S
import Prelude hiding (Word, lookup)
import qualified Prelude as P

type Word = String

lookup :: Word
lookup = "mine"

shapes :: Shapes
shapes = [Square { side = 2 }, S.circle 1]

main :: IO ()
main = do
  mapM_ (putStrLn . describe) shapes
  print (side (head shapes), 9 <+> 4 S.<+> 1)
  print (Main.lookup, P.lookup 1 [(1, 'a')])
