\begin{code}
main :: IO ()
main = print answer
\end{code}
Prose.
\begin{code}
answer :: Int
answer = 42
\end{code}
