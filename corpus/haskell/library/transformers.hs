{-# LANGUAGE FlexibleContexts #-}
import Control.Applicative
import Control.Monad.Cont
import Control.Monad.Except
import Control.Monad.Reader
import Control.Monad.RWS (runRWS)
import Control.Monad.State
import qualified Control.Monad.State.Strict as Strict
import Control.Monad.Trans.Maybe
import Control.Monad.Writer

fresh :: MonadState Int m => m Int
fresh = state (\n -> (n, n + 1))

type App = ReaderT Int (ExceptT String (StateT Int (WriterT [String] IO)))

step :: App ()
step = do
  limit <- ask
  n <- fresh
  tell [show n]
  when (n >= limit) (throwError ("over " ++ show limit))
  liftIO (print n)

item :: Char -> StateT String [] Char
item c = StateT (\s -> [(x, rest) | x : rest <- [s], x == c])

main :: IO ()
main = do
  let app = (forever step `catchError` (tell . pure)) >> censor (map ('#' :)) (local (+ 2) step) >> step
  runWriterT (runStateT (runExceptT (runReaderT app 2)) 0) >>= print
  print (take 3 (evalState (mapM (const fresh) [0 :: Int ..]) 5), Strict.execState (replicateM_ 4 fresh) 0)
  print (take 2 (execWriter (mapM_ (tell . (: [])) [1 :: Int ..])), runWriter (listen (tell (Sum 2))))
  print (runStateT (many (item 'a' <|> item 'b')) "abc")
  runMaybeT (lift (putStrLn "first") >> mzero <|> return 'm') >>= print
  print (runCont (callCC (\exit -> forM_ [1 ..] (\i -> when (i * i > 50) (exit i)) >> return 0)) id :: Int)
  print (runExcept (withExcept length (throwError "abc")) :: Either Int (), runReader (asks fst) ('r', ()))
  print (runRWS (ask >>= \r -> fresh >>= tell . show . (+ r) >> gets even) 10 1)
