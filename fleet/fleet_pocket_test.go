package fleet_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
)

func TestNobodyEntersAPocketAndAllGoOnAfterARepair(t *testing.T) {
	for _, cause := range []string{"a breakdown", "a closed cell"} {
		t.Run(cause, func(t *testing.T) {
			engines(t, func(t *testing.T, o fleet.Options) {
				m, _, _ := drawFloor(t, `
					...>>>>>>>...
					...#######...
					.............`)
				y, plug, broken := newYard(t, m.view, o), astar.Pt(7, 0), -1
				inside, beyond := y.launch(astar.Pt(6, 0), astar.Pt(0, 0)), y.launch(astar.Pt(9, 0), astar.Pt(0, 1))
				visitor, passer := y.launch(astar.Pt(2, 0), astar.Pt(4, 0)), y.launch(astar.Pt(1, 0), astar.Pt(12, 0))
				y.join(astar.Pt(8, 0))
				block := func(cost float64) {
					if y.replay(); cause == "a closed cell" {
						require.NoError(t, m.grid.SetCost(plug, cost))
						return
					}
					if broken < 0 {
						broken = y.join(plug)
					}
					y.setBroken(broken, cost != 1)
				}
				block(math.Inf(1))
				for range 60 {
					require.Equal(t, []fleet.Status{fleet.CutOff, fleet.CutOff}, []fleet.Status{y.Status(inside), y.Status(visitor)})
					y.step()
					require.False(t, y.holds(visitor, astar.Pt(3, 0)) || y.holds(passer, astar.Pt(3, 0)))
				}
				require.False(t, y.awaited[beyond] || y.awaited[passer])
				block(1)
				require.Equal(t, fleet.UnderWay, y.Status(visitor))
				y.finish(80)
			})
		})
	}
}

func TestAnExitGateIsAGoalButNobodyIsPushedThere(t *testing.T) {
	engines(t, func(t *testing.T, o fleet.Options) {
		m, entry, gate := drawFloor(t, `
			###...###
			S>>...>>G`)
		y := newYard(t, m.view, o)
		for _, p := range []astar.Point{{X: 2, Y: 1}, {X: 4, Y: 1}, {X: 5, Y: 1}} {
			y.join(p)
		}
		for range 3 {
			leaver := y.launch(entry, gate)
			y.finish(60)
			y.leave(leaver)
		}
		for _, at := range y.Agents() {
			require.True(t, 3 <= at.X && at.X <= 5, at)
		}
	})
}

func TestAJammedAgentSaysSo(t *testing.T) {
	engines(t, func(t *testing.T, o fleet.Options) {
		m, west, east := drawFloor(t, "S......G")
		y := newYard(t, m.view, o)
		first, second := y.launch(west, east), y.launch(east, west)
		blocked := 0
		for range 1000 { // each may come a little nearer than ever now and then
			if y.step(); y.Status(first) == fleet.Blocked && y.Status(second) == fleet.Blocked {
				blocked++
			}
		}
		require.Greater(t, blocked, 500)
		y.leave(second)
		y.finish(20)
	})
}
