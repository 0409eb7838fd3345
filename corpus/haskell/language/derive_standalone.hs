{-# LANGUAGE DeriveAnyClass, DeriveDataTypeable, DeriveFunctor, DeriveGeneric #-}
{-# LANGUAGE DerivingStrategies, FlexibleContexts, GADTs, GeneralizedNewtypeDeriving #-}
{-# LANGUAGE StandaloneDeriving, UndecidableInstances #-}
import Control.Exception
import Data.Typeable (Typeable)
import GHC.Generics (Generic)

data Term a where
  Number :: Int -> Term Int
  IsZero :: Term Int -> Term Bool
  If :: Term Bool -> Term a -> Term a -> Term a

deriving instance Show (Term a)

data Tagged f a = Tagged Char (f a)

deriving instance Show (f a) => Show (Tagged f a)
deriving instance Functor f => Functor (Tagged f)

newtype Total a = Total a
  deriving newtype (Show)
  deriving stock (Eq, Generic)

deriving newtype instance Num n => Num (Total n)

data Failure = Failure Int
  deriving (Show, Typeable, Exception)

main :: IO ()
main = do
  print (If (IsZero (Number 0)) (Number 1) (Number (-2)))
  print (fmap succ (Tagged 'x' [1, 2 :: Int]), Total 1 + 2 :: Total Int)
  throwIO (Failure 3) `catch` \e -> print (e :: Failure)
