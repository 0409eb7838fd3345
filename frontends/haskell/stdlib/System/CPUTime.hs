-- | Time in picoseconds. It is elapsed time, counted from the first time that it is asked for.
module System.CPUTime (getCPUTime, cpuTimePrecision) where

import Base.Core (effect)
import Prelude

foreign import prim "%io.clock" clock :: () -> Int63
foreign import prim "%i64.of-int" widen :: Int63 -> Int

start :: Int
start = widen (clock ())

getCPUTime :: IO Integer
getCPUTime = start `seq` effect (\w -> toInteger (widen (clock w) - start) * 1000)

cpuTimePrecision :: Integer
cpuTimePrecision = 1000000
