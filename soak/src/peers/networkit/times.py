"""Times NetworKit on a graph of people. Arguments: the file of numbered edges, the vertices, and the timed calls.

Prints a line for each algorithm: its name, its checksum, and the seconds of each call."""
import sys
import time

import networkit as nk
import numpy as np

vertices, calls = int(sys.argv[2]), int(sys.argv[3])
edges = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1, dtype=np.int64)
ends = (np.ascontiguousarray(edges[:, 0]), np.ascontiguousarray(edges[:, 1]))
plain = nk.GraphFromCoo(ends, n=vertices, directed=True)
weighted = nk.GraphFromCoo((edges[:, 2].astype(float), ends), n=vertices, directed=True, weighted=True)
# Loaded as undirected, outside the timing: toUndirected miscounts parallel edges, and clustering then crashes.
undirected = nk.GraphFromCoo(ends, n=vertices)
factors = np.arange(vertices) % 97 + 1


def run(algorithm):
    algorithm.run()
    return algorithm


def simple():
    graph.removeMultiEdges()  # First, since only one self-loop of each vertex is removed next.
    graph.removeSelfLoops()
    return graph


def pagerank(source):
    ranks = nk.centrality.PageRank(plain, 0.85, 0, distributeSinks=nk.centrality.SinkHandling.DistributeSinks)
    ranks.maxIterations = 10
    return run(ranks)


def smallest_members(components):
    groups = np.array(components.getPartition().getVector())
    _, first, group_of = np.unique(groups, return_index=True, return_inverse=True)
    return first[group_of]


def reached(search):
    distances = np.array(search.getDistances())
    return np.where(distances < 1e300, distances, 0)


ALGORITHMS = {
    "PAGERANK": (pagerank, lambda ranks: ranks.scores()),
    "WEAK_COMPONENTS": (lambda source: run(nk.components.WeaklyConnectedComponents(plain)), smallest_members),
    "BFS": (lambda source: run(nk.distance.BFS(plain, source, storePaths=False)), reached),
    "DISTANCES": (lambda source: run(nk.distance.Dijkstra(weighted, source, storePaths=False)), reached),
    "STRONG_COMPONENTS": (lambda source: run(nk.components.StronglyConnectedComponents(plain)), smallest_members),
    "LOCAL_CLUSTERING": (
        lambda source: run(nk.centrality.LocalClusteringCoefficient(simple(), turbo=True)),
        lambda clustering: clustering.scores(),
    ),
    "LABEL_PROPAGATION": (lambda source: run(nk.community.PLP(simple(), updateThreshold=0, maxIterations=10)), None),
}

SIMPLIFYING = ("LOCAL_CLUSTERING", "LABEL_PROPAGATION")

for name, (call, values) in ALGORITHMS.items():
    # The first call warms up, and gives the checksum. Each call starts from the source of another edge.
    graph = nk.Graph(undirected) if name in SIMPLIFYING else None
    first = call(int(edges[1, 0]))
    checksum = float(np.dot(np.asarray(values(first), dtype=float), factors)) if values else 0
    seconds = []
    for number in range(calls):
        graph = nk.Graph(undirected) if name in SIMPLIFYING else None
        start = time.perf_counter()
        done = call(int(edges[2 + number, 0]))
        seconds.append((time.perf_counter() - start) / (1 if values else done.numberOfIterations()))
    print(name, checksum, *seconds, flush=True)
