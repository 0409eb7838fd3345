-- | Things that compose as functions do.
module Control.Category (Category (..), (<<<), (>>>)) where

import qualified Base.Core as Function

infixr 9 .
infixr 1 <<<, >>>

class Category c where
  id :: c a a
  (.) :: c b d -> c a b -> c a d

instance Category (->) where
  id = Function.id
  (.) f g = \x -> f (g x)

(<<<) :: Category c => c b d -> c a b -> c a d
f <<< g = f . g

(>>>) :: Category c => c a b -> c b d -> c a d
f >>> g = g . f
