package pebble

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// lists is a graph whose arcs go both ways. It counts how often it is read.
type lists struct {
	rows  [][]Node
	reads int
}

func (g *lists) Len() int                                 { return len(g.rows) }
func (g *lists) AppendEntries(dst []Node, to Node) []Node { return g.AppendExits(dst, to) }
func (g *lists) AppendExits(dst []Node, from Node) []Node {
	g.reads++
	return append(dst, g.rows[from]...)
}

func (g *lists) join(a, b int) {
	if a != b && !slices.Contains(g.rows[a], Node(b)) {
		g.rows[a], g.rows[b] = append(g.rows[a], Node(b)), append(g.rows[b], Node(a))
	}
}

// randomGraph returns a tree with long corridors, and some more edges.
func randomGraph(r *rand.Rand, nodes, extra int) *lists {
	g, names := &lists{rows: make([][]Node, nodes)}, r.Perm(nodes)
	for i := 1; i < nodes; i++ {
		g.join(names[i], names[max(r.IntN(i), r.IntN(2)*(i-1))])
	}
	for range extra {
		g.join(r.IntN(nodes), r.IntN(nodes))
	}
	return g
}

func randomNodes(r *rand.Rand, nodes, count int) (some []Node) {
	for _, n := range r.Perm(nodes)[:count] {
		some = append(some, Node(n))
	}
	return some
}

// distancesTo gives each arc a weight of its own.
func (g *lists) distancesTo(goal Node) func(Node) int {
	distances := slices.Repeat([]int{Unreachable}, g.Len())
	distances[goal] = 0
	for queue := []Node{goal}; len(queue) > 0; queue = queue[1:] {
		for _, n := range g.rows[queue[0]] {
			if d := distances[queue[0]] + 1 + int(n+2*queue[0])%7; d < distances[n] {
				distances[n], queue = d, append(queue, n)
			}
		}
	}
	return func(n Node) int { return distances[n] }
}

// leaderReaches tries every move of every agent.
func (g *lists) leaderReaches(positions, pinned []Node, goal Node) bool {
	type state struct {
		leader Node
		taken  uint32
	}
	start := state{leader: positions[0]}
	for _, n := range positions {
		start.taken |= 1 << n
	}
	for seen, queue := map[state]bool{start: true}, []state{start}; len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		if s.leader == goal {
			return true
		}
		for from := range Node(g.Len()) {
			for _, to := range g.rows[from] {
				next := state{s.leader, s.taken ^ 1<<from ^ 1<<to}
				if from == s.leader {
					next.leader = to
				}
				if s.taken>>from&1 == 1 && s.taken>>to&1 == 0 && !slices.Contains(pinned, from) && !slices.Contains(pinned, to) && !seen[next] {
					seen[next], queue = true, append(queue, next)
				}
			}
		}
	}
	return false
}

func TestMoverGetsThroughWheneverTheOthersCanMakeWay(t *testing.T) {
	outcomes := map[bool]int{}
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 0))
		g := randomGraph(r, 4+r.IntN(7), r.IntN(3))
		m := NewMover(g)
		for range 5 {
			positions, pinned, goal := randomNodes(r, g.Len(), 1+r.IntN(g.Len())), randomNodes(r, g.Len(), r.IntN(2)), Node(r.IntN(g.Len()))
			want := g.leaderReaches(positions, pinned, goal)
			for _, move := range m.Moves(Request{Positions: positions, Distance: g.distancesTo(goal), Pinned: pinned}) {
				require.True(t, positions[move.Agent] == move.From && slices.Contains(g.rows[move.From], move.To), seed)
				require.False(t, slices.Contains(positions, move.To) || slices.Contains(pinned, move.To) || slices.Contains(pinned, move.From), seed)
				positions[move.Agent] = move.To
			}
			require.Equal(t, want, positions[0] == goal, seed)
			outcomes[want]++
		}
	}
	require.Greater(t, min(outcomes[true], outcomes[false]), 300)
}

func TestAWarmMoverReadsOnlyWhatIsNear(t *testing.T) {
	const length = 10_000
	g := &lists{rows: make([][]Node, length+1)}
	for n := 1; n < length; n++ {
		g.join(n-1, n)
	}
	g.join(3, length)
	m, request := NewMover(g), Request{Positions: []Node{4, 1}, Distance: g.distancesTo(0)}
	require.NotEmpty(t, m.Moves(request))
	g.reads = 0
	require.Zero(t, testing.AllocsPerRun(1, func() { m.Moves(request) }))
	require.Less(t, g.reads, 200)

	request.MayTake = func(agent int32, _, _ Node) bool { return agent == 0 }
	require.Empty(t, m.Moves(request))
}
