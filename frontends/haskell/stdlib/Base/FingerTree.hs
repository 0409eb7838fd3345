-- | Finger trees measured by size (Hinze and Paterson, 2006).
--
-- The depth of a node is not in its type: the nodes of a tree are elements at the top, and one
-- level deeper in each middle tree. The middle is lazy, which is what keeps the ends at amortised
-- constant time when old versions are used again.
module Base.FingerTree where

import Base.Core ()
import Prelude

data Node a = Element a | Two !Int !(Node a) !(Node a) | Three !Int !(Node a) !(Node a) !(Node a)

-- | One to four nodes, the outermost first: a tree's suffix is held in reverse.
type Digit a = [Node a]

data Seq a = Nil | Single !(Node a) | Deep !Int !(Digit a) (Seq a) !(Digit a)

weight :: Node a -> Int
weight (Element _) = 1
weight (Two n _ _) = n
weight (Three n _ _ _) = n

weights :: [Node a] -> Int
weights [] = 0
weights (x : xs) = weight x + weights xs

size :: Seq a -> Int
size Nil = 0
size (Single x) = weight x
size (Deep n _ _ _) = n

two :: Node a -> Node a -> Node a
two a b = Two (weight a + weight b) a b

three :: Node a -> Node a -> Node a -> Node a
three a b c = Three (weight a + weight b + weight c) a b c

children, childrenReversed :: Node a -> [Node a]
children (Two _ a b) = [a, b]
children (Three _ a b c) = [a, b, c]
childrenReversed (Two _ a b) = [b, a]
childrenReversed (Three _ a b c) = [c, b, a]

-- * The ends

pushFront :: Node a -> Seq a -> Seq a
pushFront !x Nil = Single x
pushFront x (Single y) = Deep (weight x + weight y) [x] Nil [y]
pushFront x (Deep n [a, b, c, d] !middle suffix) =
  Deep (n + weight x) [x, a] (pushFront (three b c d) middle) suffix
pushFront x (Deep n prefix middle suffix) = Deep (n + weight x) (x : prefix) middle suffix

pushBack :: Seq a -> Node a -> Seq a
pushBack Nil !x = Single x
pushBack (Single y) x = Deep (weight x + weight y) [y] Nil [x]
pushBack (Deep n prefix !middle [a, b, c, d]) x =
  Deep (n + weight x) prefix (pushBack middle (three d c b)) [x, a]
pushBack (Deep n prefix middle suffix) x = Deep (n + weight x) prefix middle (x : suffix)

data View a = Exhausted | View !(Node a) (Seq a)

popFront, popBack :: Seq a -> View a
popFront Nil = Exhausted
popFront (Single x) = View x Nil
popFront (Deep n (x : prefix) middle suffix) = View x (deepFront (n - weight x) prefix middle suffix)
popBack Nil = Exhausted
popBack (Single x) = View x Nil
popBack (Deep n prefix middle (x : suffix)) = View x (deepBack (n - weight x) prefix middle suffix)

-- | 'Deep', when the prefix or the suffix may have run out.
deepFront, deepBack :: Int -> [Node a] -> Seq a -> [Node a] -> Seq a
deepFront n [] middle suffix = case popFront middle of
  Exhausted -> fromReversed suffix
  View x rest -> Deep n (children x) rest suffix
deepFront n prefix middle suffix = Deep n prefix middle suffix
deepBack n prefix middle [] = case popBack middle of
  Exhausted -> fromNodes prefix
  View x rest -> Deep n prefix rest (childrenReversed x)
deepBack n prefix middle suffix = Deep n prefix middle suffix

fromNodes, fromReversed :: [Node a] -> Seq a
fromNodes xs = foldr pushFront Nil xs
fromReversed xs = foldr (flip pushBack) Nil xs

-- * Joining and splitting

