-- | The standard streams, in UTF-8, and how a program ends.
module Base.IO
  ( FilePath, Handle, stdin, stdout, stderr, BufferMode (..), hSetBuffering, hGetBuffering
  , hPutStr, hPutStrLn, hFlush, hClose, hIsOpen, hGetChar, hGetLine, hGetContents, hLookAhead, hIsEOF
  , putChar, putStr, putStrLn, print, getChar, getLine, getContents, interact
  , IOMode (..), openFile, readFile, commandLine, programName
  ) where

import Base.Core
import Base.Exception
import Base.List
import Base.Show

type FilePath = String

foreign import prim "%array.make" newArray :: Int63 -> a -> MutableArray a
foreign import prim "%array.get" getElement :: MutableArray a -> Int63 -> a
foreign import prim "%array.set" setElement :: MutableArray a -> Int63 -> a -> ()
foreign import prim "%int.add" add :: Int63 -> Int63 -> Int63
foreign import prim "%int.eq" equal :: Int63 -> Int63 -> Bool
foreign import prim "%i64.to-int" narrow :: Int -> Int63
foreign import prim "%i64.of-int" widen :: Int63 -> Int
foreign import prim "%string.make" newBytes :: Int63 -> Bytes
foreign import prim "%string.length" byteCount :: Bytes -> Int63
foreign import prim "%io.write" writeBytes :: Int63 -> Bytes -> Int63 -> Int63 -> ()
foreign import prim "%io.flush" flushOutput :: () -> ()
foreign import prim "%io.exit" exit :: Int63 -> a
foreign import prim "%io.arguments" arguments :: () -> Bytes
foreign import prim "runtime.utf8.width" encodedWidth :: Char -> Int63
foreign import prim "runtime.utf8.encode" encodeAt :: Bytes -> Int63 -> Char -> Int63
foreign import prim "runtime.utf8.read-input" readInput :: () -> Bytes
foreign import prim "runtime.control.wrap" wrap :: Raised -> Exn
foreign import prim "runtime.control.unwrap" unwrap :: (Bytes -> Raised) -> Exn -> Raised

-- Handles

-- | A stream's number, its name, and a cell that holds its state.
data Handle = Handle !Int63 String !(MutableArray State)

data State = State !BufferMode !Access

data Access
  = Writing
  | Reading String -- What has not been consumed, which is read on demand.
  | Closed String -- How it was closed.

data BufferMode = NoBuffering | LineBuffering | BlockBuffering (Maybe Int)
  deriving (Eq, Ord, Show)

instance Eq Handle where
  Handle a _ _ == Handle b _ _ = equal a b

instance Show Handle where
  show (Handle _ name _) = "{handle: " ++ name ++ "}"

stdin, stdout, stderr :: Handle
stdin = newHandle (0 :: Int63) "<stdin>" (State (BlockBuffering Nothing) (Reading (input ())))
stdout = newHandle (1 :: Int63) "<stdout>" (State (BlockBuffering Nothing) Writing)
stderr = newHandle (2 :: Int63) "<stderr>" (State NoBuffering Writing)

newHandle :: Int63 -> String -> State -> Handle
newHandle stream name state = Handle stream name (newArray (1 :: Int63) state)

getState :: Handle -> IO State
getState (Handle _ _ cell) = effect (\_ -> getElement cell (0 :: Int63))

changeState :: Handle -> (State -> State) -> IO ()
changeState handle@(Handle _ _ cell) change =
  getState handle >>= \state -> effect (\_ -> setElement cell (0 :: Int63) (change state))

setAccess :: Handle -> Access -> IO ()
setAccess handle access = changeState handle (\(State mode _) -> State mode access)

failOn :: Handle -> String -> IOErrorType -> String -> IO a
failOn (Handle _ name _) operation kind details =
  ioError (IOError kind (name ++ ": " ++ operation) details)

refuse :: Handle -> String -> Access -> IO a
refuse handle operation access = failOn handle operation IllegalOperation $ case access of
  Writing -> "handle is not open for reading"
  Reading _ -> "handle is not open for writing"
  Closed how -> "handle is " ++ how

hSetBuffering :: Handle -> BufferMode -> IO ()
hSetBuffering handle mode = changeState handle (\(State _ access) -> State mode access)

hGetBuffering :: Handle -> IO BufferMode
hGetBuffering handle = getState handle >>= \(State mode _) -> return mode

hClose :: Handle -> IO ()
hClose handle = effect flushOutput >> setAccess handle (Closed "closed")

hIsOpen :: Handle -> IO Bool
hIsOpen handle = getState handle >>= \(State _ access) -> case access of
  Closed _ -> return False
  _ -> return True

-- Output

hPutStr :: Handle -> String -> IO ()
hPutStr handle text = IO $ \w -> case handle of
  Handle stream _ cell -> case getElement cell (0 :: Int63) of
    State mode Writing -> case writeText stream mode text of !done -> Result done
    State _ access -> runIO (refuse handle "hPutStr" access) w

hPutStrLn :: Handle -> String -> IO ()
hPutStrLn handle text = IO $ \w -> case runIO (hPutStr handle text) w of
  Result _ -> runIO (hPutStr handle ['\n']) w

hFlush :: Handle -> IO ()
hFlush handle = getState handle >>= \(State _ access) -> case access of
  Writing -> effect flushOutput
  _ -> refuse handle "hFlush" access

