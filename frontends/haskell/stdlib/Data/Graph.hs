-- | Directed graphs, by depth-first search (King and Launchbury, 1995).
module Data.Graph
  ( Graph, Vertex, Edge, Bounds, Table, Tree (..), Forest
  , buildG, graphFromEdges, graphFromEdges', transposeG, vertices, edges, outdegree, indegree
  , dfs, dff, topSort, reverseTopSort, components, scc, reachable, path
  , SCC (..), stronglyConnComp, stronglyConnCompR, flattenSCC, flattenSCCs
  ) where

import Data.Array
import Data.List (sortOn)
import qualified Data.Map as Map
import Data.Maybe (mapMaybe)
import qualified Data.Set as Set
import Data.Tree

type Vertex = Int
type Edge = (Vertex, Vertex)
type Bounds = (Vertex, Vertex)
type Table a = Array Vertex a
type Graph = Array Vertex [Vertex]

buildG :: Bounds -> [Edge] -> Graph
buildG = accumArray (flip (:)) []

graphFromEdges ::
  Ord key => [(node, key, [key])] -> (Graph, Vertex -> (node, key, [key]), key -> Maybe Vertex)
graphFromEdges nodes = (fmap (\(_, _, targets) -> mapMaybe vertexOf targets) table, (table !), vertexOf)
  where
    table = listArray (0, length nodes - 1) (sortOn (\(_, key, _) -> key) nodes)
    numbers = Map.fromList [(key, v) | (v, (_, key, _)) <- assocs table]
    vertexOf key = Map.lookup key numbers

graphFromEdges' :: Ord key => [(node, key, [key])] -> (Graph, Vertex -> (node, key, [key]))
graphFromEdges' nodes = let (graph, nodeOf, _) = graphFromEdges nodes in (graph, nodeOf)

vertices :: Graph -> [Vertex]
vertices = indices

edges, reversedEdges :: Graph -> [Edge]
edges graph = [(v, w) | (v, targets) <- assocs graph, w <- targets]
reversedEdges graph = [(w, v) | (v, w) <- edges graph]

transposeG :: Graph -> Graph
transposeG graph = buildG (bounds graph) (reversedEdges graph)

outdegree, indegree :: Graph -> Table Int
outdegree = fmap length
indegree graph = outdegree (transposeG graph)

dfs :: Graph -> [Vertex] -> Forest Vertex
dfs graph roots = fst (search Set.empty roots)
  where
    search seen [] = ([], seen)
    search seen (v : others)
      | Set.member v seen = search seen others
      | otherwise = case search (Set.insert v seen) (graph ! v) of
          (below, seenBelow) -> case search seenBelow others of
            (beside, seenBeside) -> (Node v below : beside, seenBeside)

dff, components, scc :: Graph -> Forest Vertex
dff graph = dfs graph (vertices graph)
components graph = dff (buildG (bounds graph) (edges graph ++ reversedEdges graph))
scc graph = dfs graph (topSort (transposeG graph))

topSort, reverseTopSort :: Graph -> [Vertex]
topSort graph = reverse (reverseTopSort graph)
reverseTopSort graph = foldr postorder [] (dff graph)
  where
    postorder (Node v below) rest = foldr postorder (v : rest) below

reachable :: Graph -> Vertex -> [Vertex]
reachable graph v = concatMap flatten (dfs graph [v])

path :: Graph -> Vertex -> Vertex -> Bool
path graph from to = to `elem` reachable graph from

data SCC vertex = AcyclicSCC vertex | CyclicSCC [vertex]
  deriving (Eq, Show, Read, Functor, Foldable, Traversable)

stronglyConnComp :: Ord key => [(node, key, [key])] -> [SCC node]
stronglyConnComp nodes = map (fmap (\(node, _, _) -> node)) (stronglyConnCompR nodes)

stronglyConnCompR :: Ord key => [(node, key, [key])] -> [SCC (node, key, [key])]
stronglyConnCompR nodes = map component (scc graph)
  where
    (graph, nodeOf) = graphFromEdges' nodes
    component (Node v []) | v `notElem` graph ! v = AcyclicSCC (nodeOf v)
    component tree = CyclicSCC (map nodeOf (flatten tree))

flattenSCC :: SCC vertex -> [vertex]
flattenSCC = foldr (:) []

flattenSCCs :: [SCC vertex] -> [vertex]
flattenSCCs = concatMap flattenSCC
