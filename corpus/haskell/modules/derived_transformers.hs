{-# LANGUAGE GeneralizedNewtypeDeriving #-}
import Control.Monad.Reader
import Control.Monad.State

newtype App s m a = App { unApp :: ReaderT Int (StateT s m) a }
  deriving (Functor, Applicative, Monad, MonadReader Int, MonadState s, MonadIO)

step :: App [Int] IO ()
step = do
  n <- ask
  modify (n :)
  get >>= liftIO . print

main :: IO ()
main = execStateT (runReaderT (unApp (step >> local (+ 1) step)) 1) [] >>= print
