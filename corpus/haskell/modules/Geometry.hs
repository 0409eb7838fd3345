module Geometry (module Geometry.Shape, Shapes) where

import Geometry.Shape hiding (main)

type Shapes = [Shape]
