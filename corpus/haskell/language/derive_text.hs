infixr 5 :+:
infixl 3 `And`

data Expr
  = Number Int
  | Expr :+: Expr
  | Expr `And` Expr
  | (:*) Expr Expr
  | Named { label :: String, count :: Maybe Int }
  | Nil
  deriving (Eq, Show, Read)

newtype Wrap a = Wrap { unwrap :: a } deriving (Eq, Show, Read)

main :: IO ()
main = do
  let samples =
        [ Number (-1) :+: Nil :+: Nil
        , (Nil `And` Nil) :+: (:*) Nil (Number 2)
        , (:*) (Named "a" (Just (-3))) Nil
        ]
  mapM_ print samples
  print (map (read . show) samples == samples)
  print (Just (Wrap (-5)))
  print (read "Just Wrap { unwrap = ( 3 ) }" :: Maybe (Wrap Int))
  print (reads "Just Number 1" :: [(Maybe Expr, String)])
