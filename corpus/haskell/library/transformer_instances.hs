{-# LANGUAGE FlexibleContexts #-}
import Control.Monad.Cont
import Control.Monad.Except
import Control.Monad.RWS.Strict
import Control.Monad.Trans.Maybe
import Control.Monad.Writer (Writer, writer)
import Data.Functor.Compose

step :: MonadRWS Int [String] Int m => m ()
step = ask >>= \n -> modify (+ n) >> get >>= tell . pure . show

main :: IO ()
main = do
  print (runRWS (step >> runExceptT (step >> throwError 'x' >> step)) 2 1)
  print (runCont (runRWST (callCC (\leave -> step >> leave () >> step)) 2 1) id)
  print (evalRWS (take 2 <$> mfix (return . (1 :))) () () :: ([Int], ()))
  print (MaybeT [Just 'a', Nothing], sum (MaybeT [Just 1, Just 2]), Compose [Just 'a'])
  print (traverse Just (writer (1, "a") :: Writer String Int))
  print ((return 1 :: Except String Int) == throwError "a", ExceptT [Left 'a', Right 'b'])
