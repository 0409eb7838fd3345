{-# LANGUAGE NamedFieldPuns, RecordWildCards #-}
data Shape = Circle { name :: String, radius :: Int } | Box { width, height :: Int, name :: String }
  deriving Show

data Tagged a = Tagged { tag :: Int, value :: a } deriving Show

area :: Shape -> Int
area Circle { radius } = 3 * radius * radius
area Box { width = w, .. } = w * height + length name

square :: Int -> Shape
square width = Box { .. } where { height = width; name = "square" }

isCircle :: Shape -> Bool
isCircle Circle {} = True
isCircle _ = False

main :: IO ()
main = do
  let shapes = [Circle { radius = 2, name = "disc" }, square 3]
  print (map area shapes, map isCircle shapes)
  print [shape { name = 'x' : name shape } | shape <- shapes]
  print (Tagged 1 'a') { value = Just (-1) }
  print (tag Tagged { tag = 4 })
  let Tagged { .. } = Tagged 7 "seven"
  print (tag, value)
