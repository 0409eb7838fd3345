-- | Converting values to strings.
module Text.Show (Show (..), ShowS, shows, showChar, showString, showParen, showListWith) where

import Base.Show