-- | Two trees, with a few nodes between them.
glue :: Seq a -> [Node a] -> Seq a -> Seq a
glue Nil between t = foldr pushFront t between
glue s between Nil = foldl pushBack s between
glue (Single x) between t = pushFront x (glue Nil between t)
glue s between (Single x) = pushBack (glue s between Nil) x
glue (Deep m prefix middle inner) between (Deep n inner' middle' suffix) =
  let !joined = glue middle (group (reverse inner ++ between ++ inner')) middle'
   in Deep (m + weights between + n) prefix joined suffix
  where
    group [a, b] = [two a b]
    group [a, b, c] = [three a b c]
    group [a, b, c, d] = [two a b, two c d]
    group (a : b : c : rest) = three a b c : group rest

data Split t a = Split t !(Node a) t

-- | The node that holds a position, after the nodes passed on the way to it, nearest first.
splitNodes :: Int -> [Node a] -> Split [Node a] a
splitNodes = go []
  where
    go passed !i (x : rest)
      | i < weight x = Split passed x rest
      | otherwise = go (x : passed) (i - weight x) rest

-- | Around the node that holds a position, which must be in range.
splitTree :: Int -> Seq a -> Split (Seq a) a
splitTree !_ (Single x) = Split Nil x Nil
splitTree i (Deep n prefix middle suffix)
  | i < front = case splitNodes i prefix of
      Split before x after ->
        Split (fromReversed before) x (deepFront (n - weights before - weight x) after middle suffix)
  | i >= back = case splitNodes (n - 1 - i) suffix of
      Split after x before ->
        Split (deepBack (n - weights after - weight x) prefix middle before) x (fromNodes after)
  | otherwise = case splitTree (i - front) middle of
      Split left inner right -> case splitNodes (i - front - size left) (children inner) of
        Split before x after ->
          let !taken = front + size left + weights before
           in Split (deepBack taken prefix left before) x (deepFront (n - taken - weight x) after right suffix)
  where
    front = weights prefix
    back = n - weights suffix

-- * One element, whose position must be in range

-- | The node that holds a position, and the position within it.
data Place a = Place !Int !(Node a)

locate :: Int -> Seq a -> Place a
locate !i (Single x) = Place i x
locate i (Deep n prefix middle suffix)
  | i < weights prefix = among i prefix
  | i >= n - weights suffix = among (i - n + weights suffix) (reverse suffix)
  | otherwise = case locate (i - weights prefix) middle of Place j x -> among j (children x)

among :: Int -> [Node a] -> Place a
among !i (x : rest) = if i < weight x then Place i x else among (i - weight x) rest

replace :: a -> Int -> Seq a -> Seq a
replace new !i (Single x) = Single (replaceInNode new i x)
replace new i (Deep n prefix middle suffix)
  | i < weights prefix = Deep n (replaceAmong i prefix) middle suffix
  | i >= n - weights suffix =
      Deep n prefix middle (reverse (replaceAmong (i - n + weights suffix) (reverse suffix)))
  | otherwise = let !changed = replace new (i - weights prefix) middle in Deep n prefix changed suffix
  where
    replaceAmong !j (x : rest)
      | j < weight x = let !y = replaceInNode new j x in y : rest
      | otherwise = let !others = replaceAmong (j - weight x) rest in x : others

replaceInNode :: a -> Int -> Node a -> Node a
replaceInNode new !_ (Element _) = Element new
replaceInNode new i (Two n a b)
  | i < weight a = Two n (replaceInNode new i a) b
  | otherwise = Two n a (replaceInNode new (i - weight a) b)
replaceInNode new i (Three n a b c)
  | i < weight a = Three n (replaceInNode new i a) b c
  | i < n - weight c = Three n a (replaceInNode new (i - weight a) b) c
  | otherwise = Three n a b (replaceInNode new (i - n + weight c) c)

-- * Every element

foldNodes :: (a -> b -> b) -> b -> Seq a -> b
foldNodes f = tree
  where
    tree end Nil = end
    tree end (Single x) = node x end
    tree end (Deep _ prefix middle suffix) = foldr node (tree (foldl (flip node) end suffix) middle) prefix
    node (Element x) end = f x end
    node (Two _ a b) end = node a (node b end)
    node (Three _ a b c) end = node a (node b (node c end))

-- | A tree of the same shape, from each element and its position.
mapFrom :: Int -> (Int -> a -> b) -> Seq a -> Seq b
mapFrom !_ _ Nil = Nil
mapFrom i f (Single x) = Single (mapNode i f x)
mapFrom i f (Deep n prefix middle suffix) =
  Deep n (forwards i prefix) (mapFrom (i + weights prefix) f middle) (backwards (i + n) suffix)
  where
    forwards !_ [] = []
    forwards j (x : rest) = mapNode j f x : forwards (j + weight x) rest
    backwards !_ [] = []
    backwards j (x : rest) = mapNode (j - weight x) f x : backwards (j - weight x) rest

mapNode :: Int -> (Int -> a -> b) -> Node a -> Node b
mapNode !i f (Element x) = Element (f i x)
mapNode i f (Two n a b) = Two n (mapNode i f a) (mapNode (i + weight a) f b)
mapNode i f (Three n a b c) = Three n (mapNode i f a) (mapNode (i + weight a) f b) (mapNode (i + n - weight c) f c)

-- | Some copies of a node, which share all that they can: logarithmic in time and space.
copies :: Int -> Node a -> Seq a
copies n x
  | n <= 8 = fromNodes (replicate n x)
  | otherwise = Deep (n * weight x) [x] (copies inner (three x x x)) (replicate (n - 1 - 3 * inner) x)
  where
    inner = (n - 2) `quot` 3