-- | Writes a piece at a time, each evaluated in full first. As in GHC, a failure partway through
-- the text loses the piece that it is in, and the mode says how large that may be.
writeText :: Int63 -> BufferMode -> String -> ()
writeText !stream !mode text = measure (0 :: Int63) (0 :: Int63) text
  where
    measure !_ !size [] = writePiece stream (newBytes size) (0 :: Int63) text
    measure !count !size (c : rest) =
      let !count' = add count (1 :: Int63)
          !size' = add size (encodedWidth c)
       in if endsPiece mode count' c
            then case writePiece stream (newBytes size') (0 :: Int63) text of
              !_ -> writeText stream mode rest
            else measure count' size' rest

-- | Fills the bytes with the start of the text, and writes them.
writePiece :: Int63 -> Bytes -> Int63 -> String -> ()
writePiece !stream !bytes !index text
  | equal index (byteCount bytes) = writeBytes stream bytes (0 :: Int63) index
  | c : rest <- text = case encodeAt bytes index c of !next -> writePiece stream bytes next rest

endsPiece :: BufferMode -> Int63 -> Char -> Bool
endsPiece NoBuffering _ _ = True
endsPiece LineBuffering _ '\n' = True
endsPiece _ count _ = equal count (2047 :: Int63)

putChar :: Char -> IO ()
putChar c = hPutStr stdout [c]

putStr, putStrLn :: String -> IO ()
putStr text = hPutStr stdout text
putStrLn text = hPutStrLn stdout text

print :: Show a => a -> IO ()
print x = putStrLn (show x)

-- Input

input :: () -> String
input w = case readInput w of
  !bytes -> if equal (byteCount bytes) (0 :: Int63) then [] else unpackStringOnto bytes (input w)

unread :: Handle -> String -> IO String
unread handle operation = getState handle >>= \(State _ access) -> case access of
  Reading text -> return text
  _ -> refuse handle operation access

-- | Like unread, but there must be something.
unreadSome :: Handle -> String -> IO String
unreadSome handle operation = unread handle operation >>= \text -> case text of
  [] -> failOn handle operation EndOfFile ""
  _ -> return text

hIsEOF :: Handle -> IO Bool
hIsEOF handle = unread handle "hIsEOF" >>= \text -> case text of
  [] -> return True
  _ -> return False

hLookAhead, hGetChar :: Handle -> IO Char
hLookAhead handle = unreadSome handle "hLookAhead" >>= \(c : _) -> return c
hGetChar handle = unreadSome handle "hGetChar" >>= \(c : rest) -> c <$ setAccess handle (Reading rest)

hGetLine, hGetContents :: Handle -> IO String
hGetLine handle = unreadSome handle "hGetLine" >>= go []
  where
    go line [] = finish line []
    go line (c : rest) = if c == '\n' then finish line rest else go (c : line) rest
    finish line rest = reverse line <$ setAccess handle (Reading rest)
hGetContents handle =
  unread handle "hGetContents" >>= \text -> text <$ setAccess handle (Closed "semi-closed")

getChar :: IO Char
getChar = hGetChar stdin

getLine, getContents :: IO String
getLine = hGetLine stdin
getContents = hGetContents stdin

interact :: (String -> String) -> IO ()
interact f = getContents >>= \text -> putStr (f text)

-- Files

-- | A program can only read, and so never misses a file that it has written itself.
data IOMode = ReadMode

-- | The only file is the standard input. Many programs read another only if it is named.
openFile :: FilePath -> IOMode -> IO Handle
openFile path _
  | path == "/dev/stdin" = return stdin
  | otherwise = ioError (IOError NoSuchThing (path ++ ": openFile") "No such file or directory")

readFile :: FilePath -> IO String
readFile path = openFile path ReadMode >>= hGetContents

-- The program as a whole

-- | The program's path, then its arguments.
commandLine :: [String]
commandLine = split (unpackString (arguments ()))
  where
    split [] = []
    split text = case break (== '\NUL') text of (word, rest) -> word : split (tail rest)

programName :: String
programName = case commandLine of
  [] -> ""
  path : _ -> reverse (takeWhile (/= '/') (reverse path))

hook__fault :: Int63 -> Bytes -> Bytes -> Int63 -> Int63 -> Exn
hook__fault fault message file line column
  | equal fault (1 :: Int63) = wrap (RaisedArithmetic DivideByZero)
  | equal fault (4 :: Int63) = wrap (RaisedPatternFailure (place ++ ": Non-exhaustive patterns"))
  | equal fault (5 :: Int63) = wrap RaisedStackOverflow
  | equal fault (6 :: Int63) = wrap RaisedLoop
  | otherwise = wrap (RaisedError (unpackString message))
  where
    place = unpackString file ++ ':' : show (widen line) ++ ':' : show (widen column)

hook__uncaught :: Exn -> Int63
hook__uncaught exn = report (unwrap (\name -> RaisedError (unpackString name)) exn)

-- | Says why the program ends, and gives its status. Showing an exception may throw another.
-- Exiting is no failure, so it leaves at once, before the runtime can add where it was raised.
report :: Raised -> Int63
report raised = case exitCodeOf raised of
  Just ExitSuccess -> exit (0 :: Int63)
  Just (ExitFailure code) -> exit (narrow (min code (255 :: Int)))
  Nothing -> catchRaised complain report
  where
    complain _ = writeText (2 :: Int63) (BlockBuffering Nothing) message `seq` status
    message = programName ++ ": " ++ describeRaised raised ++ "\n"
    status = case raised of
      RaisedStackOverflow -> (2 :: Int63)
      _ -> (1 :: Int63)
